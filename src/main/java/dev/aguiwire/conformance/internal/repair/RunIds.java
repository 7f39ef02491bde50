package dev.aguiwire.conformance.internal.repair;

import dev.aguiwire.conformance.Repair;
import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** Gives RUN_FINISHED the ids of its RUN_STARTED, and a RUN_STARTED those that it lacks. */
final class RunIds implements Stage {
  private static final String THREAD_ID = "threadId";
  private static final String RUN_ID = "runId";

  private final RepairPlan plan;
  private final Stage next;
  private @Nullable StagedEvent started;
  private boolean running;

  /** One run began inside another, so it cannot be told which of them a RUN_FINISHED ends. */
  private boolean nested;

  private int runs;

  RunIds(RepairPlan plan, Stage next) {
    this.plan = plan;
    this.next = next;
  }

  @Override
  public void accept(StagedEvent entry) {
    StagedEvent fixed = entry;
    if (entry.is(EventType.RUN_STARTED)) {
      runs++;
      fixed = fill(fill(entry, THREAD_ID, threadId(entry)), RUN_ID, runId(entry));
      started = fixed;
      nested = running;
      running = true;
    } else if (entry.is(EventType.RUN_FINISHED)) {
      running = false;
      if (started != null && !nested) {
        fixed = align(align(entry, started, THREAD_ID), started, RUN_ID);
      }
    } else if (entry.is(EventType.RUN_ERROR)) {
      running = false;
    }
    next.accept(fixed);
  }

  private String threadId(StagedEvent start) {
    String earlier = started == null ? null : started.text(THREAD_ID);
    return earlier != null ? earlier : requested(start, THREAD_ID, "thread-1");
  }

  private String runId(StagedEvent start) {
    return runs == 1 ? requested(start, RUN_ID, "run-1") : "run-" + runs;
  }

  private String requested(StagedEvent start, String member, String otherwise) {
    JsonObject request =
        start.json().get("input") instanceof JsonObject echo ? echo : plan.request();
    return request.get(member) instanceof JsonString id ? id.value() : otherwise;
  }

  private StagedEvent fill(StagedEvent start, String member, String id) {
    JsonValue present = start.json().get(member);
    return present == null || present instanceof JsonNull ? set(start, member, id) : start;
  }

  private StagedEvent align(StagedEvent finish, StagedEvent start, String member) {
    String id = start.text(member);
    return id == null || id.equals(finish.text(member)) ? finish : set(finish, member, id);
  }

  private StagedEvent set(StagedEvent entry, String member, String id) {
    String old = entry.text(member);
    String replaced = old == null ? ", which it lacked" : " in place of " + Text.quote(old);
    String description = "gave " + entry.type() + " the " + member + " " + Text.quote(id);
    plan.listener().changed(Repair.ALIGN_RUN_IDS, entry, description + replaced);
    return entry.with(entry.json().with(member, id));
  }
}
