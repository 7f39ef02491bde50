package dev.aguiwire.json;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.JsonOutput;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object.
 *
 * <p>Members keep the order in which they were added, though it does not count in {@code equals}.
 * An object is immutable. Reading, setting or removing one member takes logarithmic time, and the
 * result shares the other members with the original.
 */
@JacksonBinding
public final class JsonObject implements JsonValue {
  /** Up to this many members, a scan of one array beats any index. */
  private static final int MOST_FLAT = 32;

  private static final Object[] NO_PAIRS = {};

  /** The object with no members. */
  public static final JsonObject EMPTY = new JsonObject(NO_PAIRS);

  /** Names and values in turn, unless there is a table. */
  private final Object[] pairs;

  private final @Nullable MemberTable table;
  private final int depth;
  private final long textLength;

  private JsonObject(Object[] pairs) {
    int deepest = 0;
    long length = Math.max(2, pairs.length / 2 + 1);
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      deepest = Math.max(deepest, Rope.depthOf(value));
      length = Rope.sum(length, MemberTable.lengthOf((String) pairs[i], value));
    }
    this.pairs = pairs;
    this.table = null;
    this.depth = deepest + 1;
    this.textLength = length;
  }

  private JsonObject(MemberTable table) {
    this.pairs = NO_PAIRS;
    this.table = table;
    this.depth = table.inOrder().depth + 1;
    this.textLength = Rope.sum(table.inOrder().textLength, Math.max(2, table.inOrder().size + 1L));
  }

  /** Returns an empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns an object with the entries of a map, in the map's order. */
  public static JsonObject of(Map<String, ? extends JsonValue> members) {
    Builder builder = builder();
    members.forEach(builder::put);
    return builder.build();
  }

  /** Returns the value of a member, or a Java null if there is no such member. */
  public @Nullable JsonValue get(String name) {
    if (table != null) {
      return table.get(name);
    }
    int at = indexOf(pairs, pairs.length, name);
    return at < 0 ? null : (JsonValue) pairs[at + 1];
  }

  private static int indexOf(Object[] pairs, int end, String name) {
    int hash = name.hashCode();
    for (int i = 0; i < end; i += 2) {
      String candidate = (String) pairs[i];
      if (candidate.hashCode() == hash && candidate.equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Returns whether there is a member of this name, even one whose value is JSON's null. */
  public boolean has(String name) {
    return get(name) != null;
  }

  /** Returns the number of members. */
  public int size() {
    return table != null ? table.inOrder().size : pairs.length / 2;
  }

  /** Returns whether there are no members. */
  public boolean isEmpty() {
    return size() == 0;
  }

  /**
   * Returns a copy with this member, which keeps its place if it exists and otherwise comes last.
   */
  public JsonObject with(String name, JsonValue value) {
    Objects.requireNonNull(value, "value");
    if (table != null) {
      return new JsonObject(table.with(name, value));
    }
    int found = indexOf(pairs, pairs.length, name);
    int at = found < 0 ? pairs.length : found;
    Object[] changed = Arrays.copyOf(pairs, Math.max(pairs.length, at + 2));
    changed[at] = name;
    changed[at + 1] = value;
    return changed.length <= 2 * MOST_FLAT
        ? new JsonObject(changed)
        : new JsonObject(MemberTable.of(changed, changed.length / 2));
  }

  /** Returns a copy with this string member. */
  public JsonObject with(String name, String value) {
    return with(name, JsonString.of(value));
  }

  /** Returns a copy with this integer member. */
  public JsonObject with(String name, long value) {
    return with(name, JsonNumber.of(value));
  }

  /** Returns a copy with this boolean member. */
  public JsonObject with(String name, boolean value) {
    return with(name, JsonBoolean.of(value));
  }

  /** Returns a copy without this member, or this object if it has none of that name. */
  public JsonObject without(String name) {
    if (!has(name)) {
      return this;
    }
    if (table != null) {
      return new JsonObject(table.without(name));
    }
    int at = indexOf(pairs, pairs.length, name);
    Object[] changed = Arrays.copyOf(pairs, pairs.length - 2);
    System.arraycopy(pairs, at + 2, changed, at, changed.length - at);
    return new JsonObject(changed);
  }

  /** Gives each name and value to an action, in order. */
  public void forEach(BiConsumer<? super String, ? super JsonValue> action) {
    if (table != null) {
      for (MemberTable.Member member : table.inOrder()) {
        action.accept(member.name(), member.value());
      }
    }
    for (int i = 0; i < pairs.length; i += 2) {
      action.accept((String) pairs[i], (JsonValue) pairs[i + 1]);
    }
  }

  /** Returns an unmodifiable view of the members, in order. */
  public Map<String, JsonValue> members() {
    return new Members();
  }

  /** Returns the members in order, but may leave out any that the other object has too. */
  Iterable<Map.Entry<String, JsonValue>> unsharedWith(JsonObject other) {
    if (table == null || other.table == null) {
      return Entries::new;
    }
    List<Map.Entry<String, JsonValue>> members = new ArrayList<>();
    for (var stretch : Unshared.between(table.inOrder(), other.table.inOrder())) {
      stretch.old().forEach(member -> members.add(member.toEntry()));
    }
    return members;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public long textLength() {
    return textLength;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject that && Equality.equal(this, that);
  }

  @Override
  public int hashCode() {
    return Equality.hash(this);
  }

  /** Returns the object as compact JSON. */
  @Override
  public String toString() {
    return new JsonOutput().value(this).toString();
  }

  /**
   * A collector of members. A name that is put twice keeps its first place and its last value. A
   * builder is for one thread, and may go on after {@link #build()}.
   */
  public static final class Builder {
    private Object[] pairs = new Object[16];
    private int end;

    // A Bloom filter of the names so far, so that few new names need a search.
    private long firstBits;
    private long secondBits;

    private Builder() {}

    /** Sets a member. */
    public Builder put(String name, JsonValue value) {
      Objects.requireNonNull(name, "name");
      Objects.requireNonNull(value, "value");
      int hash = name.hashCode() * 0x9E3779B9;
      long first = 1L << (hash >>> 26);
      long second = 1L << (hash >>> 20);
      boolean maybeThere = ((first & ~firstBits) | (second & ~secondBits)) == 0;
      firstBits |= first;
      secondBits |= second;
      // Past the flat size, the table finds repeated names as it sorts them.
      int at = maybeThere && end <= 2 * MOST_FLAT ? indexOf(pairs, end, name) : -1;
      if (at < 0) {
        if (end == pairs.length) {
          pairs = Arrays.copyOf(pairs, Math.max(2 * MOST_FLAT, 2 * end));
        }
        at = end;
        end += 2;
        pairs[at] = name;
      }
      pairs[at + 1] = value;
      return this;
    }

    /** Sets a string member. */
    public Builder put(String name, String value) {
      return put(name, JsonString.of(value));
    }

    /** Sets an integer member. */
    public Builder put(String name, long value) {
      return put(name, JsonNumber.of(value));
    }

    /** Sets a boolean member. */
    public Builder put(String name, boolean value) {
      return put(name, JsonBoolean.of(value));
    }

    /** Returns an object with the members put so far. */
    public JsonObject build() {
      if (end > 2 * MOST_FLAT) {
        return new JsonObject(MemberTable.of(pairs, end / 2));
      }
      return end == 0 ? EMPTY : new JsonObject(Arrays.copyOf(pairs, end));
    }
  }

  private final class Members extends AbstractMap<String, JsonValue> {
    @Override
    public @Nullable JsonValue get(Object key) {
      return key instanceof String name ? JsonObject.this.get(name) : null;
    }

    @Override
    public boolean containsKey(Object key) {
      return this.get(key) != null;
    }

    @Override
    public Set<Map.Entry<String, JsonValue>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public int size() {
          return JsonObject.this.size();
        }

        @Override
        public Iterator<Map.Entry<String, JsonValue>> iterator() {
          return new Entries();
        }
      };
    }
  }

  private final class Entries implements Iterator<Map.Entry<String, JsonValue>> {
    private final @Nullable Iterator<MemberTable.Member> large =
        table == null ? null : table.inOrder().iterator();
    private int at;

    @Override
    public boolean hasNext() {
      return large != null ? large.hasNext() : at < pairs.length;
    }

    @Override
    public Map.Entry<String, JsonValue> next() {
      if (large != null) {
        return large.next().toEntry();
      }
      if (at == pairs.length) {
        throw new NoSuchElementException();
      }
      at += 2;
      return Map.entry((String) pairs[at - 2], (JsonValue) pairs[at - 1]);
    }
  }
}
