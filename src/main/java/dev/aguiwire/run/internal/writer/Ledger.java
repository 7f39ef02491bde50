package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the client holds: the request's messages, calls and state, and this run's additions.
 *
 * <p>It refuses what the verifier lets pass because no consumer fails on it: a reused id, an answer
 * to a front-end tool, a patch that does not apply.
 */
public final class Ledger {

  /** A message. Only one that this run streamed may be streamed to again. */
  private record Held(
      Role role, @Nullable String name, @Nullable SubagentRunId owner, boolean streamed) {}

  /** An activity as this run last sent it. */
  record Activity(String type, JsonObject content, @Nullable SubagentRunId owner) {}

  private final Set<String> frontendTools = new HashSet<>();
  private final Map<MessageId, Held> messages = new HashMap<>();
  private final Set<MessageId> removed = new HashSet<>();
  private final Map<MessageId, Activity> activities = new HashMap<>();
  private final Map<ToolCallId, String> callNames = new HashMap<>();
  private final Map<ToolCallId, MessageId> callHolders = new HashMap<>();
  private final Map<ToolCallId, ToolCallStartEvent> started = new LinkedHashMap<>();
  private final Set<ToolCallId> answered = new HashSet<>();
  private final Set<ToolCallId> answeredHere = new HashSet<>();
  private JsonValue state;
  private boolean stateSent;

  Ledger(RunAgentInput input) {
    requireNonNullElse(input.tools(), List.<Tool>of()).forEach(t -> frontendTools.add(t.name()));
    input.messages().forEach(this::hold);
    state = requireNonNullElse(input.state(), JsonObject.EMPTY);
  }

  public boolean isFrontendTool(String name) {
    return frontendTools.contains(name);
  }

  boolean isFrontendCall(ToolCallId id) {
    return frontendTools.contains(callNames.get(id));
  }

  boolean hasMessage(MessageId id) {
    return messages.containsKey(id);
  }

  public boolean hasCall(ToolCallId id) {
    return callNames.containsKey(id) || answered.contains(id);
  }

  /** Tells whether this run made the call and has not answered it. */
  boolean isPending(ToolCallId id) {
    return started.containsKey(id) && !answeredHere.contains(id);
  }

  List<ToolCallId> pendingCalls() {
    return started.keySet().stream().filter(this::isPending).toList();
  }

  public boolean isAnswerable(ToolCallId id) {
    return callNames.containsKey(id) && !answered.contains(id) && !isFrontendCall(id);
  }

  public @Nullable Activity activity(MessageId id) {
    return activities.get(id);
  }

  public JsonValue state() {
    return state;
  }

  /** Tells whether the client is sure to have {@link #state}, because this run has sent it. */
  boolean stateSent() {
    return stateSent;
  }

  /** Returns the change that an event makes, having changed nothing, or throws to refuse it. */
  Runnable admit(Event event) {
    SubagentRunId owner = event.subagentRunId();
    if (event instanceof TextMessageStartEvent e) {
      Role role = Role.of(requireNonNullElse(e.role(), TextMessageRole.ASSISTANT).value());
      return admitMessage(e.messageId(), new Held(role, e.name(), owner, true));
    } else if (event instanceof ReasoningMessageStartEvent e) {
      return admitMessage(e.messageId(), new Held(Role.REASONING, null, owner, true));
    } else if (event instanceof ToolCallStartEvent e) {
      return admitCall(e);
    } else if (event instanceof ToolCallResultEvent e) {
      return admitResult(e);
    } else if (event instanceof StateSnapshotEvent e) {
      return () -> {
        state = e.snapshot();
        stateSent = true;
      };
    } else if (event instanceof StateDeltaEvent e) {
      JsonValue patched = Patches.apply(e.delta(), state);
      return () -> state = patched;
    } else if (event instanceof ActivitySnapshotEvent e) {
      return admitActivity(e);
    } else if (event instanceof ActivityDeltaEvent e) {
      return admitActivityDelta(e);
    } else if (event instanceof MessagesSnapshotEvent e) {
      return admitSnapshot(e.messages());
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      requireTarget(e);
    }
    return Ledger::unchanged;
  }

  /** Returns the name of the tool that a known call is to. */
  String requireCall(ToolCallId id) {
    String name = callNames.get(id);
    if (name == null) {
      throw refusal("there is no tool call %s in this run or its input", id.value());
    }
    return name;
  }

  public void requireAnswerable(ToolCallId id) {
    String name = requireCall(id);
    if (frontendTools.contains(name)) {
      throw refusal(
          "%s is a front-end tool, which the client answers in its next request; finish the run"
              + " with the call pending",
          name);
    }
    if (answered.contains(id)) {
      throw refusal("tool call %s has a result already", id.value());
    }
  }

