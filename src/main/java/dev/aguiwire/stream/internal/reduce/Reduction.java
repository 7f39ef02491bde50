package dev.aguiwire.stream.internal.reduce;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Lookup;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages that events add up to. One that cannot be applied is skipped: the rules say why,
 * except for a misused id, of which only the cases that hinder a consumer are reported, here. Not
 * thread-safe.
 */
public final class Reduction {
  private final MessageList messages;
  private final TranscriptListener listener;
  private final Consumer<Finding> findings;

  /** A reduction that goes on from these messages. */
  public Reduction(List<Message> start, TranscriptListener listener, Consumer<Finding> findings) {
    this.messages = new MessageList(start, listener);
    this.listener = listener;
    this.findings = findings;
  }

  /** The messages so far, built afresh. */
  public List<Message> messages() {
    return messages.messages();
  }

  /** Applies an event that the account has taken in. */
  public void accept(Lookup lookup) {
    Event event = lookup.event();
    if (event instanceof TextMessageContentEvent e) {
      touchMessage(e, e.messageId(), messages.appendText(e.messageId(), e.delta()));
    } else if (event instanceof ToolCallArgsEvent e) {
      touchCall(e, e.toolCallId(), messages.appendArguments(e.toolCallId(), e.delta()));
    } else if (event instanceof ReasoningMessageContentEvent e) {
      touchMessage(e, e.messageId(), messages.appendText(e.messageId(), e.delta()));
    } else if (event instanceof TextMessageStartEvent e) {
      startMessage(e, newMessage(e));
    } else if (event instanceof ReasoningMessageStartEvent e) {
      startMessage(e, ReasoningMessage.of(e.messageId(), "").withSubagentRunId(e.subagentRunId()));
    } else if (event instanceof TextMessageEndEvent e) {
      touchMessage(e, e.messageId(), takesText(e.messageId()));
    } else if (event instanceof ReasoningMessageEndEvent e) {
      touchMessage(e, e.messageId(), takesText(e.messageId()));
    } else if (event instanceof ToolCallStartEvent e) {
      startCall(e);
    } else if (event instanceof ToolCallEndEvent e) {
      touchCall(e, e.toolCallId(), messages.hasCall(e.toolCallId()));
    } else if (event instanceof ToolCallResultEvent e) {
      messages.addResult(newResult(e));
    } else if (event instanceof StateSnapshotEvent || event instanceof StateDeltaEvent) {
      announceState(lookup.value());
    } else if (event instanceof MessagesSnapshotEvent e) {
      messages.adopt(Messages.known(e.messages()));
    } else if (event instanceof ActivitySnapshotEvent e) {
      snapshotActivity(e);
    } else if (event instanceof ActivityDeltaEvent e) {
      patchActivity(e, lookup.value());
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      storeEncryptedValue(e);
    } else if (event instanceof RunStartedEvent e && e.input() != null) {
      adoptEcho(e.input());
      announceState(lookup.value());
    }
  }

  private static Message newMessage(TextMessageStartEvent start) {
    MessageId id = start.messageId();
    SubagentRunId tag = start.subagentRunId();
    if (TextMessageRole.USER.equals(start.role())) {
      return UserMessage.of(id, MessageContent.of(""))
          .withName(start.name())
          .withSubagentRunId(tag);
    } else if (TextMessageRole.SYSTEM.equals(start.role())) {
      return SystemMessage.of(id, "").withName(start.name()).withSubagentRunId(tag);
    } else if (TextMessageRole.DEVELOPER.equals(start.role())) {
      return DeveloperMessage.of(id, "").withName(start.name()).withSubagentRunId(tag);
    }
    return new AssistantMessage(
        id, "", null, start.name(), null, null, tag, null, JsonObject.EMPTY);
  }

  private static ToolMessage newResult(ToolCallResultEvent e) {
    return new ToolMessage(
        e.messageId(),
        e.toolCallId(),
        e.content(),
        null,
        null,
        null,
        e.subagentRunId(),
        e.metadata(),
        JsonObject.EMPTY);
  }

  private void startMessage(Event start, Message message) {
    if (messages.role(message.id()) != null) {
      touchMessage(start, message.id(), takesText(message.id()));
    } else {
      messages.append(
          start.metadata() == null ? message : Messages.withMetadata(message, start.metadata()));
    }
  }

  private boolean takesText(MessageId id) {
    Role role = messages.role(id);
    return role != null && !role.equals(Role.ACTIVITY);
  }

