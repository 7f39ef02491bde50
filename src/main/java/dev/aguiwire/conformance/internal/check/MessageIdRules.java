package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that keep one message id for one message. */
final class MessageIdRules {
  private static final String ID = "/messageId";

  private final Cursor cursor;
  private final IdTable<Identity> known = new IdTable<>();

  /** Ids already reported, which every later snapshot would otherwise report again. */
  private final Set<MessageId> reused = new HashSet<>();

  private @Nullable Identity latest;
  private boolean historyKnown;

  /**
   * What makes a message the one it is.
   *
   * @param name the speaker's name
   * @param call for a tool message, the fingerprint of the call that it answers
   * @param implied whether only a call's parentMessageId has named the message so far
   */
  private record Identity(
      Role role, @Nullable String name, long call, @Nullable SubagentRunId owner, boolean implied) {

    static Identity of(Role role, @Nullable String name, @Nullable SubagentRunId owner) {
      return new Identity(role, name, 0, owner, false);
    }

    static Identity ofResult(ToolCallId call) {
      return new Identity(Role.TOOL, null, IdTable.fingerprint(call.value()), null, false);
    }

    boolean isSameMessage(Identity other) {
      return role.equals(other.role) && call == other.call;
    }

    boolean isAlike(Identity other) {
      return isSameMessage(other)
          && Objects.equals(name, other.name)
          && Objects.equals(owner, other.owner)
          && implied == other.implied;
    }

    boolean isText() {
      return !role.equals(Role.TOOL) && !role.equals(Role.REASONING) && !role.equals(Role.ACTIVITY);
    }

    String describe() {
      if (role.equals(Role.TOOL)) {
        return "a tool result";
      }
      return (role.value().startsWith("a") ? "an " : "a ") + role.value() + " message";
    }
  }

  MessageIdRules(Cursor cursor) {
    this.cursor = cursor;
  }

  void learn(List<Message> history) {
    historyKnown = true;
    for (Message message : history) {
      known.putIfAbsent(message.id().value(), identity(message));
    }
  }

  void check(Event event) {
    SubagentRunId tag = event.subagentRunId();
    if (event instanceof TextMessageStartEvent e) {
      Role role = e.role() == null ? Role.ASSISTANT : Role.of(e.role().value());
      startText(e.messageId(), Identity.of(role, e.name(), tag));
    } else if (event instanceof ReasoningMessageStartEvent e) {
      claim(e.messageId(), Identity.of(Role.REASONING, null, tag));
    } else if (event instanceof ToolCallResultEvent e && !cursor.isFaulted("/toolCallId")) {
      claim(e.messageId(), Identity.ofResult(e.toolCallId()));
    } else if (event instanceof ToolCallStartEvent e && e.parentMessageId() != null) {
      nameAsParent(e.parentMessageId(), tag);
    } else if (event instanceof ActivitySnapshotEvent e) {
      activity(e);
    } else if (event instanceof MessagesSnapshotEvent e) {
      restate(e.messages());
    }
  }

  /** Checks the {@code messages} of a snapshot or a request, and takes them for the truth. */
  void restate(List<Message> messages) {
    // Where a message was stripped or patched up, neither the indexes nor the ids can be trusted.
    boolean intact = !cursor.isFaultedWithin("/messages");
    Set<MessageId> listed = new HashSet<>();
    for (int i = 0; i < messages.size(); i++) {
      MessageId id = messages.get(i).id();
      Identity now = identity(messages.get(i));
      Identity before = known.put(id.value(), now);
      String fault = null;
      if (!listed.add(id)) {
        fault = "two messages in the list have the id " + quote(id.value());
      } else if (before != null && !before.isSameMessage(now)) {
        fault = reuse(id, before, now);
      }
      if (fault != null && intact && reused.add(id)) {
        cursor.report(Rule.MESSAGE_ID_UNIQUE, "/messages/" + i + "/id", fault);
      }
    }
  }

