package dev.aguiwire.stream.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Layer;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the checker cannot be sure of: history from before the recording, and whatever an event that
 * was already reported should have done. It keeps one fault from being reported again as its
 * consequences, and a guess from being reported as an error.
 */
public final class Uncertainty {
  /** Past this many doubtful members, a whole value is in doubt. */
  private static final int MEMBERS_TRACKED = 1000;

  private static final String WHOLE = "";

  /** Top-level members of the state that a skipped patch should have changed. */
  private final Set<String> doubtfulState = new HashSet<>();

  private final Map<MessageId, Set<String>> doubtfulActivities = new HashMap<>();
  private @Nullable EventType arriving;
  private @Nullable Event current;
  private boolean historyKnown;
  private boolean firstTurn;
  private boolean resumed;
  private boolean sawRun;
  private boolean lostToolEvent;
  private boolean lostMessageEvent;
  private boolean lostActivityEvent;
  private boolean snapshotReported;
  private boolean lostSubagentEvent;

  /** The specification has a later run start both from its own input and from the state so far. */
  private boolean laterRunEchoedState;

  /** Starts with nothing lost, for the answer to a request that may be unknown. */
  public Uncertainty(@Nullable RunAgentInput request) {
    if (request != null) {
      learn(request);
    }
  }

  /** Whether a request says what the conversation held before the stream. */
  boolean historyKnown() {
    return historyKnown;
  }

  /** Whether a request that this stream answers has resume entries. */
  boolean isResumed() {
    return resumed;
  }

  /** Whether this run's calls and arguments may be incomplete because of a reported fault. */
  public boolean lostToolEvent() {
    return lostToolEvent;
  }

  /** Whether this run's announcements may be incomplete because of a reported fault. */
  boolean lostSubagentEvent() {
    return lostSubagentEvent;
  }

  /** Notes a misspelling in the current event. In a chunk, the lost member may be any. */
  public void misspelt(Finding finding) {
    if (finding.rule().equals(Rule.EMIT_KNOWN_MEMBERS)
        && arriving != null
        && arriving.value().endsWith("_CHUNK")) {
      lose(arriving);
    }
  }

  /** Notes the type of the next event, as recorded. */
  public void arriving(@Nullable EventType type) {
    arriving = type;
    current = null;
  }

  /** Notes the event as it stands after enforcement. */
  public void enforced(Event event, Reporter reporter) {
    current = event;
    if (event instanceof StateSnapshotEvent) {
      if (!reporter.isFaultedWithin("/snapshot")) {
        doubtfulState.clear();
        laterRunEchoedState = false;
      }
    } else if (event instanceof ActivitySnapshotEvent snapshot) {
      doubtfulActivities.remove(snapshot.messageId());
    } else if (event instanceof MessagesSnapshotEvent) {
      snapshotReported = false;
    } else if (event instanceof RunStartedEvent start) {
      if (!sawRun && !historyKnown && start.input() != null) {
        learn(start.input());
      }
      resumed |= start.input() != null && !start.input().resumeOrEmpty().isEmpty();
      laterRunEchoedState |= sawRun && start.input() != null && start.input().state() != null;
      lostToolEvent &= !sawRun;
      lostSubagentEvent &= !sawRun;
      sawRun = true;
    }
  }

  /** Notes that an event of this type, or of any type if null, did not have its effect. */
  public void lose(@Nullable EventType type) {
    String name = type == null ? null : type.value();
    lostToolEvent |= name == null || name.startsWith("TOOL_CALL") || name.startsWith("MESSAGES");
    lostMessageEvent |= name == null || name.contains("MESSAGE");
    lostSubagentEvent |= name == null || name.equals("SUBAGENT_STARTED");
    lostActivityEvent |= name == null || name.startsWith("ACTIVITY");
    if (name == null || name.startsWith("STATE")) {
      doubtfulState.add(WHOLE);
    }
  }

