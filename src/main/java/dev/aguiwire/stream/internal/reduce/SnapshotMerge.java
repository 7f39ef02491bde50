package dev.aguiwire.stream.internal.reduce;

import static dev.aguiwire.stream.internal.reduce.MessageSequence.ACTIVITY;
import static dev.aguiwire.stream.internal.reduce.MessageSequence.ANY;
import static dev.aguiwire.stream.internal.reduce.MessageSequence.REASONING;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one snapshot does to the held messages. It visits none of the activities and reasoning
 * messages that the snapshot spares, so its cost does not grow with their number.
 */
final class SnapshotMerge {
  private final List<Message> snapshot;
  private final Map<MessageId, Message> copies = new HashMap<>();
  private final MessageSequence sequence;
  private final Map<String, HeldMessage> byId;
  private final int spared;

  /** Spared messages that shared an id with one that is removed. */
  private final List<HeldMessage> namesakes = new ArrayList<>();

  private SnapshotMerge(
      List<Message> snapshot, MessageSequence sequence, Map<String, HeldMessage> byId) {
    this.snapshot = snapshot;
    this.sequence = sequence;
    this.byId = byId;
    snapshot.forEach(message -> copies.put(message.id(), message));
    Predicate<Role> spares = Messages.sparedBy(snapshot);
    spared =
        (spares.test(Role.ACTIVITY) ? ACTIVITY : 0) | (spares.test(Role.REASONING) ? REASONING : 0);
  }

  /**
   * Changes the sequence, and takes all that it touches out of the index of ids.
   *
   * @return the messages to index again; those that can hold or answer a call are in order
   */
  static List<HeldMessage> apply(
      List<Message> snapshot, MessageSequence sequence, Map<String, HeldMessage> byId) {
    SnapshotMerge merge = new SnapshotMerge(snapshot, sequence, byId);
    merge.swap(merge.release());
    merge.moveResults();
    merge.namesakes.addAll(sequence.all(ANY & ~merge.spared));
    return merge.namesakes;
  }

  /** Returns the messages that the snapshot swaps or removes. */
  private List<HeldMessage> release() {
    List<HeldMessage> affected = sequence.all(ANY & ~spared);
    List<HeldMessage> sparedButNamed = new ArrayList<>();
    copies.keySet().forEach(id -> release(id, sparedButNamed));
    for (HeldMessage held : affected) {
      if (!(held.outline() instanceof UnknownMessage)) {
        release(held.outline().id(), namesakes);
      }
    }
    affected.addAll(sparedButNamed);
    return affected;
  }

  private void release(MessageId id, List<HeldMessage> ofSparedKinds) {
    HeldMessage held = byId.remove(id.value());
    while (held != null) {
      if ((MessageSequence.kindOf(held.outline()) & spared) != 0) {
        ofSparedKinds.add(held);
      }
      HeldMessage next = held.sameId;
      held.sameId = null;
      held = next;
    }
  }

  /** Swaps messages for the snapshot's copies where they stand, and appends the new ones. */
  private void swap(List<HeldMessage> affected) {
    Set<MessageId> placed = new HashSet<>();
    for (HeldMessage held : affected) {
      Message copy =
          held.outline() instanceof UnknownMessage ? null : copies.get(held.outline().id());
      if (copy == null) {
        sequence.remove(held);
      } else {
        held.reset(copy);
        sequence.changed(held);
        placed.add(copy.id());
      }
    }
    for (Message message : snapshot) {
      if (!placed.contains(message.id())) {
        sequence.insertBefore(null, new HeldMessage(message));
      }
    }
  }

  private void moveResults() {
    // Of a run of spared messages, only the first reasoning bears on where a result lands.
    List<HeldMessage> landmarks = new ArrayList<>();
    int unspared = ANY & ~spared;
    HeldMessage held = sequence.next(null, unspared);
    while (held != null) {
      landmarks.add(held);
      boolean isReasoning = MessageSequence.kindOf(held.outline()) == REASONING;
      held = sequence.next(held, isReasoning ? unspared : unspared | REASONING);
    }
    Set<HeldMessage> moved = new HashSet<>();
    List<HeldMessage> ordered =
        MessageOrder.resultsBesideCalls(landmarks, HeldMessage::outline, moved::add);
    HeldMessage next = null;
    for (int i = ordered.size() - 1; i >= 0; i--) {
      HeldMessage result = ordered.get(i);
      if (moved.contains(result)) {
        sequence.remove(result);
        sequence.insertBefore(next, result);
      }
      next = result;
    }
  }
}