  private Runnable admitMessage(MessageId id, Held message) {
    Held held = messages.get(id);
    if (held != null && (!held.equals(message) || removed.contains(id))) {
      throw idInUse(id);
    }
    return () -> messages.put(id, message);
  }

  private Runnable admitCall(ToolCallStartEvent call) {
    ToolCallId id = call.toolCallId();
    ToolCallStartEvent first = started.get(id);
    if (first != null && first.equals(call.withBase(first.base()))) {
      return Ledger::unchanged;
    }
    if (hasCall(id)) {
      throw refusal("tool call id %s is in use in this thread", id.value());
    }
    // With no parent, the client makes a message under the call's own id.
    MessageId parent = call.parentMessageId();
    MessageId holder =
        parent == null || parent.value().isEmpty() ? MessageId.of(id.value()) : parent;
    Held held = messages.get(holder);
    if (held != null && !holder.equals(parent)) {
      throw idInUse(holder);
    }
    if (held != null
        && !(held.role().equals(Role.ASSISTANT)
            && Objects.equals(held.owner(), call.subagentRunId()))) {
      throw refusal("message %s is not an assistant message of this agent", holder.value());
    }
    return () -> {
      messages.putIfAbsent(holder, new Held(Role.ASSISTANT, null, call.subagentRunId(), true));
      callNames.put(id, call.toolCallName());
      callHolders.put(id, holder);
      started.put(id, call);
    };
  }

  private Runnable admitResult(ToolCallResultEvent result) {
    requireAnswerable(result.toolCallId());
    if (hasMessage(result.messageId())) {
      throw idInUse(result.messageId());
    }
    return () -> {
      messages.put(result.messageId(), new Held(Role.TOOL, null, result.subagentRunId(), false));
      answered.add(result.toolCallId());
      answeredHere.add(result.toolCallId());
    };
  }

  private Runnable admitActivity(ActivitySnapshotEvent snapshot) {
    MessageId id = snapshot.messageId();
    Held activity = new Held(Role.ACTIVITY, null, snapshot.subagentRunId(), false);
    Held held = messages.get(id);
    if (held != null && !held.equals(activity)) {
      throw idInUse(id);
    }
    return () -> {
      messages.put(id, activity);
      // The client may hold one from an earlier run, which the request does not show.
      if (!Objects.equals(snapshot.replace(), false)) {
        activities.put(
            id, new Activity(snapshot.activityType(), snapshot.content(), activity.owner()));
      }
    };
  }

  private Runnable admitActivityDelta(ActivityDeltaEvent delta) {
    MessageId id = delta.messageId();
    Activity before = activities.get(id);
    if (before == null) {
      throw refusal("this run has sent no snapshot that replaces activity %s", id.value());
    }
    if (!(Patches.apply(delta.patch(), before.content()) instanceof JsonObject content)) {
      throw refusal("the content of activity %s must remain an object", id.value());
    }
    return () -> activities.put(id, new Activity(delta.activityType(), content, before.owner()));
  }

  private Runnable admitSnapshot(List<Message> snapshot) {
    Set<MessageId> ids = new HashSet<>();
    for (Message message : snapshot) {
      Held held = messages.get(message.id());
      if (!ids.add(message.id()) || (held != null && !held.role().equals(message.role()))) {
        throw idInUse(message.id());
      }
    }
    return () -> {
      removed.addAll(messages.keySet());
      removed.removeAll(ids);
      activities.clear();
      snapshot.forEach(this::hold);
    };
  }

  private void requireTarget(ReasoningEncryptedValueEvent value) {
    MessageId target =
        value.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL)
            ? callHolders.get(ToolCallId.of(value.entityId()))
            : MessageId.of(value.entityId());
    Held held = messages.get(target);
    if (held == null || held.role().equals(Role.ACTIVITY) || removed.contains(target)) {
      throw refusal("no message or call %s can take an encrypted value", value.entityId());
    }
  }

  private void hold(Message message) {
    if (message instanceof UnknownMessage) {
      return;
    }
    messages.put(message.id(), new Held(message.role(), null, message.subagentRunId(), false));
    if (message instanceof ToolMessage result) {
      answered.add(result.toolCallId());
    }
    for (ToolCall call : ModelHistory.calls(message)) {
      callNames.put(call.id(), call.function().name());
      callHolders.put(call.id(), message.id());
      // A model that numbers its calls anew in each turn may have used the id before.
      answered.remove(call.id());
    }
  }

  private static void unchanged() {}

  private static IllegalArgumentException idInUse(MessageId id) {
    return refusal("message id %s belongs to another message of this thread", id.value());
  }

  private static IllegalArgumentException refusal(String format, String quoted) {
    return new IllegalArgumentException(String.format(format, Text.quote(quoted)));
  }
}
