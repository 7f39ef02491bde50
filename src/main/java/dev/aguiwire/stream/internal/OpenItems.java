package dev.aguiwire.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Move;
import java.util.ArrayList;
import java.util.Collections;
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
    private boolean owed;

    /** The owed items form a list, in the order in which they opened. */
    private @Nullable Item earlier;

    private @Nullable Item later;

    private Item(Move opening, boolean started) {
      this.opening = opening;
      this.started = started;
    }
  }

  private final Limits limits;
  private final Map<ItemKind, Map<String, Item>> byKey = new EnumMap<>(ItemKind.class);
  private @Nullable Item latestOwed;

  /** Built when a step is first finished without being open, so a legal run never pays. */
  private @Nullable Map<String, Set<Item>> owedStepsByName;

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
    return item != null && item.owed;
  }

  /** The items that the run still has to close, oldest first. */
  List<Item> owed() {
    List<Item> owed = new ArrayList<>();
    for (Item item = latestOwed; item != null; item = item.earlier) {
      owed.add(item);
    }
    Collections.reverse(owed);
    return owed;
  }

  /** The oldest open step of that name, under any owner. */
  @Nullable Item stepNamed(String name) {
    if (owedStepsByName == null) {
      owedStepsByName = new HashMap<>();
      owed().forEach(this::indexIfStep);
    }
    Set<Item> steps = requireNonNull(owedStepsByName).get(name);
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
    while (latestOwed != null) {
      excuse(latestOwed);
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
    item.owed = true;
    item.earlier = latestOwed;
    if (latestOwed != null) {
      latestOwed.later = item;
    }
    latestOwed = item;
    indexIfStep(item);
    return true;
  }

  private void indexIfStep(Item item) {
    if (owedStepsByName != null && item.opening.kind() == ItemKind.STEP) {
      owedStepsByName.computeIfAbsent(item.opening.id(), name -> new LinkedHashSet<>(2)).add(item);
    }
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
    if (!item.owed) {
      return;
    }
    if (item.earlier != null) {
      item.earlier.later = item.later;
    }
    if (item.later != null) {
      item.later.earlier = item.earlier;
    } else {
      latestOwed = item.earlier;
    }
    item.owed = false;
    item.earlier = null;
    item.later = null;
    if (owedStepsByName != null && item.opening.kind() == ItemKind.STEP) {
      Set<Item> steps = requireNonNull(owedStepsByName.get(item.opening.id()));
      steps.remove(item);
      if (steps.isEmpty()) {
        owedStepsByName.remove(item.opening.id());
      }
    }
  }
}
