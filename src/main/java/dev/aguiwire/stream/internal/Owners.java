package dev.aguiwire.stream.internal;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Move;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who owns each message, call, activity and piece of reasoning in one run. An entry outlives its
 * item.
 */
final class Owners {
  /** An owner. A disputed one has been the subject of a finding, and agrees with every tag. */
  private record Owner(@Nullable SubagentRunId tag, boolean disputed) {
    static final Owner PARENT = new Owner(null, false);

    static Owner of(@Nullable SubagentRunId tag) {
      return tag == null ? PARENT : new Owner(tag, false);
    }

    boolean rejects(@Nullable SubagentRunId claimed) {
      return !disputed && !Objects.equals(tag, claimed);
    }
  }

  /** An entry of a table that an event's tag has to agree with. */
  private record Claim(IdTable<Owner> table, String noun, String id) {}

  private final IdTable<Owner> messages = new IdTable<>();
  private final IdTable<Owner> calls = new IdTable<>();
  private final IdTable<Owner> activities = new IdTable<>();

  /** Spans and reasoning messages share one table. */
  private final IdTable<Owner> reasoning = new IdTable<>();

  /** The finding for an event that speaks for another owner's item, or null. Changes nothing. */
  @Nullable Finding judge(Event event, @Nullable Move move) {
    if (event instanceof ToolCallStartEvent start) {
      Finding mismatch = judgeParent(start);
      if (mismatch != null) {
        return mismatch;
      }
    }
    SubagentRunId tag = event.subagentRunId();
    Claim claim = tag == null ? null : claim(event, move);
    if (claim == null) {
      return null;
    }
    Owner owner = claim.table().get(claim.id());
    if (owner == null || !owner.rejects(tag)) {
      return null;
    }
    return Findings.fatal(
        Rule.CONTINUATION_OWNER_AGREES,
        "/subagentRunId",
        "%s comes from %s, but %s %s belongs to %s"
            .formatted(
                event.type().value(),
                Findings.owner(tag),
                claim.noun(),
                quote(claim.id()),
                Findings.owner(owner.tag())));
  }

  private @Nullable Finding judgeParent(ToolCallStartEvent start) {
    MessageId parentId = start.parentMessageId();
    Owner parent = parentId == null ? null : messages.get(parentId.value());
    if (parentId == null || parent == null) {
      return null;
    }
    SubagentRunId tag = start.subagentRunId();
    Owner call = tag != null ? Owner.of(tag) : calls.get(start.toolCallId().value());
    if (call == null || call.disputed() || !parent.rejects(call.tag())) {
      return null;
    }
    return Findings.fatal(
        Rule.TOOL_OWNER_MATCHES_PARENT,
        tag != null ? "/subagentRunId" : "/parentMessageId",
        "tool call %s belongs to %s, but its parent message %s belongs to %s"
            .formatted(
                quote(start.toolCallId().value()),
                Findings.owner(call.tag()),
                quote(parentId.value()),
                Findings.owner(parent.tag())));
  }

  /**
   * Stops judging the item of an event that {@link #judge} refused: either side may be at fault.
   */
  void dispute(Event event, @Nullable Move move) {
    Claim claim = claim(event, move);
    if (claim != null) {
      claim.table().put(claim.id(), new Owner(event.subagentRunId(), true));
    }
  }

  /** Notes the owners that an event establishes. */
  void note(Event event, @Nullable Move move) {
    if (move != null) {
      IdTable<Owner> table = move.action() == Move.Action.OPEN ? table(move.kind()) : null;
      if (table != null) {
        table.putIfAbsent(move.id(), openerOf(event));
      }
    } else if (event instanceof ToolCallResultEvent e) {
      messages.put(e.messageId().value(), Owner.of(e.subagentRunId()));
    } else if (event instanceof ActivitySnapshotEvent e) {
      put(
          activities,
          e.messageId().value(),
          Owner.of(e.subagentRunId()),
          !Boolean.FALSE.equals(e.replace()));
    } else if (event instanceof MessagesSnapshotEvent e) {
      noteAll(e.messages(), true);
    } else if (event instanceof RunStartedEvent e && e.input() != null) {
      noteAll(e.input().messages(), false);
    }
  }

  /** The tag of the item's owner, for an event that closes it. */
  @Nullable SubagentRunId tagOf(Move opening) {
    IdTable<Owner> table = table(opening.kind());
    Owner owner = table == null ? null : table.get(opening.id());
    return owner == null ? opening.tag() : owner.tag();
  }

  private Owner openerOf(Event event) {
    if (event instanceof ToolCallStartEvent e
        && e.subagentRunId() == null
        && e.parentMessageId() != null) {
      return requireNonNullElse(messages.get(e.parentMessageId().value()), Owner.PARENT);
    }
    return Owner.of(event.subagentRunId());
  }

  private void noteAll(List<Message> list, boolean overwrite) {
    for (Message message : Messages.known(list)) {
      Owner owner = Owner.of(message.subagentRunId());
      IdTable<Owner> table =
          message instanceof ReasoningMessage
              ? reasoning
              : message instanceof ActivityMessage ? activities : messages;
      put(table, message.id().value(), owner, overwrite);
      for (ToolCall call : Messages.callsOf(message)) {
        put(calls, call.id().value(), owner, overwrite);
      }
    }
  }

  private static void put(IdTable<Owner> table, String id, Owner owner, boolean overwrite) {
    if (overwrite || table.get(id) == null) {
      table.put(id, owner);
    }
  }

  private @Nullable Claim claim(Event event, @Nullable Move move) {
    if (move != null) {
      IdTable<Owner> table = table(move.kind());
      return table == null ? null : new Claim(table, move.kind().noun, move.id());
    } else if (event instanceof ActivityDeltaEvent e) {
      return new Claim(activities, "activity", e.messageId().value());
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      String id = e.entityId();
      return e.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL)
          ? new Claim(calls, "tool call", id)
          : new Claim(messages.get(id) != null ? messages : reasoning, "message", id);
    }
    return null;
  }

  private @Nullable IdTable<Owner> table(ItemKind kind) {
    return switch (kind) {
      case TEXT -> messages;
      case TOOL_CALL -> calls;
      case REASONING, SPAN -> reasoning;
      case STEP, SUBAGENT -> null;
    };
  }
}
