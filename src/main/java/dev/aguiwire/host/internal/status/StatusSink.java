package dev.aguiwire.host.internal.status;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.RunStatus;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.run.EventSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds one stream to a {@link StatusFold} on its way to the next sink. */
public final class StatusSink implements EventSink {
  private final EventSink next;
  private final StatusFold fold;
  private final Queue<RunStatus> unsent = new ArrayDeque<>();

  public StatusSink(StatusTarget board, String principal, EventSink next, boolean sendsActivities) {
    this.next = requireNonNull(next, "next");
    this.fold =
        new StatusFold(
            board,
            requireNonNull(principal, "principal"),
            status -> {
              board.publish(status);
              if (sendsActivities) {
                unsent.add(status);
              }
            });
  }

  @Override
  public void accept(Event event) throws IOException {
    // Nothing may follow a terminal event, so the last statuses go ahead of it.
    if (event instanceof RunFinishedEvent || event instanceof RunErrorEvent) {
      fold.accept(event);
      sendActivities();
      next.accept(event);
    } else {
      next.accept(event);
      fold.accept(event);
      sendActivities();
    }
  }

  @Override
  public void roundStarted(@Nullable SubagentRunId subagent, int round) {
    next.roundStarted(subagent, round);
    report(subagent, agent -> agent.reportRound(round));
  }

  @Override
  public void waitingOn(@Nullable SubagentRunId subagent, @Nullable String subject) {
    next.waitingOn(subagent, subject);
    report(subagent, agent -> agent.waitOn(subject));
  }

  @Override
  public void tokensUsed(@Nullable SubagentRunId subagent, TokenUsage usage) {
    next.tokensUsed(subagent, usage);
    fold.addTokens(subagent, usage);
  }

  @Override
  public void close() {
    fold.endRun();
    unsent.clear();
    next.close();
  }

  private void report(@Nullable SubagentRunId subagent, Consumer<TrackedAgent> change) {
    fold.change(subagent, change);
    try {
      sendActivities();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sendActivities() throws IOException {
    for (RunStatus status = unsent.poll(); status != null; status = unsent.poll()) {
      next.accept(status.toActivity());
    }
  }
}
