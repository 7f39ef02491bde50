package dev.aguiwire.stream.internal.reduce;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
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
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchException;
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
import dev.aguiwire.stream.internal.account.ItemKind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages and state that verified events add up to. An event that cannot be applied is skipped
 * with a finding. Not thread-safe.
 */
public final class Reduction {
  private final History history;
  private final Limits limits;
  private final TranscriptListener listener;
  private final Consumer<Finding> findings;
  private JsonValue state;
  private boolean stateIsKnown;
  private boolean sawRun;

  private Reduction(
      History history,
      @Nullable JsonValue state,
      Limits limits,
      TranscriptListener listener,
      Consumer<Finding> findings) {
    this.history = history;
    this.state = requireNonNullElse(state, JsonObject.EMPTY);
    this.stateIsKnown = state != null;
    this.limits = limits;
    this.listener = listener;
    this.findings = findings;
  }

  /**
   * A reduction that keeps messages whole.
   *
   * @param state the state to start from, or null to take it from an echoed input
   */
  public static Reduction whole(
      List<Message> messages,
      @Nullable JsonValue state,
      Limits limits,
      TranscriptListener listener,
      Consumer<Finding> findings) {
    return new Reduction(new MessageList(messages, listener), state, limits, listener, findings);
  }

  /** A reduction that keeps no text, and so has no {@link #messages}. */
  public static Reduction outline(
      List<Message> messages,
      @Nullable JsonValue state,
      Limits limits,
      Consumer<Finding> findings) {
    Outline outline = new Outline();
    Messages.known(messages).forEach(outline::append);
    return new Reduction(outline, state, limits, TranscriptListener.NONE, findings);
  }

  /** The messages so far, built afresh. */
  public List<Message> messages() {
    return history.messages();
  }

  /** The state so far: the same instance until an event changes it. */
  public JsonValue state() {
    return state;
  }

  /** Whether a request, an echoed input or a snapshot has said what the state is. */
  public boolean stateIsKnown() {
    return stateIsKnown;
  }

  /** The role of a held message, or null. */
  public @Nullable Role role(MessageId id) {
    return history.role(id);
  }

  /** The content of a held activity, or null. */
  public @Nullable JsonValue activityContent(MessageId id) {
    ActivityMessage activity = history.activity(id);
    return activity == null ? null : activity.content();
  }

  /** Whether a held message has this call. */
  public boolean hasToolCall(ToolCallId id) {
    return history.hasCall(id);
  }

