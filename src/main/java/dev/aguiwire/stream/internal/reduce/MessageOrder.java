package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** Where tool messages stand after a snapshot, and in a request. It takes linear time. */
public final class MessageOrder {
  private MessageOrder() {}

  /**
   * Moves tool messages next to the calls they answer, which is where model providers need them.
   */
  public static List<Message> resultsBesideCalls(List<Message> messages) {
    return resultsBesideCalls(messages, message -> message, moved -> {});
  }

  /** Does the same for things that each stand for a message, and names those that it moves. */
  static <T> List<T> resultsBesideCalls(
      List<T> items, Function<T, Message> messageOf, Consumer<T> moved) {
    int[] destinations = destinations(items.stream().map(messageOf).toList());
    Map<Integer, List<T>> arrivals = new HashMap<>();
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        arrivals.computeIfAbsent(destinations[i], holder -> new ArrayList<>()).add(items.get(i));
        moved.accept(items.get(i));
      }
    }
    List<T> ordered = new ArrayList<>(items.size());
    List<T> due = List.of();
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        continue;
      }
      if (separates(messageOf.apply(items.get(i)))) {
        land(due, ordered, messageOf);
        due = arrivals.getOrDefault(i, List.of());
      }
      ordered.add(items.get(i));
    }
    land(due, ordered, messageOf);
    return ordered;
  }

  /** Adds results at the end, but ahead of any reasoning that follows the last tool message. */
  private static <T> void land(List<T> results, List<T> ordered, Function<T, Message> messageOf) {
    int at = ordered.size();
    for (int i = at - 1; i >= 0 && !results.isEmpty(); i--) {
      Message message = messageOf.apply(ordered.get(i));
      if (message instanceof ReasoningMessage) {
        at = i;
      } else if (!(message instanceof ActivityMessage)) {
        break;
      }
    }
    ordered.addAll(at, results);
  }

  /** The positions that concern one call id. */
  private static final class Pairing {
    final Deque<Integer> unansweredHolders = new ArrayDeque<>(1);
    final Deque<Integer> strays = new ArrayDeque<>(1);
    int holders;
    int aheadOfEveryHolder = -1;

    void result(int index, int anchor) {
      if (holders == 0) {
        aheadOfEveryHolder = aheadOfEveryHolder < 0 ? index : aheadOfEveryHolder;
      } else if (Objects.equals(unansweredHolders.peekLast(), anchor)) {
        unansweredHolders.removeLast();
      } else {
        strays.add(index);
      }
    }

    void settle(int[] destinations) {
      if (aheadOfEveryHolder >= 0
          && holders == 1
          && strays.isEmpty()
          && !unansweredHolders.isEmpty()) {
        destinations[aheadOfEveryHolder] = unansweredHolders.getLast();
      }
      while (!strays.isEmpty() && !unansweredHolders.isEmpty()) {
        int holder = unansweredHolders.removeLast();
        if (holder < strays.getLast()) {
          destinations[strays.removeLast()] = holder;
        }
      }
    }
  }

  /** For each message, the position of the holder that it has to move to, or -1. */
  private static int[] destinations(List<Message> messages) {
    Map<ToolCallId, Pairing> pairings = new HashMap<>();
    int anchor = -1;
    for (int i = 0; i < messages.size(); i++) {
      Message message = messages.get(i);
      if (message instanceof ToolMessage result) {
        pairings.computeIfAbsent(result.toolCallId(), id -> new Pairing()).result(i, anchor);
      } else if (separates(message)) {
        anchor = i;
        for (ToolCall call : Messages.callsOf(message)) {
          Pairing pairing = pairings.computeIfAbsent(call.id(), id -> new Pairing());
          pairing.holders++;
          pairing.unansweredHolders.add(i);
        }
      }
    }
    int[] destinations = new int[messages.size()];
    Arrays.fill(destinations, -1);
    pairings.values().forEach(pairing -> pairing.settle(destinations));
    return destinations;
  }

  /** Whether the message may not stand between a call and its result. */
  public static boolean separates(Message message) {
    return !(message instanceof ToolMessage
        || message instanceof ActivityMessage
        || message instanceof ReasoningMessage);
  }
}
