package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Where messages stand after a snapshot, and in a request. Both take linear time. */
public final class MessageOrder {
  private MessageOrder() {}

  /** Swaps held messages for the snapshot's copies where they stand, and appends the new ones. */
  public static List<Message> merge(List<Message> held, List<Message> snapshot) {
    Map<MessageId, Message> copies = new HashMap<>();
    snapshot.forEach(message -> copies.put(message.id(), message));
    Predicate<Role> spared = Messages.sparedBy(snapshot);
    Set<MessageId> placed = new HashSet<>();
    List<Message> merged = new ArrayList<>();
    for (Message message : held) {
      Message copy = message instanceof UnknownMessage ? null : copies.get(message.id());
      if (copy != null) {
        merged.add(copy);
        placed.add(copy.id());
      } else if (spared.test(message.role())) {
        merged.add(message);
      }
    }
    snapshot.stream().filter(message -> !placed.contains(message.id())).forEach(merged::add);
    return merged;
  }

  /**
   * Moves tool messages next to the calls they answer, which is where model providers need them.
   */
  public static List<Message> resultsBesideCalls(List<Message> messages) {
    int[] destinations = destinations(messages);
    Map<Integer, List<Message>> arrivals = new HashMap<>();
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        arrivals.computeIfAbsent(destinations[i], holder -> new ArrayList<>()).add(messages.get(i));
      }
    }
    List<Message> ordered = new ArrayList<>(messages.size());
    List<Message> due = List.of();
    for (int i = 0; i < destinations.length; i++) {
      if (destinations[i] >= 0) {
        continue;
      }
      if (separates(messages.get(i))) {
        land(due, ordered);
        due = arrivals.getOrDefault(i, List.of());
      }
      ordered.add(messages.get(i));
    }
    land(due, ordered);
    return ordered;
  }

  /** Adds results at the end, but ahead of any reasoning that follows the last tool message. */
  private static void land(List<Message> results, List<Message> ordered) {
    int at = ordered.size();
    for (int i = at - 1; i >= 0 && !results.isEmpty(); i--) {
      if (ordered.get(i) instanceof ReasoningMessage) {
        at = i;
      } else if (!(ordered.get(i) instanceof ActivityMessage)) {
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
