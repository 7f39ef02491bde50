package dev.aguiwire.stream.internal.reduce;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The order of held messages, as a treap. Insertion, removal, a message's position and the search
 * for the next of some kinds take logarithmic time.
 */
@SuppressWarnings("ReferenceEquality") // A node is its place.
final class MessageSequence {
  // The kinds of message, as bits of a set.
  static final int ACTIVITY = 1;
  static final int REASONING = 2;
  static final int RESULT = 4;
  static final int OTHER = 8;
  static final int ANY = ACTIVITY | REASONING | RESULT | OTHER;

  /** Where a message stands. */
  static final class Node {
    private final HeldMessage held;
    private final int priority = ThreadLocalRandom.current().nextInt();
    private @Nullable Node parent;
    private @Nullable Node left;
    private @Nullable Node right;
    private int kind;

    // About this node and all below it.
    private int size;
    private int kinds;
    private @Nullable FrozenMessages frozen;

    /** The position, as of the given number of shifts. */
    private int index;

    private long shifts = -1;

    Node(HeldMessage held) {
      this.held = held;
    }
  }

  private @Nullable Node root;

  /** The last node if it is known, since most messages go to the end. */
  private @Nullable Node last;

  /** How often messages have changed their positions. */
  private long shifts;

  static int kindOf(Message message) {
    if (message instanceof ActivityMessage) {
      return ACTIVITY;
    }
    return message instanceof ReasoningMessage
        ? REASONING
        : message instanceof ToolMessage ? RESULT : OTHER;
  }

  /** Inserts a message before another, or at the end if that is null. */
  void insertBefore(@Nullable HeldMessage next, HeldMessage held) {
    Node node = held.node;
    node.kind = kindOf(held.outline());
    measure(node);
    if (next == null) {
      node.index = sizeOf(root);
      node.shifts = shifts;
    } else {
      shifts++;
    }
    Node parent = next != null ? next.node.left : last != null ? last : root;
    last = next == null ? node : last;
    while (parent != null && parent.right != null) {
      parent = parent.right;
    }
    if (parent != null) {
      parent.right = node;
    } else if (next != null) {
      parent = next.node;
      parent.left = node;
    } else {
      root = node;
    }
    node.parent = parent;
    for (Node above = parent; above != null; above = above.parent) {
      above.size++;
      above.kinds |= node.kind;
      above.frozen = null;
    }
    while (node.parent != null && node.parent.priority < node.priority) {
      rotateUp(node);
    }
  }

  void remove(HeldMessage held) {
    Node node = held.node;
    last = null;
    while (node.left != null && node.right != null) {
      rotateUp(node.left.priority > node.right.priority ? node.left : node.right);
    }
    Node parent = node.parent;
    replace(node, node.left != null ? node.left : node.right);
    node.left = null;
    node.right = null;
    measureUpFrom(parent);
    shifts++;
  }

  /** Takes note that a message has changed, maybe in its kind, and returns its position. */
  int changed(HeldMessage held) {
    Node node = held.node;
    int kind = kindOf(held.outline());
    if (kind != node.kind) {
      node.kind = kind;
      measureUpFrom(node);
    }
    for (Node above = node; above != null && above.frozen != null; above = above.parent) {
      above.frozen = null;
    }
    return indexOf(held);
  }

  int indexOf(HeldMessage held) {
    Node node = held.node;
    if (node.shifts != shifts) {
      node.shifts = shifts;
      node.index = sizeOf(node.left);
      for (Node below = node; below.parent != null; below = below.parent) {
        node.index += below == below.parent.right ? below.parent.size - below.size : 0;
      }
    }
    return node.index;
  }

  /** Returns the first message of one of the kinds after the given one, or from the start. */
  @Nullable HeldMessage next(@Nullable HeldMessage after, int kinds) {
    if (after != null && after.node == last) {
      return null;
    }
    Node found = first(after == null ? root : after.node.right, kinds);
    Node below = after == null ? null : after.node;
    for (; found == null && below != null && below.parent != null; below = below.parent) {
      Node above = below.parent;
      if (below == above.left) {
        found = (above.kind & kinds) != 0 ? above : first(above.right, kinds);
      }
    }
    return found == null ? null : found.held;
  }

  /** Returns the messages of the kinds, in order. */
  List<HeldMessage> all(int kinds) {
    List<HeldMessage> all = new ArrayList<>();
    for (HeldMessage held = next(null, kinds); held != null; held = next(held, kinds)) {
      all.add(held);
    }
    return all;
  }

  /** Returns a copy of the messages as they are. */
  List<Message> current() {
    List<Message> messages = new ArrayList<>(sizeOf(root));
    collect(root, messages);
    return messages;
  }

  private static void collect(@Nullable Node top, List<Message> messages) {
    for (Node node = top; node != null; node = node.right) {
      collect(node.left, messages);
      messages.add(node.held.current());
    }
  }

  /**
   * Returns the messages as they are, at a cost that grows with the changes since the last call.
   */
  List<Message> freeze() {
    return root == null ? List.of() : freeze(root);
  }

  private static FrozenMessages freeze(Node node) {
    if (node.frozen == null) {
      node.frozen =
          new FrozenMessages(
              node.left == null ? null : freeze(node.left),
              node.held.current(),
              node.right == null ? null : freeze(node.right));
    }
    return node.frozen;
  }

  private static @Nullable Node first(@Nullable Node top, int kinds) {
    Node node = top;
    while (node != null && (node.kinds & kinds) != 0) {
      if ((kindsOf(node.left) & kinds) != 0) {
        node = node.left;
      } else if ((node.kind & kinds) != 0) {
        return node;
      } else {
        node = node.right;
      }
    }
    return null;
  }

  private void rotateUp(Node node) {
    Node parent = requireNonNull(node.parent);
    replace(parent, node);
    Node inner;
    if (node == parent.left) {
      inner = node.right;
      parent.left = inner;
      node.right = parent;
    } else {
      inner = node.left;
      parent.right = inner;
      node.left = parent;
    }
    if (inner != null) {
      inner.parent = parent;
    }
    parent.parent = node;
    measure(parent);
    measure(node);
  }

  /** Hangs a node where another hung. */
  private void replace(Node old, @Nullable Node fresh) {
    Node parent = old.parent;
    if (parent == null) {
      root = fresh;
    } else if (old == parent.left) {
      parent.left = fresh;
    } else {
      parent.right = fresh;
    }
    if (fresh != null) {
      fresh.parent = parent;
    }
  }

  private static void measureUpFrom(@Nullable Node lowest) {
    for (Node node = lowest; node != null; node = node.parent) {
      measure(node);
    }
  }

  private static void measure(Node node) {
    node.size = 1 + sizeOf(node.left) + sizeOf(node.right);
    node.kinds = node.kind | kindsOf(node.left) | kindsOf(node.right);
    node.frozen = null;
  }

  private static int sizeOf(@Nullable Node node) {
    return node == null ? 0 : node.size;
  }

  private static int kindsOf(@Nullable Node node) {
    return node == null ? 0 : node.kinds;
  }
}
