package dev.aguiwire.host.internal.log;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that each principal holds in the heap, and whose item goes when they are too many: the
 * oldest of the heaviest principal. Not thread-safe.
 */
final class StoreBudget<T> {
  private static final class Share<T> {
    final String principal;
    final TreeMap<Long, T> droppable = new TreeMap<>();
    long bytes;

    Share(String principal) {
      this.principal = principal;
    }
  }

  private final long maxBytes;
  private final Map<String, Share<T>> shares = new HashMap<>();
  private final TreeSet<Share<T>> heaviestFirst =
      new TreeSet<>(
          Comparator.<Share<T>>comparingLong(share -> -share.bytes)
              .thenComparing(share -> share.principal));
  private long bytes;
  private long bytesWhenChecked;

  StoreBudget(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Adds to what a principal holds, or takes from it. */
  void charge(String principal, long change) {
    Share<T> share = shares.computeIfAbsent(principal, Share::new);
    heaviestFirst.remove(share);
    share.bytes += change;
    bytes += change;
    if (share.bytes == 0) {
      shares.remove(principal);
    } else {
      heaviestFirst.add(share);
    }
  }

  /** Notes that an item may be dropped. Its order is its own, and lower for older items. */
  void offer(String principal, long order, T item) {
    requireNonNull(shares.get(principal)).droppable.put(order, item);
  }

  void withdraw(String principal, long order) {
    requireNonNull(shares.get(principal)).droppable.remove(order);
  }

  /** Tells whether to look for room: a look may pass many principals, so not at every few bytes. */
  boolean isDueForCheck() {
    return bytes > maxBytes && bytes - bytesWhenChecked > maxBytes / 1024;
  }

  /**
   * Returns the item that has to go next, never that of the given order, or null if none has to.
   */
  @Nullable T nextToDrop(long sparedOrder) {
    bytesWhenChecked = bytes;
    if (bytes <= maxBytes) {
      return null;
    }
    // Nobody pays for a heavier principal that has nothing to drop: that one counts only for as
    // much as the one who would pay.
    long ofLighter = bytes;
    int heavier = 0;
    for (Share<T> share : heaviestFirst) {
      if (ofLighter + heavier * share.bytes <= maxBytes) {
        return null;
      }
      Map.Entry<Long, T> oldest = share.droppable.firstEntry();
      if (oldest != null && oldest.getKey() != sparedOrder) {
        return oldest.getValue();
      }
      ofLighter -= share.bytes;
      heavier++;
    }
    return null;
  }
}
