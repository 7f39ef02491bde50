package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.internal.flow.Threads;
import dev.aguiwire.json.JsonObject;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Ends a call that takes too long in all, or that stays open after the requested run has ended. */
final class Deadlines implements AutoCloseable {
  private final Call call;
  private final String runId;
  private final Duration linger;
  private final Future<?> whole;
  private @Nullable Future<?> afterRun;

  Deadlines(Call call, Request request, Duration limit, Duration linger) {
    this.call = call;
    this.runId = Json.text(request.json(), "/runId");
    this.linger = linger;
    this.whole = Threads.schedule(limit.toNanos(), call::close);
  }

  void saw(JsonObject event) {
    if (afterRun != null) {
      afterRun.cancel(false);
    }
    boolean ends =
        Answer.is(event, EventType.RUN_ERROR)
            || (Answer.is(event, EventType.RUN_FINISHED)
                && Json.text(event, "/runId").equals(runId));
    afterRun = ends ? Threads.schedule(linger.toNanos(), call::close) : null;
  }

  /** Returns whether the latest event ended the requested run. */
  boolean runHasEnded() {
    return afterRun != null;
  }

  @Override
  public void close() {
    whole.cancel(false);
    if (afterRun != null) {
      afterRun.cancel(false);
    }
  }
}