  /** A client checks a call's owner against a message that was started, but not one only named. */
  private void nameAsParent(MessageId id, @Nullable SubagentRunId tag) {
    Identity parent = known.get(id.value());
    if (parent == null && !id.value().isEmpty()) {
      remember(id, new Identity(Role.ASSISTANT, null, 0, tag, true));
    } else if (parent != null && parent.implied() && tag != null && !tag.equals(parent.owner())) {
      String message =
          "the call comes from subagent %s, but an earlier call gave its parent message %s another owner"
              .formatted(quote(tag.value()), quote(id.value()));
      // An untagged call inherits its owner, which for a message from the history may be this one.
      boolean certain = parent.owner() != null || historyKnown;
      cursor.report(
          Finding.of(Rule.TOOL_OWNER_MATCHES_PARENT, message)
              .withPointer("/subagentRunId")
              .withSeverity(certain ? Severity.ERROR : Severity.WARNING)
              .withFailsConsumer(false));
    }
  }

  private void startText(MessageId id, Identity now) {
    Identity before = known.get(id.value());
    if (before == null || !before.isText() || before.implied()) {
      claim(id, now);
      return;
    }
    if (cursor.isFaulted(ID)) {
      return;
    }
    if (!before.role().equals(now.role())) {
      disagree(id, "role", before.role().value(), now.role().value());
    } else if (now.name() != null && !now.name().equals(before.name())) {
      disagree(id, "name", before.name(), now.name());
    } else if (now.owner() != null && !now.owner().equals(before.owner())) {
      String owner = before.owner() == null ? null : before.owner().value();
      disagree(id, "subagentRunId", owner, now.owner().value());
    }
  }

  private void disagree(MessageId id, String field, @Nullable String before, String now) {
    cursor.report(
        Rule.TEXT_REOPEN_AGREES,
        "/" + field,
        "message %s is started again with the %s %s, but it has %s"
            .formatted(
                quote(id.value()), field, quote(now), before == null ? "none" : quote(before)));
  }

  private void activity(ActivitySnapshotEvent snapshot) {
    MessageId id = snapshot.messageId();
    SubagentRunId tag = snapshot.subagentRunId();
    Identity before = known.get(id.value());
    boolean keeps = Boolean.FALSE.equals(snapshot.replace());
    if (before == null || !before.role().equals(Role.ACTIVITY) || !keeps) {
      claim(id, Identity.of(Role.ACTIVITY, null, tag));
    } else if (tag != null && !tag.equals(before.owner())) {
      cursor.report(
          Rule.ACTIVITY_REPLACE_FALSE_SAME_OWNER,
          "/subagentRunId",
          "activity " + quote(id.value()) + " does not belong to subagent " + quote(tag.value()));
    }
  }

  private void claim(MessageId id, Identity now) {
    if (cursor.isFaulted(ID)) {
      return;
    }
    Identity before = remember(id, now);
    if (before != null && !before.isSameMessage(now)) {
      reused.add(id);
      cursor.report(Rule.MESSAGE_ID_UNIQUE, ID, reuse(id, before, now));
    }
  }

  /** Most messages are like the one before, and a long stream has millions of them. */
  private @Nullable Identity remember(MessageId id, Identity identity) {
    if (latest == null || !latest.isAlike(identity)) {
      latest = identity;
    }
    return known.put(id.value(), latest);
  }

  private static String reuse(MessageId id, Identity before, Identity now) {
    String other =
        before.role().equals(now.role()) ? "the result of another call" : before.describe();
    return "the id %s is given to %s, but already names %s"
        .formatted(quote(id.value()), now.describe(), other);
  }

  private static Identity identity(Message message) {
    String name = null;
    if (message instanceof ToolMessage tool) {
      return Identity.ofResult(tool.toolCallId());
    } else if (message instanceof AssistantMessage assistant) {
      name = assistant.name();
    } else if (message instanceof UserMessage user) {
      name = user.name();
    } else if (message instanceof SystemMessage system) {
      name = system.name();
    } else if (message instanceof DeveloperMessage developer) {
      name = developer.name();
    }
    return Identity.of(message.role(), name, message.subagentRunId());
  }
}