  /** The engine's finding as it should be reported, or null if an earlier one explains it. */
  public @Nullable Finding judge(Finding finding, boolean stateIsKnown) {
    Rule rule = finding.rule();
    if (rule.equals(Rule.STATE_DELTA_BASELINE) && current instanceof StateDeltaEvent delta) {
      if (isExplained(finding, delta.delta(), doubtfulState)) {
        return null;
      }
      if (laterRunEchoedState) {
        return guess(finding, "unless the client took up the state that this run echoes");
      }
      return stateIsKnown ? finding : guess(finding, "unless the request had a state");
    }
    if (current instanceof ActivityDeltaEvent delta && rule.layer() == Layer.STATE) {
      return judgeActivity(finding, delta);
    }
    if (rule.equals(Rule.ENCRYPTED_TARGET_KNOWN)) {
      if (lostToolEvent || lostMessageEvent) {
        return null;
      }
      return historyKnown ? finding : guess(finding, "unless the request held it");
    }
    if (rule.equals(Rule.SNAPSHOT_KEEPS_OPEN_ITEMS)) {
      boolean first = !snapshotReported && !lostMessageEvent;
      snapshotReported = true;
      return first ? finding : null;
    }
    if (rule.equals(Rule.EMIT_KNOWN_EVENT_TYPES) && arriving != null) {
      loseIfMisspelt(arriving);
    } else if (rule.equals(Rule.PATCH_OP_KNOWN) || losesTheEvent(finding)) {
      lose(arriving);
    }
    return finding;
  }

  private static boolean losesTheEvent(Finding finding) {
    // A bad value among the fields that every event has leaves the rest of the event intact.
    String pointer = requireNonNullElse(finding.pointer(), "");
    return finding.failsConsumer()
        && !pointer.equals("/timestamp")
        && !pointer.equals("/metadata")
        && !finding.rule().equals(Rule.SUBAGENT_TAG_NOT_NULL);
  }

  private void loseIfMisspelt(EventType unknown) {
    List<String> known = EventType.known().stream().map(EventType::value).toList();
    String meant = Text.closest(unknown.value(), known);
    if (meant != null) {
      lose(EventType.of(meant));
    }
  }

  private @Nullable Finding judgeActivity(Finding finding, ActivityDeltaEvent delta) {
    if (lostActivityEvent) {
      return null;
    }
    Set<String> doubtful =
        doubtfulActivities.computeIfAbsent(delta.messageId(), id -> new HashSet<>());
    if (!finding.rule().equals(Rule.ACTIVITY_DELTA_NEEDS_SNAPSHOT)) {
      return isExplained(finding, delta.patch(), doubtful) ? null : finding;
    }
    if (!doubtful.add(WHOLE)) {
      return null;
    }
    return firstTurn ? finding : guess(finding, "unless an earlier exchange sent one");
  }

  /** Whether the failing operation touches a doubtful member. Either way, the patch is skipped. */
  private static boolean isExplained(Finding failure, JsonPatch patch, Set<String> doubtful) {
    String pointer = requireNonNullElse(failure.pointer(), "");
    boolean explained = doubtful.contains(WHOLE);
    List<String> touched = new ArrayList<>();
    for (int i = 0; i < patch.operations().size(); i++) {
      List<String> members = topLevelMembers(patch.operations().get(i));
      explained |= pointer.endsWith("/" + i) && !Collections.disjoint(doubtful, members);
      touched.addAll(members);
    }
    doubtful.addAll(doubtful.size() + touched.size() > MEMBERS_TRACKED ? List.of(WHOLE) : touched);
    return explained;
  }

  private static List<String> topLevelMembers(JsonPatchOperation operation) {
    List<String> members = new ArrayList<>();
    JsonValue json = Unbinder.toJson(operation);
    for (String field : List.of("/path", "/from")) {
      if (json.find(field).orElse(null) instanceof JsonString path) {
        int second = path.value().indexOf('/', 1);
        members.add(second < 0 ? path.value() : path.value().substring(0, second));
      }
    }
    return members;
  }

  private static Finding guess(Finding finding, String unless) {
    return finding.withSeverity(Severity.WARNING).withMessage(finding.message() + ", " + unless);
  }

  private void learn(RunAgentInput input) {
    historyKnown = true;
    resumed = !input.resumeOrEmpty().isEmpty();
    firstTurn = !resumed;
    int turns = 0;
    for (Message message : input.messages()) {
      firstTurn &= !(message instanceof AssistantMessage);
      turns += message instanceof UserMessage ? 1 : 0;
    }
    firstTurn &= turns <= 1;
  }
}
