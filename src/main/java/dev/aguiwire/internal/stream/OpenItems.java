package dev.aguiwire.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The items that are open in one run.
 *
 * <p>An item that has been the subject of a finding is <em>excused</em>: it may be continued,
 * closed, opened again or left open without a further finding.
 */
final class OpenItems {
  static final class Item {
    final Move opening;

    /** False for an item whose opener never came, so that there is nothing to add its events to. */
    final boolean started;

    long openedAt = -1;
    private boolean openedTwice;

    private Item(Move opening, boolean started) {
      this.opening = opening;
      this.started = started;
    }
  }

  private final Limits limits;
  private final Map<ItemKind, Map<String, Item>> byKey = new EnumMap<>(ItemKind.class);
  private final Set<Item> owed = new LinkedHashSet<>();
  private final Map<String, Set<Item>> owedStepsByName = new HashMap<>();
  private @Nullable Move lastStrayClose;
  private int size;

  OpenItems(Limits limits) {
    this.limits = limits;
  }

  @Nullable Item find(Move move) {
    return find(move.kind(), move.key());
  }

  @Nullable Item find(ItemKind kind, String key) {
    Map<String, Item> items = byKey.get(kind);
    return items == null ? null : items.get(key);
  }

  /** Whether the run still has to close the item. */
  boolean isOwed(@Nullable Item item) {
    return item != null && owed.contains(item);
  }

  /** The items that the run still has to close, oldest first. */
  Collection<Item> owed() {
    return owed;
  }

  /** The oldest open step of that name, under any owner. */
  @Nullable Item stepNamed(String name) {
    Set<Item> steps = owedStepsByName.get(name);
    return steps == null ? null : steps.iterator().next();
  }

  /** Throws if there is no room for the item that the move would add. */
  void requireRoom(Move move) {
    if (size >= limits.maxOpenItems() && find(move) == null) {
      throw limits.exceeded(Limit.OPEN_ITEMS);
    }
  }

  /** Applies a move, legal or not, and says whether a reducer can make sense of its event. */
  boolean apply(Move move, long position) {
    Item item = find(move);
    return switch (move.action()) {
      case OPEN -> open(move, item, position);
      case CONTINUE -> (item != null ? item : add(move, false)).started;
      case CLOSE -> close(move, item);
    };
  }

  /** Takes an item as open although nothing opened it. */
  void assume(Move move) {
    if (find(move) == null) {
      add(move, false);
    }
  }

  void excuseAll() {
    for (Item item : List.copyOf(owed)) {
      excuse(item);
    }
  }

  private boolean open(Move move, @Nullable Item held, long position) {
    if (held != null && isOwed(held)) {
      held.openedTwice = true;
      return false;
    }
    Item item = add(move, true);
    item.openedAt = position;
    Move stray = lastStrayClose;
    if (stray != null && stray.kind() == move.kind() && stray.key().equals(move.key())) {
      // Its end came ahead of it, and has been reported.
      lastStrayClose = null;
      return true;
    }
    owed.add(item);
    if (move.kind() == ItemKind.STEP) {
      owedStepsByName.computeIfAbsent(move.id(), name -> new LinkedHashSet<>(2)).add(item);
    }
    return true;
  }

  private boolean close(Move move, @Nullable Item item) {
    if (item == null) {
      lastStrayClose = move;
      Item meant = move.kind() == ItemKind.STEP ? stepNamed(move.id()) : null;
      if (meant != null) {
        excuse(meant);
      }
      return false;
    }
    excuse(item);
    if (item.openedTwice) {
      // A second end may follow, to match the second start.
      add(move, false);
    } else {
      requireNonNull(byKey.get(move.kind())).remove(move.key());
      size--;
    }
    return item.started;
  }

  private Item add(Move move, boolean started) {
    requireRoom(move);
    Item item = new Item(move, started);
    if (byKey.computeIfAbsent(move.kind(), kind -> new HashMap<>()).put(move.key(), item) == null) {
      size++;
    }
    return item;
  }

  private void excuse(Item item) {
    if (owed.remove(item) && item.opening.kind() == ItemKind.STEP) {
      Set<Item> steps = requireNonNull(owedStepsByName.get(item.opening.id()));
      steps.remove(item);
      if (steps.isEmpty()) {
        owedStepsByName.remove(item.opening.id());
      }
    }
  }
}
