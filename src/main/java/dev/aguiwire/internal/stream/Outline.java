package dev.aguiwire.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A history for checking: which ids exist and in what role, and no text. Activities are kept whole,
 * since later patches are judged against them.
 */
final class Outline implements History {
  private Map<String, Role> roles = new HashMap<>();
  private Set<String> calls = new HashSet<>();
  private Map<String, ActivityMessage> activities = new HashMap<>();

  @Override
  public @Nullable Role role(MessageId id) {
    return roles.get(id.value());
  }

  @Override
  public @Nullable ActivityMessage activity(MessageId id) {
    return activities.get(id.value());
  }

  @Override
  public boolean hasCall(ToolCallId id) {
    return calls.contains(id.value());
  }

  @Override
  public void append(Message message) {
    if (roles.putIfAbsent(message.id().value(), message.role()) == null
        && message instanceof ActivityMessage activity) {
      activities.put(activity.id().value(), activity);
    }
    for (ToolCall call : Messages.callsOf(message)) {
      calls.add(call.id().value());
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
    roles.put(activity.id().value(), Role.ACTIVITY);
    activities.put(activity.id().value(), activity);
  }

  @Override
  public void addCall(MessageId parent, ToolCall call) {
    calls.add(call.id().value());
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
    Map<String, Role> heldRoles = roles;
    Map<String, ActivityMessage> heldActivities = activities;
    roles = new HashMap<>();
    calls = new HashSet<>();
    activities = new HashMap<>();
    snapshot.forEach(this::append);
    heldRoles.forEach(
        (id, role) -> {
          if (spared.test(role)
              && roles.putIfAbsent(id, role) == null
              && role.equals(Role.ACTIVITY)) {
            activities.put(id, requireNonNull(heldActivities.get(id)));
          }
        });
  }

  @Override
  public List<Message> messages() {
    throw new IllegalStateException("messages are kept only with EngineOptions.withText(true)");
  }
}