  /**
   * Applies an event.
   *
   * @throws LimitExceededException if a patch makes a value too large or too deep
   */
  public void accept(Event event) {
    if (event instanceof TextMessageContentEvent e) {
      touchMessage(e, e.messageId(), history.appendText(e.messageId(), e.delta()));
    } else if (event instanceof ToolCallArgsEvent e) {
      touchCall(e, e.toolCallId(), history.appendArguments(e.toolCallId(), e.delta()));
    } else if (event instanceof ReasoningMessageContentEvent e) {
      touchMessage(e, e.messageId(), history.appendText(e.messageId(), e.delta()));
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
      touchCall(e, e.toolCallId(), history.hasCall(e.toolCallId()));
    } else if (event instanceof ToolCallResultEvent e) {
      history.addResult(
          ToolMessage.of(e.messageId(), e.toolCallId(), e.content())
              .withSubagentRunId(e.subagentRunId())
              .withMetadata(e.metadata()));
    } else if (event instanceof StateSnapshotEvent e) {
      stateIsKnown = true;
      setState(e.snapshot());
    } else if (event instanceof StateDeltaEvent e) {
      setState(patched(state, e.delta(), Rule.STATE_DELTA_BASELINE, "/delta", "the state"));
    } else if (event instanceof MessagesSnapshotEvent e) {
      history.adopt(Messages.known(e.messages()));
    } else if (event instanceof ActivitySnapshotEvent e) {
      snapshotActivity(e);
    } else if (event instanceof ActivityDeltaEvent e) {
      patchActivity(e);
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      storeEncryptedValue(e);
    } else if (event instanceof RunStartedEvent e) {
      if (e.input() != null) {
        adoptEcho(e.input());
      }
      sawRun = true;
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

  private void startMessage(Event start, Message message) {
    if (history.role(message.id()) != null) {
      touchMessage(start, message.id(), takesText(message.id()));
    } else {
      history.append(
          start.metadata() == null ? message : Messages.withMetadata(message, start.metadata()));
    }
  }

  private boolean takesText(MessageId id) {
    Role role = history.role(id);
    return role != null && !role.equals(Role.ACTIVITY);
  }

  private void touchMessage(Event event, MessageId id, boolean takesText) {
    if (takesText) {
      mergeMetadata(event, id);
    } else if (history.role(id) == null) {
      warnRemoved(event, "/messageId", "message " + quote(id.value()));
    } else {
      warn(
          Rule.MESSAGE_ID_UNIQUE,
          "/messageId",
          skipped(event) + quote(id.value()) + " is the id of an activity");
    }
  }

  private void mergeMetadata(Event event, MessageId id) {
    JsonObject added = event.metadata();
    if (added != null) {
      history.amend(
          id,
          message -> Messages.withMetadata(message, Messages.merged(message.metadata(), added)));
    }
  }

  private void startCall(ToolCallStartEvent start) {
    ToolCallId id = start.toolCallId();
    if (history.hasCall(id)) {
      history.amendCall(id, call -> renamed(call, start.toolCallName()));
      touchCall(start, id, true);
      return;
    }
    ToolCall call =
        ToolCall.of(id, FunctionCall.of(start.toolCallName(), "")).withMetadata(start.metadata());
    MessageId parent = start.parentMessageId();
    MessageId holder = parent == null || parent.value().isEmpty() ? null : parent;
    Role role = holder == null ? null : history.role(holder);
    if (holder != null && Role.ASSISTANT.equals(role)) {
      history.addCall(holder, call);
      return;
    }
    if (holder != null && role != null) {
      warn(
          Rule.TOOL_PARENT_IS_ASSISTANT,
          "/parentMessageId",
          "the parent %s has role %s, so tool call %s gets a message of its own"
              .formatted(quote(holder.value()), role.value(), quote(id.value())));
    }
    MessageId holderId = holder != null && role == null ? holder : MessageId.of(id.value());
    SubagentRunId tag = history.role(holderId) == null ? start.subagentRunId() : null;
    history.append(
        AssistantMessage.of(holderId).withToolCalls(List.of(call)).withSubagentRunId(tag));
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
    if (!held) {
      warnRemoved(event, "/toolCallId", ItemKind.TOOL_CALL.describe(id.value()));
    } else if (added != null) {
      history.amendCall(id, call -> call.withMetadata(Messages.merged(call.metadata(), added)));
    }
  }

  private void snapshotActivity(ActivitySnapshotEvent snapshot) {
    MessageId id = snapshot.messageId();
    ActivityMessage held = history.activity(id);
    ActivityMessage activity =
        ActivityMessage.of(id, snapshot.activityType(), snapshot.content())
            .withSubagentRunId(snapshot.subagentRunId())
            .withMetadata(
                Messages.merged(held == null ? null : held.metadata(), snapshot.metadata()));
    if (history.role(id) == null) {
      history.append(activity);
    } else if (!Boolean.FALSE.equals(snapshot.replace())) {
      history.replace(activity);
    } else if (held != null) {
      mergeMetadata(snapshot, id);
    }
  }

  private void patchActivity(ActivityDeltaEvent delta) {
    MessageId id = delta.messageId();
    ActivityMessage held = history.activity(id);
    if (held == null) {
      String why =
          history.role(id) == null
              ? " has had no ACTIVITY_SNAPSHOT"
              : " is a message, not an activity";
      warn(
          Rule.ACTIVITY_DELTA_NEEDS_SNAPSHOT,
          "/messageId",
          skipped(delta) + quote(id.value()) + why);
      return;
    }
    JsonValue content =
        patched(
            held.content(),
            delta.patch(),
            Rule.ACTIVITY_PATCH_APPLIES,
            "/patch",
            "the activity's content");
    if (content instanceof JsonObject object) {
      history.replace(held.withContent(object).withActivityType(delta.activityType()));
    } else if (content != null) {
      warn(
          Rule.ACTIVITY_CONTENT_STAYS_OBJECT,
          "/patch",
          skipped(delta)
              + "it would leave the content of activity "
              + quote(id.value())
              + " no longer an object");
    }
    mergeMetadata(delta, id);
  }

  /** The patched value, or null after a finding. Limits are checked after every operation. */
  private @Nullable JsonValue patched(
      JsonValue value, JsonPatch patch, Rule rule, String pointer, String what) {
    try {
      return patch.apply(value, this::requireWithinLimits);
    } catch (JsonPatchException e) {
      warn(
          rule,
          pointer + "/" + e.operationIndex(),
          "the patch does not apply to " + what + ": " + e.reason());
      return null;
    }
  }

  private void requireWithinLimits(JsonValue value) {
    if (value.textLength() > limits.maxStateSize()) {
      throw limits.exceeded(Limit.STATE_SIZE);
    }
    if (value.depth() > limits.maxStateDepth()) {
      throw limits.exceeded(Limit.STATE_DEPTH);
    }
  }

  private void setState(@Nullable JsonValue next) {
    if (next != null) {
      requireWithinLimits(next);
      state = next;
      listener.onStateChanged(next);
    }
  }

  private void storeEncryptedValue(ReasoningEncryptedValueEvent event) {
    String id = event.entityId();
    String value = event.encryptedValue();
    String type = event.encryptedValueType();
    boolean onCall = event.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL);
    if (onCall && history.hasCall(ToolCallId.of(id))) {
      history.amendCall(
          ToolCallId.of(id), call -> call.withEncryptedValue(value).withEncryptedValueType(type));
    } else if (!onCall && takesText(MessageId.of(id))) {
      history.amend(MessageId.of(id), message -> Messages.withEncryptedValue(message, value, type));
    } else {
      warn(
          Rule.ENCRYPTED_TARGET_KNOWN,
          "/entityId",
          skipped(event)
              + "there is no "
              + (onCall ? "tool call " : "message ")
              + quote(id)
              + " to keep the value on");
    }
  }

  private void adoptEcho(RunAgentInput input) {
    for (Message message : Messages.known(input.messages())) {
      if (history.role(message.id()) == null) {
        history.append(message);
      }
    }
    if (!stateIsKnown && !sawRun) {
      stateIsKnown = true;
      setState(input.state());
    }
  }

  private void warnRemoved(Event event, String pointer, String what) {
    warn(
        Rule.SNAPSHOT_KEEPS_OPEN_ITEMS,
        pointer,
        skipped(event) + "a snapshot removed " + what + " while it was open");
  }

  private static String skipped(Event event) {
    return event.type().value() + " is skipped: ";
  }

  private void warn(Rule rule, String pointer, String message) {
    findings.accept(Findings.tolerated(rule, pointer, message));
  }
}
