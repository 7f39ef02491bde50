package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A history for checking: which ids exist and in what role, and no text. Activities are kept whole,
 * since later patches are judged against them.
 */
final class Outline implements History {
  /** The roles that no snapshot spares. The other two have tables that one keeps or drops whole. */
  private IdTable<Role> roles = new IdTable<>();

  /** False for an id that has since gone to another message. */
  private IdTable<Boolean> reasoning = new IdTable<>();

  private IdTable<Boolean> calls = new IdTable<>();
  private Map<String, ActivityMessage> activities = new HashMap<>();

  @Override
  public @Nullable Role role(MessageId id) {
    if (activities.containsKey(id.value())) {
      return Role.ACTIVITY;
    }
    return Boolean.TRUE.equals(reasoning.get(id.value())) ? Role.REASONING : roles.get(id.value());
  }

  @Override
  public @Nullable ActivityMessage activity(MessageId id) {
    return activities.get(id.value());
  }

  @Override
  public boolean hasCall(ToolCallId id) {
    return calls.get(id.value()) != null;
  }

  @Override
  public void append(Message message) {
    if (role(message.id()) == null) {
      add(message);
    }
    for (ToolCall call : Messages.callsOf(message)) {
      calls.put(call.id().value(), true);
    }
  }

  @Override
  public boolean appendText(MessageId id, String delta) {
    Role role = role(id);
    return role != null && !role.equals(Role.ACTIVITY);
  }

  @Override
  public void amend(MessageId id, UnaryOperator<Message> change) {
    // No later event is judged by what an amendment changes.
  }

  @Override
  public void replace(ActivityMessage activity) {
    forget(activity.id().value());
    activities.put(activity.id().value(), activity);
  }

  @Override
  public void addCall(MessageId parent, ToolCall call) {
    calls.put(call.id().value(), true);
  }

  @Override
  public boolean appendArguments(ToolCallId id, String delta) {
    return hasCall(id);
  }

  @Override
  public void amendCall(ToolCallId id, UnaryOperator<ToolCall> change) {
    // As for amend.
  }

  @Override
  public void addResult(ToolMessage result) {
    append(result);
  }

  @Override
  public void adopt(List<Message> snapshot) {
    Predicate<Role> spared = MessageOrder.sparedBy(snapshot);
    roles = new IdTable<>();
    calls = new IdTable<>();
    reasoning = spared.test(Role.REASONING) ? reasoning : new IdTable<>();
    activities = spared.test(Role.ACTIVITY) ? activities : new HashMap<>();
    snapshot.forEach(message -> forget(message.id().value()));
    snapshot.forEach(this::append);
  }

  @Override
  public List<Message> messages() {
    throw new IllegalStateException("messages are kept only with EngineOptions.withText(true)");
  }

  private void add(Message message) {
    String id = message.id().value();
    if (message instanceof ActivityMessage activity) {
      activities.put(id, activity);
    } else if (message instanceof ReasoningMessage) {
      reasoning.put(id, true);
    } else {
      roles.put(id, message.role());
    }
  }

  private void forget(String id) {
    activities.remove(id);
    if (reasoning.get(id) != null) {
      reasoning.put(id, false);
    }
  }
}
