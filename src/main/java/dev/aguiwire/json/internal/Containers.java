package dev.aguiwire.json.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Makes objects and arrays for a reader that has already checked their contents. It neither checks
 * nor copies, so the public types keep it to themselves and hand it over here.
 */
public abstract class Containers {
  /** Up to this many members, a scan of one array beats any index. */
  public static final int MOST_FLAT_MEMBERS = 32;

  private static @Nullable Containers installed;

  /** Called as {@link JsonObject} is initialized. */
  public static void install(Containers containers) {
    installed = containers;
  }

  public static Containers instance() {
    requireNonNull(JsonObject.EMPTY); // Initializes the class.
    return requireNonNull(installed);
  }

  /**
   * Takes over an array of names and values in turn. Up to {@link #MOST_FLAT_MEMBERS}, the names
   * must differ and the measures are believed. Past that, a repeated name makes the object smaller.
   */
  public abstract JsonObject object(Object[] pairs, int depth, long textLength);

  /** Takes over an array of values. */
  public abstract JsonArray array(Object[] elements);
}
