package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Layer;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.account.ItemKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ties a client's failure to the misspelt type or member that causes it.
 *
 * <p>A client only drops what it does not know, and fails later for the lack of it. So the finding
 * on a misspelling is held back, and takes the place of that failure if it comes. Where the
 * misspelling is no error, as in the consumer's view, the verdict needs the failure, which stays.
 */
final class Misspellings {
  private static final int MOST_HELD = 64;
  private static final int MOST_TEXT_HELD = 1 << 20;
  private static final String TYPE = "type";
  private static final String TAG = "subagentRunId";

  private final Cursor cursor;
  private final Policy policy;
  private final Deque<Suspect> held = new ArrayDeque<>();
  private long textHeld;

  private static final class Suspect {
    Finding finding;
    final Place place;
    final int size;

    /** The event's type, as it was meant. */
    final String type;

    /** The member that was meant, or {@code type} if its value is what is misspelt. */
    final String member;

    /** The id of the event's item. */
    final @Nullable String id;

    int failures;

    Suspect(Finding finding, Place place, String type, String member, @Nullable String id) {
      this.finding = finding;
      this.place = place;
      this.size = place.text() == null ? 0 : place.text().get().length();
      this.type = type;
      this.member = member;
      this.id = id;
    }
  }

  Misspellings(Cursor cursor, Policy policy) {
    this.cursor = cursor;
    this.policy = policy;
  }

  /** The field that the unknown top-level member at the pointer was meant as, or null. */
  static @Nullable String meantMember(@Nullable String pointer, Shape shape) {
    if (pointer == null || pointer.lastIndexOf('/') != 0) {
      return null;
    }
    List<String> names = shape.fields().stream().map(Field::name).toList();
    return Text.closest(pointer.substring(1), names);
  }

  /** Takes the finding over if it is about a misspelling in this event, and says whether it did. */
  boolean hold(Finding finding, JsonObject event) {
    boolean ofType = finding.rule().equals(Rule.EMIT_KNOWN_EVENT_TYPES);
    if (!(ofType || finding.rule().equals(Rule.EMIT_KNOWN_MEMBERS))
        || !(event.get(TYPE) instanceof JsonString written)) {
      return false;
    }
    Union events = Union.of(Event.class);
    String type = ofType ? Text.closest(written.value(), events.tags()) : written.value();
    Shape shape = type == null ? null : events.member(type);
    if (type == null || shape == null) {
      return false;
    }
    String member = ofType ? TYPE : meantMember(finding.pointer(), shape);
    if (member == null || (!ofType && event.has(member))) {
      return false;
    }
    cursor.markFaulted("/" + member);
    Finding advised = finding.withMend("Spell it " + quote(ofType ? type : member) + ".");
    Suspect next = new Suspect(advised, cursor.here().kept(), type, member, idOf(event, shape));
    while (!held.isEmpty() && (held.size() >= MOST_HELD || textHeld > MOST_TEXT_HELD)) {
      releaseOldest();
    }
    held.add(next);
    textHeld += next.size;
    return true;
  }

  /** Whether a misspelling accounts for this failure, which then needs no finding of its own. */
  boolean accountFor(Finding failure, boolean atEnd) {
    if (!failure.failsConsumer() || failure.rule().layer() == Layer.SHAPE) {
      return false;
    }
    for (Suspect suspect : held) {
      if (!causes(suspect, failure)) {
        continue;
      }
      if (suspect.failures++ > 0) {
        return true;
      }
      Finding weighed = policy.weigh(suspect.finding);
      if (!policy.judgesSender() || weighed == null || weighed.severity() != Severity.ERROR) {
        return false;
      }
      String effect = atEnd ? "finds the run cut short" : "fails at event " + (cursor.count() - 1);
      String message = suspect.finding.message() + " A client drops it, and so " + effect;
      suspect.finding = suspect.finding.withMessage(message).withFailsConsumer(true);
      return true;
    }
    return false;
  }

  /** Reports all that is held. */
  void release() {
    while (!held.isEmpty()) {
      releaseOldest();
    }
  }

  private void releaseOldest() {
    Suspect oldest = held.remove();
    textHeld -= oldest.size;
    cursor.report(oldest.finding, oldest.place);
  }

