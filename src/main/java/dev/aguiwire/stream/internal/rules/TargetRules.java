package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatchException;
import dev.aguiwire.message.Role;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rules that an event's target is there and can take it. A consumer warns of a breach, skips
 * what it cannot apply, and goes on.
 */
public final class TargetRules {
  private final KnownIds ids;
  private final Consumer<Finding> findings;

  /** The rules over this account. */
  public TargetRules(Account account, Consumer<Finding> findings) {
    this.ids = account.ids();
    this.findings = findings;
  }

  /** Reports an event's breaches. */
  public void judge(Lookup lookup) {
    Event event = lookup.event();
    Move move = lookup.move();
    if (move != null && move.action() != Move.Action.OPEN) {
      if (move.kind() != ItemKind.SPAN && isGone(lookup)) {
        String what = (lookup.call() != null ? "tool call " : "message ") + quote(move.id());
        skip(
            Rule.SNAPSHOT_KEEPS_OPEN_ITEMS,
            move.kind().idPointer,
            event,
            "a snapshot removed " + what + " while it was open");
      }
    } else if (event instanceof ToolCallStartEvent start) {
      judgeParent(lookup, start);
    } else if (event instanceof StateDeltaEvent) {
      judgePatch(lookup, Rule.STATE_DELTA_BASELINE, "/delta/", "the state");
    } else if (event instanceof ActivityDeltaEvent delta) {
      judgeActivity(lookup, delta.messageId().value());
    } else if (event instanceof ReasoningEncryptedValueEvent value
        && (isGone(lookup) || isActivity(lookup.message()))) {
      String what = (lookup.call() != null ? "tool call " : "message ") + quote(value.entityId());
      skip(
          Rule.ENCRYPTED_TARGET_KNOWN,
          "/entityId",
          event,
          "there is no " + what + " to keep the value on");
    }
  }

  private boolean isGone(Lookup lookup) {
    KnownCall call = lookup.call();
    KnownMessage message = lookup.message();
    return call != null ? !ids.isHeld(call) : message != null && ids.heldAs(message) == null;
  }

  private boolean isActivity(@Nullable KnownMessage message) {
    return message != null && ids.activityContent(message) != null;
  }

  private void judgeParent(Lookup lookup, ToolCallStartEvent start) {
    MessageId parent = start.parentMessageId();
    if (parent == null || parent.value().isEmpty() || !isGone(lookup)) {
      return;
    }
    Role role = ids.heldAs(requireNonNull(lookup.message()));
    if (role != null && !role.equals(Role.ASSISTANT)) {
      String message =
          "the parent %s has role %s, so tool call %s gets a message of its own"
              .formatted(quote(parent.value()), role.value(), quote(start.toolCallId().value()));
      findings.accept(
          Findings.tolerated(Rule.TOOL_PARENT_IS_ASSISTANT, "/parentMessageId", message));
    }
  }

  private void judgeActivity(Lookup lookup, String id) {
    if (!isActivity(lookup.message())) {
      String why =
          isGone(lookup) ? " has had no ACTIVITY_SNAPSHOT" : " is a message, not an activity";
      skip(Rule.ACTIVITY_DELTA_NEEDS_SNAPSHOT, "/messageId", lookup.event(), quote(id) + why);
    } else if (lookup.value() != null && !(lookup.value() instanceof JsonObject)) {
      String why = "it would leave the content of activity " + quote(id) + " no longer an object";
      skip(Rule.ACTIVITY_CONTENT_STAYS_OBJECT, "/patch", lookup.event(), why);
    } else {
      judgePatch(lookup, Rule.ACTIVITY_PATCH_APPLIES, "/patch/", "the activity's content");
    }
  }

  private void judgePatch(Lookup lookup, Rule rule, String pointer, String what) {
    JsonPatchException failure = lookup.patchFailure();
    if (failure != null) {
      String message = "the patch does not apply to " + what + ": " + failure.reason();
      findings.accept(Findings.tolerated(rule, pointer + failure.operationIndex(), message));
    }
  }

  private void skip(Rule rule, String pointer, Event event, String why) {
    findings.accept(
        Findings.tolerated(rule, pointer, event.type().value() + " is skipped: " + why));
  }
}
