package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * The order of held messages, with insertion and position in logarithmic time.
 *
 * <p>A message is only ever inserted at the end of a <em>group</em>: a message with the tool and
 * activity messages that directly follow it. So a message's group and its offset there never
 * change, and its position is found from a Fenwick tree over the groups' numbers of followers.
 */
final class MessageSequence {
  private final List<HeldMessage> heads = new ArrayList<>();

  /** The groups whose head has not since been replaced by an activity. */
  private final BitSet separators = new BitSet();

  /** One-based, with a capacity that is a power of two. */
  private int[] followerTree = new int[17];

  void append(HeldMessage held) {
    Message message = held.outline();
    if (!heads.isEmpty()
        && (message instanceof ToolMessage || message instanceof ActivityMessage)) {
      follow(heads.size() - 1, held);
      return;
    }
    int capacity = followerTree.length - 1;
    if (heads.size() == capacity) {
      followerTree = Arrays.copyOf(followerTree, 2 * capacity + 1);
      followerTree[2 * capacity] = followerTree[capacity];
    }
    held.group = heads.size();
    separators.set(held.group);
    heads.add(held);
  }

  /** Inserts after the holder, passing over the tool and activity messages that follow it. */
  void insertAfter(HeldMessage holder, HeldMessage result) {
    int next = separators.nextSetBit(holder.group + 1);
    follow((next < 0 ? heads.size() : next) - 1, result);
  }

  void becameActivity(HeldMessage held) {
    if (held.offset == 0) {
      separators.clear(held.group);
    }
  }

  int indexOf(HeldMessage held) {
    int index = held.group + held.offset;
    for (int i = held.group; i > 0; i -= i & -i) {
      index += followerTree[i];
    }
    return index;
  }

  void forEach(Consumer<HeldMessage> action) {
    for (HeldMessage head : heads) {
      action.accept(head);
      if (head.followers != null) {
        head.followers.forEach(action);
      }
    }
  }

  private void follow(int group, HeldMessage held) {
    HeldMessage head = heads.get(group);
    if (head.followers == null) {
      head.followers = new ArrayList<>(1);
    }
    head.followers.add(held);
    held.group = group;
    held.offset = head.followers.size();
    for (int i = group + 1; i < followerTree.length; i += i & -i) {
      followerTree[i]++;
    }
  }
}
