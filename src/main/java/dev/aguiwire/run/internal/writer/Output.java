package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.StepName;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Move;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one agent says into events. Every method runs under the run's lock, and checks its
 * arguments before its first event.
 */
public final class Output {
  private final AgentState agent;

  /** The ids that were sent in place of a model's own, where those were taken. */
  private final Map<ToolCallId, ToolCallId> renamedCalls = new HashMap<>();

  /** The calls to which the model gave an empty id, oldest first. */
  private final Deque<ToolCallId> callsWithoutId = new ArrayDeque<>();

  private @Nullable MessageId openText;
  private @Nullable MessageId openReasoning;

  /** The assistant message of the model's current reply, which holds all its calls. */
  private @Nullable MessageId reply;

  private int round;

  public Output(AgentState agent) {
    this.agent = agent;
  }

  public void text(String delta) {
    if (!delta.isEmpty()) {
      if (openText == null) {
        openText = startMessage(TextMessageRole.ASSISTANT);
      }
      agent.emit(TextMessageContentEvent.of(openText, delta));
    }
  }

  public void reasoning(String delta) {
    if (!delta.isEmpty()) {
      if (openReasoning == null) {
        openReasoning = startReasoning();
      }
      agent.emit(ReasoningMessageContentEvent.of(openReasoning, delta));
    }
  }

  /** Ends the message that {@link #text} or {@link #reasoning} opened. */
  public void endMessage() {
    if (openText != null) {
      agent.closeIfOpen(ItemKind.TEXT, openText.value());
      openText = null;
    }
    if (openReasoning != null) {
      endReasoning(openReasoning);
      openReasoning = null;
    }
  }

  public MessageId startMessage(TextMessageRole role) {
    endMessage();
    MessageId id = agent.run.newMessageId();
    agent.emit(TextMessageStartEvent.of(id).withRole(role));
    reply = role.equals(TextMessageRole.ASSISTANT) ? id : null;
    return id;
  }

  public MessageId startReasoning() {
    endMessage();
    MessageId id = agent.run.newMessageId();
    agent.emit(ReasoningStartEvent.of(id));
    agent.emit(ReasoningMessageStartEvent.of(id));
    return id;
  }

  public void endReasoning(MessageId id) {
    agent.closeIfOpen(ItemKind.REASONING, id.value());
    agent.closeIfOpen(ItemKind.SPAN, id.value());
  }