  private boolean causes(Suspect suspect, Finding failure) {
    Rule rule = failure.rule();
    boolean sameEvent = suspect.place.event() == cursor.count() - 1;
    boolean sameItem = suspect.id != null && suspect.id.equals(failure.itemId());
    if (suspect.member.equals(TAG)) {
      // Without its tag a step is another agent's, which is wrong at both of its ends.
      boolean ofStep = suspect.type.startsWith("STEP_");
      return ofStep
          ? suspect.failures < 2 && sameItem && (isOfStep(rule) || isLeftOpen(rule))
          : suspect.failures == 0
              && (isOfOwner(rule) || (suspect.type.endsWith("_CHUNK") && isOfFirstChunk(rule)));
    }
    if (suspect.failures > 0) {
      return false;
    }
    if (!suspect.member.equals(TYPE)) {
      return suspect.type.endsWith("_CHUNK")
          && (sameEvent || rule.equals(Rule.CHUNK_REPEAT_AGREES));
    }
    return switch (suspect.type) {
      case "RUN_STARTED" ->
          rule.equals(Rule.STREAM_OPENS_WITH_RUN_EVENT)
              || rule.equals(Rule.NOTHING_AFTER_RUN_FINISHED)
              || rule.equals(Rule.NOTHING_AFTER_RUN_ERROR);
      case "RUN_FINISHED", "RUN_ERROR" ->
          rule.equals(Rule.RUN_START_NOT_NESTED) || rule.equals(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
      case "TEXT_MESSAGE_CHUNK" -> rule.equals(Rule.TEXT_CHUNK_FIRST_NEEDS_ID);
      case "TOOL_CALL_CHUNK" -> rule.equals(Rule.TOOL_CHUNK_FIRST_NEEDS_ID_AND_NAME);
      case "REASONING_MESSAGE_CHUNK" -> rule.equals(Rule.REASONING_CHUNK_FIRST_NEEDS_ID);
      default -> sameItem && followsFromLosing(suspect.type, rule);
    };
  }

  private static boolean followsFromLosing(String type, Rule rule) {
    if (type.equals("SUBAGENT_FINISHED") || type.equals("SUBAGENT_ERROR")) {
      return rule.equals(Rule.SUBAGENT_CLOSED_BEFORE_FINISH);
    }
    for (ItemKind kind : ItemKind.values()) {
      if (type.equals(kind.opener.value())) {
        return rule.equals(kind.continuedUnopened)
            || rule.equals(kind.closedUnopened)
            || (kind == ItemKind.STEP && rule.equals(Rule.STEP_FINISH_SAME_OWNER))
            || (kind == ItemKind.SUBAGENT && rule.equals(Rule.SUBAGENT_PARENT_ANNOUNCED));
      } else if (type.equals(kind.closer.value())) {
        return rule.equals(kind.openedTwice) || rule.equals(kind.leftOpen) || isLeftOpen(rule);
      }
    }
    return false;
  }

  /** Whether the rule is one of those that stand for any item left open. */
  private static boolean isLeftOpen(Rule rule) {
    return rule.equals(Rule.CANCEL_CLOSES_EVERYTHING)
        || rule.equals(Rule.INTERRUPTED_RUN_IS_CLOSED);
  }

  private static boolean isOfStep(Rule rule) {
    return rule.id().startsWith("step-");
  }

  private static boolean isOfFirstChunk(Rule rule) {
    return rule.id().contains("-chunk-first-");
  }

  private static boolean isOfOwner(Rule rule) {
    return rule.equals(Rule.CONTINUATION_OWNER_AGREES)
        || rule.equals(Rule.TOOL_OWNER_MATCHES_PARENT)
        || rule.equals(Rule.CHUNK_CONTINUATION_UNAMBIGUOUS);
  }

  private static @Nullable String idOf(JsonObject event, Shape shape) {
    for (String name : List.of("stepName", "toolCallId", "messageId", TAG)) {
      if (shape.field(name) != null && event.get(name) instanceof JsonString id) {
        return id.value();
      }
    }
    return null;
  }
}
