package dev.aguiwire.stream.internal.account;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A call without a result, in a list of messages such as a request or a snapshot. Some models use
 * one id in every turn, so a result answers the latest call before it with its id.
 *
 * @param message the position of the message that holds the call
 * @param index the call's position in that message
 */
public record UnansweredCall(int message, int index, ToolCall call) {
  /** Finds them all, in order, among them those whose id a later call has taken. */
  public static List<UnansweredCall> all(List<Message> messages) {
    List<UnansweredCall> found = new ArrayList<>();
    found.addAll(waiting(messages, found::add).values());
    found.sort(
        Comparator.comparingInt(UnansweredCall::message).thenComparingInt(UnansweredCall::index));
    return found;
  }

  /** Finds those that a result could still answer, by id and in order. */
  public static Map<ToolCallId, UnansweredCall> waiting(List<Message> messages) {
    return waiting(messages, overtaken -> {});
  }

  private static Map<ToolCallId, UnansweredCall> waiting(
      List<Message> messages, Consumer<UnansweredCall> overtaken) {
    Map<ToolCallId, UnansweredCall> waiting = new LinkedHashMap<>();
    Set<ToolCallId> made = new HashSet<>();
    // A result ahead of its call is moved next to it, if there is only the one.
    Set<ToolCallId> answeredAhead = new HashSet<>();
    int position = 0;
    for (Message message : messages) {
      int index = 0;
      for (ToolCall call : Messages.callsOf(message)) {
        if (!made.add(call.id())) {
          answeredAhead.remove(call.id());
        }
        UnansweredCall earlier = waiting.remove(call.id());
        if (earlier != null && earlier.message < position) {
          overtaken.accept(earlier);
        }
        waiting.put(call.id(), new UnansweredCall(position, index++, call));
      }
      if (message instanceof ToolMessage result) {
        waiting.remove(result.toolCallId());
        if (!made.contains(result.toolCallId())) {
          answeredAhead.add(result.toolCallId());
        }
      }
      position++;
    }
    answeredAhead.forEach(waiting::remove);
    return waiting;
  }
}