  public ToolCallId startCall(@Nullable String modelId, String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a tool call needs the tool's name");
    }
    ToolCallId id = callId(modelId);
    endMessage();
    MessageId holder = reply == null ? agent.run.newMessageId() : reply;
    agent.emit(ToolCallStartEvent.of(id, name).withParentMessageId(holder));
    reply = holder;
    if (modelId != null && modelId.isEmpty()) {
      callsWithoutId.add(id);
    }
    return id;
  }

  /** Returns the id under which a model's call was sent. */
  public ToolCallId sentId(ToolCallId modelId) {
    if (!modelId.value().isEmpty()) {
      return renamedCalls.getOrDefault(modelId, modelId);
    }
    while (!callsWithoutId.isEmpty() && !agent.run.isAnswerable(callsWithoutId.element())) {
      callsWithoutId.remove();
    }
    return requireNonNullElse(callsWithoutId.peek(), modelId);
  }

  public void toolResult(ToolCallId call, MessageContent content) {
    agent.run.rules.requireAnswerable(call);
    endMessage();
    agent.closeIfOpen(ItemKind.TOOL_CALL, call.value());
    agent.emit(ToolCallResultEvent.of(agent.run.newMessageId(), call, content).withRole(Role.TOOL));
    reply = null;
  }

  /** Answers the server calls among these, or the client would be asked for their results. */
  public void abandon(Collection<ToolCallId> calls) {
    for (ToolCallId call : calls) {
      if (agent.run.isAnswerable(call)) {
        toolResult(call, MessageContent.of(ModelHistory.ABANDONED));
      }
    }
  }

  public void startStep(StepName name) {
    StepStartedEvent started = StepStartedEvent.of(name).withSubagentRunId(agent.id);
    agent.run.rules.judge(started);
    endMessage();
    agent.emit(started);
  }

  public AgentState startSubagent(
      String name,
      @Nullable String description,
      @Nullable ToolCallId call,
      @Nullable SubagentRunId continued) {
    ToolCallId sent = call == null ? null : sentId(call);
    if (sent != null && !agent.run.hasCall(sent)) {
      throw new IllegalArgumentException(
          "there is no tool call " + Text.quote(sent.value()) + " in this run or its input");
    }
    // The agent fills in the id.
    return agent.openChild(
        SubagentStartedEvent.of("", name).withDescription(description).withParentToolCallId(sent),
        continued);
  }

  public int nextRound() {
    endMessage();
    reply = null;
    round++;
    reportRound(round);
    return round;
  }

  public void reportRound(int number) {
    agent.run.outbox.add(sink -> sink.roundStarted(agent.id, number));
  }

  public void reportWait(@Nullable String subject) {
    agent.run.outbox.add(sink -> sink.waitingOn(agent.id, subject));
  }

  public void state(JsonValue after) {
    StateSnapshotEvent whole = agent.run.requireShallow(StateSnapshotEvent.of(after));
    sendChange(
        agent.run.stateSent ? agent.run.account.state() : null, after, whole, StateDeltaEvent::of);
  }

  /** Sets the state if it is still the one expected. */
  public boolean replaceState(JsonValue expected, JsonValue after) {
    boolean unchanged = agent.run.account.state().equals(expected);
    if (unchanged) {
      state(after);
    }
    return unchanged;
  }

  public void activity(MessageId id, String type, JsonObject content) {
    ActivitySnapshotEvent whole =
        agent.run.requireShallow(ActivitySnapshotEvent.of(id, type, content));
    KnownIds ids = agent.run.account.ids();
    KnownMessage held = ids.message(id.value());
    boolean goesOn =
        type.equals(agent.run.activityTypesSent.get(id))
            && Objects.equals(requireNonNull(held.identity()).tag(), agent.id);
    sendChange(
        goesOn ? ids.activityContent(held) : null,
        content,
        whole,
        patch -> ActivityDeltaEvent.of(id, type, patch));
  }

  /** Sends the difference from what the client is sure to have, or else the whole value. */
  private void sendChange(
      @Nullable JsonValue before,
      JsonValue after,
      AttributableEvent<?> whole,
      Function<JsonPatch, AttributableEvent<?>> delta) {
    JsonPatch patch = before == null ? null : JsonPatch.diff(before, after);
    if (patch == null
        || !patch.operations().stream().allMatch(Output::appliesEverywhere)
        || !agent.run.isShallow(delta.apply(patch))) {
      agent.emit(whole);
    } else if (!patch.operations().isEmpty()) {
      agent.emit(delta.apply(patch));
    }
  }

  // The reference client refuses paths that could reach a JavaScript prototype.
  private static boolean appliesEverywhere(JsonPatchOperation operation) {
    return Unbinder.toJson(operation).find("/path").orElse(null) instanceof JsonString path
        && !path.value().isEmpty()
        && !path.value().contains("/__proto__")
        && !path.value().contains("/constructor/prototype");
  }

  /** Sends an event that the producer built. */
  public void send(Event event) {
    if (event instanceof MessagesSnapshotEvent && agent.parent == null) {
      agent.run.emit(event);
      reply = null;
    } else if (event instanceof AttributableEvent<?> attributable && !isWritersOwn(event)) {
      requireOwnItem(event);
      agent.emit(attributable);
      forgetIfClosed(event);
    } else {
      throw new IllegalArgumentException(
          event.type().value()
              + " cannot be sent from here: the writer makes the events of runs and subagents,"
              + " takes no chunks, and leaves messages snapshots to the run's own agent");
    }
  }

  private void requireOwnItem(Event event) {
    Move move = Move.of(event);
    Item item =
        move == null || move.action() != Move.Action.CLOSE
            ? null
            : agent.run.account.items().unclosed(move.kind(), move.id(), agent.id);
    if (item != null && !Objects.equals(item.opening().tag(), agent.id)) {
      throw new IllegalStateException(
          event.type().value() + " must come from the writer that opened the item");
    }
  }

  private void forgetIfClosed(Event event) {
    if (event instanceof TextMessageEndEvent end && end.messageId().equals(openText)) {
      openText = null;
    } else if (event instanceof ReasoningMessageEndEvent end
        && end.messageId().equals(openReasoning)) {
      endMessage();
    }
  }

  private static boolean isWritersOwn(Event event) {
    return event instanceof SubagentStartedEvent
        || event instanceof SubagentFinishedEvent
        || event instanceof SubagentErrorEvent
        || event instanceof TextMessageChunkEvent
        || event instanceof ToolCallChunkEvent
        || event instanceof ReasoningMessageChunkEvent;
  }

  private ToolCallId callId(@Nullable String modelId) {
    if (modelId == null || modelId.isEmpty()) {
      return agent.run.newToolCallId();
    }
    ToolCallId wanted = ToolCallId.of(modelId);
    ToolCallId earlier = renamedCalls.get(wanted);
    if (earlier != null && agent.run.account.ids().isPending(earlier)) {
      throw new IllegalArgumentException(
          "tool call " + Text.quote(modelId) + " was made already and has no result yet");
    }
    ToolCallId id = agent.run.hasCall(wanted) ? agent.run.newToolCallId() : wanted;
    renamedCalls.put(wanted, id);
    return id;
  }
}
