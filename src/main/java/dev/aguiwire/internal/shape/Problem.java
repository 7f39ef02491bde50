package dev.aguiwire.internal.shape;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a JSON value departs from the schema. Its texts are already escaped.
 *
 * @param pointer the place; for an unknown union member the whole object, for an unknown event its
 *     type
 * @param owner the nearest record around the place, or the union whose discriminator is at fault
 * @param member the member of the owner that holds the place
 * @param value what is there, or null if nothing is
 */
public record Problem(
    Kind kind,
    JsonPointer pointer,
    @Nullable Class<?> owner,
    @Nullable String member,
    @Nullable JsonValue value,
    String expected,
    String found,
    @Nullable String likelyCause) {

  /** What is wrong. Strict decoding refuses every kind; the others only the fatal ones. */
  public enum Kind {
    MISSING(true),
    WRONG_TYPE(true),
    /** The right JSON type, but out of bounds, not the fixed value, or not a pointer. */
    BAD_VALUE(true),
    /** Null in an optional field. */
    FORBIDDEN_NULL(true),
    /** Null in one of the optional fields where older producers wrote it; read as absent. */
    RETIRED_NULL(false),
    /** Null in another optional field, read as absent because the user asked for that. */
    TOLERATED_NULL(false),
    UNKNOWN_EVENT(false),
    UNKNOWN_MEMBER(false),
    /** A union member with a discriminator that is not known. */
    UNKNOWN_VARIANT(false),
    /** A string outside a vocabulary. */
    UNKNOWN_VALUE(false);

    private final boolean fatal;

    Kind(boolean fatal) {
      this.fatal = fatal;
    }
  }

  public boolean isFatal() {
    return kind.fatal;
  }

  /** Returns what was expected and what was found, without the place or the cause. */
  public String summary() {
    return "expected " + expected + " but was " + found;
  }

  /** Returns all of it in one line. */
  public String message() {
    String place = pointer.value().isEmpty() ? "the top level" : pointer.value();
    return summary()
        + " at "
        + Text.safe(Text.shorten(place, 200))
        + (likelyCause == null ? "" : "; " + likelyCause);
  }
}
