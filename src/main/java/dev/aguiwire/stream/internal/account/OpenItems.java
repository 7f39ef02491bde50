package dev.aguiwire.stream.internal.account;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.id.SubagentRunId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The items that are open in one run.
 *
 * <p>An item that has been the subject of a finding is ignored from then on: it may be continued,
 * closed, opened again or left open without a further finding.
 */
public final class OpenItems {
  private final Limits limits;
  private final Map<ItemKind, Map<String, Item>> byKey = new EnumMap<>(ItemKind.class);
  private final Index stepsByName =
      new Index(move -> move.kind() == ItemKind.STEP ? move.id() : null);
  private final Index byOpener =
      new Index(move -> move.kind() == ItemKind.SUBAGENT ? null : agentKey(move.tag()));
  private @Nullable Item latest;
  private @Nullable Move lastStrayClose;
  private int size;

  /** Deltas come in rows, so the item that was found last is the likeliest. */
  private @Nullable Item lastFound;

  /** Starts with nothing open. */
  public OpenItems(Limits limits) {
    this.limits = limits;
  }

  /** The item that a move is about, or null. */
  public @Nullable Item find(Move move) {
    Item item = lastFound;
    if (item == null
        || item.opening.kind() != move.kind()
        || !item.opening.key().equals(move.key())) {
      item = find(move.kind(), move.key());
      lastFound = item;
    }
    return item;
  }

  /** The unclosed item with this id, or null. The tag matters only for a step. */
  public @Nullable Item unclosed(ItemKind kind, String id, @Nullable SubagentRunId tag) {
    Item item = find(kind, Move.keyOf(kind, id, tag));
    return item != null && item.unclosed ? item : null;
  }

  /** The items that the run still has to close, oldest first. */
  public List<Item> unclosed() {
    List<Item> items = new ArrayList<>();
    for (Item item = latest; item != null; item = item.earlier) {
      items.add(item);
    }
    Collections.reverse(items);
    return items;
  }

  /** The unclosed items other than subagents whose start has this tag, oldest first. */
  public Collection<Item> openedBy(@Nullable SubagentRunId tag) {
    return byOpener.get(agentKey(tag));
  }

  /** The unclosed steps of that name under any owner, oldest first. */
  public Collection<Item> stepsNamed(String name) {
    return stepsByName.get(name);
  }

  /** Opens an item, in the place of any other with its key. */
  public Item open(Move move) {
    Item item = add(move, true);
    item.unclosed = true;
    item.earlier = latest;
    if (latest != null) {
      latest.later = item;
    }
    latest = item;
    stepsByName.add(item);
    byOpener.add(item);
    return item;
  }

  /** Closes an item that is here. */
  public void close(Item item) {
    ignore(item);
    requireNonNull(byKey.get(item.opening.kind())).remove(item.opening.key());
    size--;
    lastFound = null;
  }

  /** Throws if there is no room for the item that the move would add. */
  void requireRoom(Move move) {
    if (size >= limits.maxOpenItems() && find(move) == null) {
      throw limits.exceeded(Limit.OPEN_ITEMS);
    }
  }

  /**
   * Applies a move, legal or not, and returns its item. After a breach it assumes the likeliest
   * intent, so that the events which follow from the same fault pass.
   *
   * @param item what {@link #find} gives for the move
   */
  @Nullable Item apply(Move move, @Nullable Item item) {
    if (move.action() == Move.Action.CONTINUE) {
      return item != null ? item : add(move, false);
    } else if (move.action() == Move.Action.OPEN) {
      return start(move, item);
    } else if (item == null) {
      lastStrayClose = move;
      if (move.kind() == ItemKind.STEP) {
        stepsNamed(move.id()).stream().findFirst().ifPresent(this::ignore);
      }
    } else if (item.openedTwice) {
      // A second end may follow, to match the second start.
      add(move, false);
    } else {
      close(item);
    }
    return item;
  }

  /** Takes an item as open although nothing opened it. */
  void assume(Move move) {
    if (find(move) == null) {
      add(move, false);
    }
  }

  void ignoreAll() {
    while (latest != null) {
      ignore(latest);
    }
  }

  private @Nullable Item find(ItemKind kind, String key) {
    Map<String, Item> items = byKey.get(kind);
    return items == null ? null : items.get(key);
  }

  private Item start(Move move, @Nullable Item held) {
    if (held != null && held.unclosed) {
      held.openedTwice = true;
      return held;
    }
    Move stray = lastStrayClose;
    if (stray != null && stray.kind() == move.kind() && stray.key().equals(move.key())) {
      // Its end came ahead of it, and has been reported.
      lastStrayClose = null;
      return add(move, true);
    }
    return open(move);
  }

  private Item add(Move move, boolean started) {
    requireRoom(move);
    Item item = new Item(move, started);
    lastFound = null;
    Item replaced =
        byKey.computeIfAbsent(move.kind(), kind -> new HashMap<>()).put(move.key(), item);
    if (replaced == null) {
      size++;
    } else {
      ignore(replaced);
    }
    return item;
  }

  private void ignore(Item item) {
    if (!item.unclosed) {
      return;
    }
    if (item.earlier != null) {
      item.earlier.later = item.later;
    }
    if (item.later != null) {
      item.later.earlier = item.earlier;
    } else {
      latest = item.earlier;
    }
    item.unclosed = false;
    item.earlier = null;
    item.later = null;
    stepsByName.remove(item);
    byOpener.remove(item);
  }

  private static String agentKey(@Nullable SubagentRunId tag) {
    return tag == null ? "" : "/" + tag.value();
  }

  /** Unclosed items in groups. It is built at the first question, so most streams never pay. */
  private final class Index {
    private final Function<Move, @Nullable String> groupOf;
    private final Map<String, Set<Item>> groups = new HashMap<>();
    private boolean built;

    Index(Function<Move, @Nullable String> groupOf) {
      this.groupOf = groupOf;
    }

    Collection<Item> get(String group) {
      if (!built) {
        built = true;
        unclosed().forEach(this::add);
      }
      return groups.getOrDefault(group, Set.of());
    }

    void add(Item item) {
      String group = built ? groupOf.apply(item.opening) : null;
      if (group != null) {
        groups.computeIfAbsent(group, unused -> new LinkedHashSet<>(2)).add(item);
      }
    }

    void remove(Item item) {
      String group = built ? groupOf.apply(item.opening) : null;
      if (group != null) {
        groups.computeIfPresent(
            group, (unused, items) -> items.remove(item) && items.isEmpty() ? null : items);
      }
    }
  }
}
