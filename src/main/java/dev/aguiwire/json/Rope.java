package dev.aguiwire.json;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.ToIntFunction;

/**
 * An immutable sequence of values or of members, as a B-tree whose changed copies share all but one
 * path. A short sequence is a single flat leaf. Each node knows the length and depth of the JSON
 * below it.
 *
 * <p>Nodes split when full and vanish when empty but never merge, so the height is logarithmic in
 * the number of insertions.
 */
final class Rope<T> implements Iterable<T> {
  private static final int WIDTH = 32;
  private static final Object[] NOTHING = {};
  private static final int[] NO_SIZES = {};

  /** The items of a leaf, or the children of a branch. */
  private final Object[] slots;

  /** The size of each child of a branch, kept here because a visit to each would miss the cache. */
  private final int[] sizes;

  private final boolean leaf;
  final int size;
  final int depth;
  final long textLength;

  private Rope(Object[] slots, boolean leaf) {
    int count = leaf ? slots.length : 0;
    int deepest = 0;
    long length = 0;
    sizes = leaf ? NO_SIZES : new int[slots.length];
    for (int i = 0; i < slots.length; i++) {
      Object slot = slots[i];
      if (slot instanceof Rope<?> child) {
        sizes[i] = child.size;
        count = Math.addExact(count, child.size);
        deepest = Math.max(deepest, child.depth);
        length = sum(length, child.textLength);
      } else if (slot instanceof MemberTable.Member member) {
        deepest = Math.max(deepest, member.depth());
        length = sum(length, member.textLength());
      } else {
        JsonValue value = (JsonValue) slot;
        deepest = Math.max(deepest, value.depth());
        length = sum(length, value.textLength());
      }
    }
    this.slots = slots;
    this.leaf = leaf;
    this.size = count;
    this.depth = deepest;
    this.textLength = length;
  }

  /** Copies a node but for one slot, and measures only what leaves and enters it. */
  private Rope(Rope<T> node, int slot, Rope<T> leaving, Rope<T> entering) {
    leaf = node.leaf;
    slots = node.replaceSlots(slot, leaving.slots.length, entering.slots);
    sizes = leaf ? NO_SIZES : node.sizes.clone();
    if (!leaf) {
      sizes[slot] = entering.size;
    }
    size = Math.addExact(node.size - leaving.size, entering.size);
    depth = Math.max(node.depth, entering.depth);
    textLength = sum(node.textLength - leaving.textLength, entering.textLength);
  }

  /** Adds two lengths, stopping at the largest long. */
  static long sum(long a, long b) {
    long sum = a + b;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  /** Takes over an array whose component type is Object. */
  static <T> Rope<T> of(Object[] items) {
    Object[] level = items;
    boolean leaf = true;
    while (level.length > WIDTH) {
      Object[] above = new Object[(level.length + WIDTH - 1) / WIDTH];
      for (int i = 0; i < above.length; i++) {
        int end = Math.min(level.length, (i + 1) * WIDTH);
        above[i] = new Rope<T>(Arrays.copyOfRange(level, i * WIDTH, end), leaf);
      }
      level = above;
      leaf = false;
    }
    return new Rope<>(level, leaf);
  }

  T get(int index) {
    Rope<T> node = this;
    int rest = index;
    while (!node.leaf) {
      int slot = 0;
      while (rest >= node.sizes[slot]) {
        rest -= node.sizes[slot++];
      }
      node = node.child(slot);
    }
    return node.item(rest);
  }

  /**
   * Searches a sorted sequence as {@link Arrays#binarySearch} does. The function is negative for an
   * item before the one sought and positive for one after it.
   */
  int search(ToIntFunction<T> order) {
    Rope<T> node = this;
    int offset = 0;
    while (true) {
      int low = 0;
      int high = node.slots.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (order.applyAsInt(node.leaf ? node.item(middle) : node.child(middle).first()) <= 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      if (node.leaf) {
        boolean found = low > 0 && order.applyAsInt(node.item(low - 1)) == 0;
        return found ? offset + low - 1 : -(offset + low) - 1;
      }
      int slot = Math.max(0, low - 1);
      for (int i = 0; i < slot; i++) {
        offset += node.sizes[i];
      }
      node = node.child(slot);
    }
  }

  private T first() {
    return leaf ? item(0) : child(0).first();
  }

  Rope<T> set(int index, T item) {
    return splice(index, 1, new Object[] {item});
  }

  Rope<T> insert(int index, T item) {
    return splice(index, 0, new Object[] {item});
  }

  Rope<T> remove(int index) {
    return splice(index, 1, NOTHING);
  }

  private Rope<T> splice(int index, int removed, Object[] added) {
    Object[] nodes = spliced(index, removed, added);
    Rope<T> root = new Rope<>(nodes, nodes.length == 0);
    while (!root.leaf && root.slots.length == 1) {
      root = root.child(0);
    }
    return root;
  }

  /** Returns the none, one or two nodes that take this one's place. */
  private Object[] spliced(int index, int removed, Object[] added) {
    if (leaf) {
      return withSlots(index, removed, added);
    }
    int slot = 0;
    int rest = index;
    while (slot < slots.length - 1 && rest >= sizes[slot]) {
      rest -= sizes[slot++];
    }
    return withSlots(slot, 1, child(slot).spliced(rest, removed, added));
  }

  private Object[] withSlots(int at, int removed, Object[] added) {
    boolean fits = added.length == 1 && (removed == 1 || slots.length < WIDTH);
    if (fits && textLength < Long.MAX_VALUE) {
      Rope<T> leaving = new Rope<>(Arrays.copyOfRange(slots, at, at + removed), leaf);
      Rope<T> entering = new Rope<>(added, leaf);
      if (leaving.depth < depth || entering.depth >= depth) {
        return new Object[] {new Rope<>(this, at, leaving, entering)};
      }
    }
    Object[] changed = replaceSlots(at, removed, added);
    if (changed.length <= WIDTH) {
      return changed.length == 0 ? NOTHING : new Object[] {new Rope<T>(changed, leaf)};
    }
    return new Object[] {
      new Rope<T>(Arrays.copyOf(changed, WIDTH / 2), leaf),
      new Rope<T>(Arrays.copyOfRange(changed, WIDTH / 2, changed.length), leaf)
    };
  }

  private Object[] replaceSlots(int at, int removed, Object[] added) {
    Object[] changed = Arrays.copyOf(slots, slots.length - removed + added.length);
    System.arraycopy(added, 0, changed, at, added.length);
    System.arraycopy(slots, at + removed, changed, at + added.length, slots.length - at - removed);
    return changed;
  }

  @SuppressWarnings("unchecked") // A leaf holds only items.
  private T item(int slot) {
    return (T) slots[slot];
  }

  @SuppressWarnings("unchecked") // A branch holds only nodes.
  private Rope<T> child(int slot) {
    return (Rope<T>) slots[slot];
  }

  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      private Rope<T> current = Rope.this;
      private int slot = leaf ? 0 : slots.length;
      private int index;

      @Override
      public boolean hasNext() {
        return index < size;
      }

      @Override
      public T next() {
        if (index >= size) {
          throw new NoSuchElementException();
        }
        if (slot == current.slots.length) {
          current = leafStartingAt(index);
          slot = 0;
        }
        index++;
        return current.item(slot++);
      }
    };
  }

  private Rope<T> leafStartingAt(int index) {
    if (leaf) {
      return this;
    }
    int slot = 0;
    int rest = index;
    while (rest >= sizes[slot]) {
      rest -= sizes[slot++];
    }
    return child(slot).leafStartingAt(rest);
  }
}
