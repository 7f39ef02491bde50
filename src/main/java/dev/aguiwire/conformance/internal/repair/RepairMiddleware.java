package dev.aguiwire.conformance.internal.repair;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Middleware;
import org.jspecify.annotations.Nullable;

/** The stages as a pipeline's middleware. An event that needs no repair goes on as it came. */
public final class RepairMiddleware implements Middleware {
  private final RepairPlan plan;
  private final Stage first;
  private @Nullable Downstream next;
  private long index;

  public RepairMiddleware(RepairPlan plan) {
    this.plan = plan;
    this.first = new RepairChain(plan, this::passOn);
  }

  @Override
  public void onEvent(Event event, Downstream next) {
    this.next = next;
    first.accept(StagedEvent.of(Unbinder.toJson(event), event, index++, 0));
  }

  @Override
  public void onMalformed(JsonValue json, Downstream next) {
    this.next = next;
    first.accept(StagedEvent.of(json, json, index++, 0));
  }

  @Override
  public boolean dropsUnreadable(String frame) {
    boolean drops = plan.has(Repair.DROP_DONE) && RecordingReader.isDone(frame);
    if (drops) {
      plan.listener()
          .changed(Repair.DROP_DONE, StagedEvent.of(null, frame, index, 0), "dropped [DONE]");
    }
    return drops;
  }

  @Override
  public void onEnd(Downstream next) {
    this.next = next;
    first.end();
  }

  private void passOn(StagedEvent entry) {
    Downstream downstream = requireNonNull(next);
    if (entry.original() instanceof Event event) {
      downstream.accept(event);
    } else {
      downstream.accept(entry.original() instanceof JsonValue json ? json : entry.json());
    }
  }
}
