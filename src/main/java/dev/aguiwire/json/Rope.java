package dev.aguiwire.json;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of values, members or keys, as a B-tree whose changed copies share all but
 * one path. A short sequence is a single flat leaf. Each node knows the length and depth of the
 * JSON below it.
 *
 * <p>Nodes split when full and vanish when empty but never merge, so the height is logarithmic in
 * the number of insertions.
 */
final class Rope<T> implements Iterable<T> {
  private static final int WIDTH = 32;
  private static final int[] NO_SIZES = {};

  /** The items of a leaf, or the children of a branch. */
  private final Object[] slots;

  /**
   * The size of each child of a branch but the last, kept here because a visit to each would miss
   * the cache. An append or a replacement leaves it as it is, so copies share it.
   */
  private final int[] sizes;

  private final boolean leaf;
  final int size;
  final int depth;
  final long textLength;

  private Rope(Object[] slots, boolean leaf) {
    int count = 0;
    int deepest = 0;
    long length = 0;
    sizes = leaf ? NO_SIZES : new int[slots.length - 1];
    for (int i = 0; i < slots.length; i++) {
      int items = leaf ? 1 : ((Rope<?>) slots[i]).size;
      if (i < sizes.length) {
        sizes[i] = items;
      }
      count = Math.addExact(count, items);
      deepest = Math.max(deepest, depthOf(slots[i]));
      length = sum(length, lengthOf(slots[i]));
    }
    this.slots = slots;
    this.leaf = leaf;
    this.size = count;
    this.depth = deepest;
    this.textLength = length;
  }

  /** Copies a node with one slot added or replaced, and measures only what leaves and enters. */
  private Rope(Rope<T> node, int slot, int removed, Object entering) {
    leaf = node.leaf;
    slots = node.replaceSlots(slot, removed, entering);
    int growth = leaf ? 1 - removed : ((Rope<?>) entering).size - node.child(slot).size;
    if (growth != 0 && slot < node.sizes.length) {
      sizes = node.sizes.clone();
      sizes[slot] += growth;
    } else {
      sizes = node.sizes;
    }
    size = Math.addExact(node.size, growth);
    depth = Math.max(node.depth, depthOf(entering));
    long leaving = removed == 0 ? 0 : lengthOf(node.slots[slot]);
    textLength = sum(node.textLength - leaving, lengthOf(entering));
  }

  // These two test for final classes, which costs less than a cast to JsonValue and a call on it.
  static int depthOf(Object slot) {
    if (slot instanceof JsonObject object) {
      return object.depth();
    } else if (slot instanceof JsonArray array) {
      return array.depth();
    } else if (slot instanceof Rope<?> child) {
      return child.depth;
    }
    return slot instanceof MemberTable.Member member ? member.depth() : 0;
  }

  static long lengthOf(Object slot) {
    if (slot instanceof JsonString string) {
      return string.textLength();
    } else if (slot instanceof JsonObject object) {
      return object.textLength();
    } else if (slot instanceof JsonNumber number) {
      return number.textLength();
    } else if (slot instanceof JsonArray array) {
      return array.textLength();
    } else if (slot instanceof Rope<?> child) {
      return child.textLength;
    } else if (slot instanceof NameIndex.NameKey) {
      return 0;
    }
    return slot instanceof MemberTable.Member member
        ? member.textLength()
        : ((JsonValue) slot).textLength();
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

  /** Returns 1 for a leaf. */
  int height() {
    return leaf ? 1 : 1 + child(0).height();
  }

  /** Returns the items of a leaf or the children of a branch, which must not be changed. */
  List<Object> slots() {
    return Arrays.asList(slots);
  }

  T get(int index) {
    Rope<T> node = this;
    int rest = index;
    while (!node.leaf) {
      int slot = 0;
      while (slot < node.sizes.length && rest >= node.sizes[slot]) {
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
    return spliced(index, 1, item).asRoot(false);
  }

  Rope<T> insert(int index, T item) {
    return spliced(index, 0, item).asRoot(index == size);
  }

  Rope<T> remove(int index) {
    return spliced(index, 1, null).asRoot(false);
  }

  private Rope<T> asRoot(boolean appended) {
    if (slots.length > WIDTH) {
      return new Rope<>(split(appended), false);
    }
    return !leaf && slots.length == 1 ? child(0).asRoot(false) : this;
  }

  /** Returns the changed node, which its parent must split if too full and drop if empty. */
  private Rope<T> spliced(int index, int removed, @Nullable T item) {
    if (leaf) {
      return item == null ? rebuilt(index, 1) : withSlot(index, removed, item);
    }
    int slot = 0;
    int rest = index;
    while (slot < sizes.length && rest >= sizes[slot]) {
      rest -= sizes[slot++];
    }
    Rope<T> child = child(slot).spliced(rest, removed, item);
    if (child.slots.length > WIDTH) {
      return rebuilt(slot, 1, child.split(index == size));
    }
    return child.size == 0 ? rebuilt(slot, 1) : withSlot(slot, 1, child);
  }

  /** After an append the first node stays full, so that a sequence grown that way is no taller. */
  private Object[] split(boolean appended) {
    int kept = appended ? WIDTH : WIDTH / 2;
    return new Object[] {
      new Rope<T>(Arrays.copyOf(slots, kept), leaf),
      new Rope<T>(Arrays.copyOfRange(slots, kept, slots.length), leaf)
    };
  }

  private Rope<T> withSlot(int slot, int removed, Object entering) {
    boolean mayBeShallower =
        removed == 1 && depthOf(entering) < depth && depthOf(slots[slot]) == depth;
    return mayBeShallower || textLength == Long.MAX_VALUE
        ? rebuilt(slot, removed, entering)
        : new Rope<>(this, slot, removed, entering);
  }

  private Rope<T> rebuilt(int at, int removed, Object... added) {
    Object[] changed = replaceSlots(at, removed, added);
    return new Rope<>(changed, leaf || changed.length == 0);
  }

  private Object[] replaceSlots(int at, int removed, Object... added) {
    Object[] changed = Arrays.copyOf(slots, slots.length - removed + added.length);
    for (int i = 0; i < added.length; i++) {
      changed[at + i] = added[i];
    }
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
    while (slot < sizes.length && rest >= sizes[slot]) {
      rest -= sizes[slot++];
    }
    return child(slot).leafStartingAt(rest);
  }
}
