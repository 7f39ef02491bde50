package dev.aguiwire.run;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEndEvent;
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
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.StepName;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one agent says into events. Every method runs under the run's lock, and checks its
 * arguments before its first event.
 */
final class Output {
  private final Unit unit;

  /** The ids that were sent in place of a model's own, where those were taken. */
  private final Map<ToolCallId, ToolCallId> renamedCalls = new HashMap<>();

  private @Nullable MessageId openText;
  private @Nullable MessageId openReasoning;

  /** The assistant message of the model's current reply, which holds all its calls. */
  private @Nullable MessageId reply;

  private int round;

  Output(Unit unit) {
    this.unit = unit;
  }

  void text(String delta) {
    if (!delta.isEmpty()) {
      if (openText == null) {
        openText = startMessage(TextMessageRole.ASSISTANT);
      }
      unit.emit(TextMessageContentEvent.of(openText, delta));
    }
  }

  void reasoning(String delta) {
    if (!delta.isEmpty()) {
      if (openReasoning == null) {
        openReasoning = startReasoning();
      }
      unit.emit(ReasoningMessageContentEvent.of(openReasoning, delta));
    }
  }

  /** Ends the message that {@link #text} or {@link #reasoning} opened. */
  void endMessage() {
    if (openText != null) {
      unit.closeIfOpen(TextMessageEndEvent.of(openText));
      openText = null;
    }
    if (openReasoning != null) {
      endReasoning(openReasoning);
      openReasoning = null;
    }
  }

  MessageId startMessage(TextMessageRole role) {
    endMessage();
    MessageId id = unit.run.newMessageId();
    unit.emit(TextMessageStartEvent.of(id).withRole(role));
    reply = role.equals(TextMessageRole.ASSISTANT) ? id : null;
    return id;
  }

  MessageId startReasoning() {
    endMessage();
    MessageId id = unit.run.newMessageId();
    unit.emit(ReasoningStartEvent.of(id));
    unit.emit(ReasoningMessageStartEvent.of(id));
    return id;
  }

  void endReasoning(MessageId id) {
    unit.closeIfOpen(ReasoningMessageEndEvent.of(id));
    unit.closeIfOpen(ReasoningEndEvent.of(id));
  }

  ToolCallId startCall(@Nullable String modelId, String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a tool call needs the tool's name");
    }
    ToolCallId id = callId(modelId);
    endMessage();
    MessageId holder = reply == null ? unit.run.newMessageId() : reply;
    unit.emit(ToolCallStartEvent.of(id, name).withParentMessageId(holder));
    reply = holder;
    return id;
  }

  /** Returns the id under which a model's call was sent. */
  ToolCallId sentId(ToolCallId modelId) {
    return renamedCalls.getOrDefault(modelId, modelId);
  }

  void toolResult(ToolCallId call, MessageContent content) {
    unit.run.ledger.requireAnswerable(call);
    endMessage();
    unit.closeIfOpen(ToolCallEndEvent.of(call));
    unit.emit(ToolCallResultEvent.of(unit.run.newMessageId(), call, content).withRole(Role.TOOL));
    reply = null;
  }

  /** Answers the server calls among these, or the client would be asked for their results. */
  void abandon(Collection<ToolCallId> calls) {
    for (ToolCallId call : calls) {
      if (unit.run.ledger.isAnswerable(call)) {
        toolResult(call, MessageContent.of(History.ABANDONED));
      }
    }
  }

  void startStep(StepName name) {
    StepStartedEvent started = StepStartedEvent.of(name).withSubagentRunId(unit.id);
    unit.run.verify(started);
    endMessage();
    unit.emit(started);
  }

  Unit startSubagent(
      String name,
      @Nullable String description,
      @Nullable ToolCallId call,
      @Nullable SubagentRunId continued) {
    ToolCallId sent = call == null ? null : sentId(call);
    if (sent != null) {
      unit.run.ledger.requireCall(sent);
    }
    // The unit fills in the id.
    return unit.openChild(
        SubagentStartedEvent.of("", name).withDescription(description).withParentToolCallId(sent),
        continued);
  }

  int nextRound() {
    endMessage();
    reply = null;
    round++;
    reportRound(round);
    return round;
  }

  void reportRound(int number) {
    unit.run.outbox.add(sink -> sink.roundStarted(unit.id, number));
  }

  void reportWait(@Nullable String subject) {
    unit.run.outbox.add(sink -> sink.waitingOn(unit.id, subject));
  }

  void state(JsonValue after) {
    Ledger ledger = unit.run.ledger;
    JsonPatch patch = ledger.stateSent() ? Patches.between(ledger.state(), after) : null;
    if (patch == null) {
      unit.emit(StateSnapshotEvent.of(after));
    } else if (!patch.operations().isEmpty()) {
      unit.emit(StateDeltaEvent.of(patch));
    }
  }

  /** Sets the state if it is still the one expected. */
  boolean replaceState(JsonValue expected, JsonValue after) {
    boolean unchanged = unit.run.ledger.state().equals(expected);
    if (unchanged) {
      state(after);
    }
    return unchanged;
  }

  void activity(MessageId id, String type, JsonObject content) {
    Ledger.Activity before = unit.run.ledger.activity(id);
    JsonPatch patch =
        before != null && before.type().equals(type) && Objects.equals(before.owner(), unit.id)
            ? Patches.between(before.content(), content)
            : null;
    if (patch == null) {
      unit.emit(ActivitySnapshotEvent.of(id, type, content));
    } else if (!patch.operations().isEmpty()) {
      unit.emit(ActivityDeltaEvent.of(id, type, patch));
    }
  }

  /** Sends an event that the producer built. */
  void send(Event event) {
    if (event instanceof MessagesSnapshotEvent && unit.parent == null) {
      if (!unit.isIdle()) {
        throw new IllegalStateException(
            "a messages snapshot must wait until nothing is open; endMessage() ends running text");
      }
      unit.run.emit(event);
      reply = null;
    } else if (event instanceof AttributableEvent<?> attributable && !isWritersOwn(event)) {
      unit.emit(attributable);
      forgetIfClosed(event);
    } else {
      throw new IllegalArgumentException(
          event.type().value()
              + " cannot be sent from here: the writer makes the events of runs and subagents,"
              + " takes no chunks, and leaves messages snapshots to the run's own agent");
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
      return unit.run.newToolCallId();
    }
    ToolCallId wanted = ToolCallId.of(modelId);
    ToolCallId earlier = renamedCalls.get(wanted);
    if (earlier != null && unit.run.ledger.isPending(earlier)) {
      throw new IllegalArgumentException(
          "tool call " + Text.quote(modelId) + " was made already and has no result yet");
    }
    ToolCallId id = unit.run.ledger.hasCall(wanted) ? unit.run.newToolCallId() : wanted;
    renamedCalls.put(wanted, id);
    return id;
  }
}