  private void touchMessage(Event event, MessageId id, boolean takesText) {
    if (takesText) {
      mergeMetadata(event, id);
    } else if (messages.role(id) != null) {
      warn(
          Rule.MESSAGE_ID_UNIQUE,
          "/messageId",
          event.type().value() + " is skipped: " + quote(id.value()) + " is the id of an activity");
    }
  }

  private void mergeMetadata(Event event, MessageId id) {
    JsonObject added = event.metadata();
    if (added != null) {
      messages.amend(
          id,
          message -> Messages.withMetadata(message, Messages.merged(message.metadata(), added)));
    }
  }

  private void startCall(ToolCallStartEvent start) {
    ToolCallId id = start.toolCallId();
    if (messages.hasCall(id)) {
      messages.amendCall(id, call -> renamed(call, start.toolCallName()));
      touchCall(start, id, true);
      return;
    }
    ToolCall call =
        ToolCall.of(id, FunctionCall.of(start.toolCallName(), "")).withMetadata(start.metadata());
    MessageId parent = start.parentMessageId();
    MessageId holder = parent == null || parent.value().isEmpty() ? null : parent;
    Role role = holder == null ? null : messages.role(holder);
    if (holder != null && Role.ASSISTANT.equals(role)) {
      messages.addCall(holder, call);
      return;
    }
    MessageId holderId = holder != null && role == null ? holder : MessageId.of(id.value());
    SubagentRunId tag = messages.role(holderId) == null ? start.subagentRunId() : null;
    messages.append(
        new AssistantMessage(
            holderId, null, List.of(call), null, null, null, tag, null, JsonObject.EMPTY));
  }

  private ToolCall renamed(ToolCall call, String name) {
    if (call.function().name().equals(name)) {
      return call;
    }
    warn(
        Rule.TOOL_REOPEN_AGREES,
        "/toolCallName",
        "tool call %s is renamed from %s to %s"
            .formatted(quote(call.id().value()), quote(call.function().name()), quote(name)));
    return call.withFunction(call.function().withName(name));
  }

  private void touchCall(Event event, ToolCallId id, boolean held) {
    JsonObject added = event.metadata();
    if (held && added != null) {
      messages.amendCall(id, call -> call.withMetadata(Messages.merged(call.metadata(), added)));
    }
  }

  private void snapshotActivity(ActivitySnapshotEvent snapshot) {
    MessageId id = snapshot.messageId();
    ActivityMessage held = messages.activity(id);
    ActivityMessage activity =
        ActivityMessage.of(id, snapshot.activityType(), snapshot.content())
            .withSubagentRunId(snapshot.subagentRunId())
            .withMetadata(
                Messages.merged(held == null ? null : held.metadata(), snapshot.metadata()));
    if (messages.role(id) == null) {
      messages.append(activity);
    } else if (!Boolean.FALSE.equals(snapshot.replace())) {
      messages.replace(activity);
    } else if (held != null) {
      mergeMetadata(snapshot, id);
    }
  }

  private void patchActivity(ActivityDeltaEvent delta, @Nullable JsonValue patched) {
    ActivityMessage held = messages.activity(delta.messageId());
    if (held != null) {
      if (patched instanceof JsonObject content) {
        messages.replace(held.withContent(content).withActivityType(delta.activityType()));
      }
      mergeMetadata(delta, delta.messageId());
    }
  }

  private void announceState(@Nullable JsonValue changed) {
    if (changed != null) {
      listener.onStateChanged(changed);
    }
  }

  private void storeEncryptedValue(ReasoningEncryptedValueEvent event) {
    String id = event.entityId();
    String value = event.encryptedValue();
    String type = event.encryptedValueType();
    boolean onCall = event.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL);
    if (onCall && messages.hasCall(ToolCallId.of(id))) {
      messages.amendCall(
          ToolCallId.of(id), call -> call.withEncryptedValue(value).withEncryptedValueType(type));
    } else if (!onCall && takesText(MessageId.of(id))) {
      messages.amend(
          MessageId.of(id), message -> Messages.withEncryptedValue(message, value, type));
    }
  }

  private void adoptEcho(RunAgentInput input) {
    for (Message message : Messages.known(input.messages())) {
      if (messages.role(message.id()) == null) {
        messages.append(message);
      }
    }
  }

  private void warn(Rule rule, String pointer, String message) {
    findings.accept(Findings.tolerated(rule, pointer, message));
  }
}
