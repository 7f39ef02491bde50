package dev.aguiwire.host.internal.thread;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.host.internal.log.Digests;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The interrupt ids that a thread's earlier requests have answered, by their digests. They pass
 * from run to run in the stored start, which even a lost run has.
 */
final class AnsweredIds {
  private static final String MEMBER = "agui-wire.answered1";
  private static final int MOST = 256;

  /** The latest comes last. */
  private final Set<JsonValue> digests = new LinkedHashSet<>();

  AnsweredIds(StoredThread thread) {
    RunAgentInput start = thread.start();
    if (start.extensions().get(MEMBER) instanceof JsonArray earlier) {
      digests.addAll(earlier.elements());
    }
    Transcript held = thread.transcript();
    // What a failed run leaves open is the same question still, and may get the same request.
    Set<InterruptId> unused = new HashSet<>();
    if (!held.outcome().equals(RunOutcome.INTERRUPTED)) {
      held.openInterrupts().stream().map(Interrupt::id).forEach(unused::add);
    }
    for (ResumeEntry entry : start.resumeOrEmpty()) {
      if (!unused.contains(entry.interruptId())) {
        JsonValue digest = digest(entry.interruptId());
        digests.remove(digest);
        digests.add(digest);
      }
    }
  }

  boolean contains(InterruptId id) {
    return digests.contains(digest(id));
  }

  /** Returns a run's start with these ids, in place of any that its client has claimed. */
  RunAgentInput addTo(RunAgentInput start) {
    List<JsonValue> latest = digests.stream().skip(Math.max(0, digests.size() - MOST)).toList();
    JsonObject others = start.extensions().without(MEMBER);
    return start.withExtensions(
        latest.isEmpty() ? others : others.with(MEMBER, JsonArray.of(latest)));
  }

  private static JsonValue digest(InterruptId id) {
    return JsonString.of(Long.toHexString(Digests.prefix(Digests.of(Digests.json(id.value())))));
  }
}
