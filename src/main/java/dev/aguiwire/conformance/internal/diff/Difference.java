package dev.aguiwire.conformance.internal.diff;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One place at which two conversations differ.
 *
 * @param subject a message, a call, the state or a run
 * @param pointer the place within the subject
 * @param before what the first conversation has there, or null for nothing
 * @param after what the second has
 */
public record Difference(
    String subject, String pointer, @Nullable JsonValue before, @Nullable JsonValue after) {
  private static final int SHOWN = 200;
  private static final int SHOWN_BEFORE_CHANGE = 40;

  public JsonObject toJson() {
    JsonObject json = JsonObject.EMPTY.with("subject", subject).with("pointer", pointer);
    json = before == null ? json : json.with("before", before);
    return after == null ? json : json.with("after", after);
  }

  /** Returns the place on one line, then a line for each side that has something there. */
  @Override
  public String toString() {
    int same = 0;
    if (before instanceof JsonString a && after instanceof JsonString b) {
      int shorter = Math.min(a.value().length(), b.value().length());
      while (same < shorter && a.value().charAt(same) == b.value().charAt(same)) {
        same++;
      }
    }
    int skipped = same > SHOWN / 2 ? same - SHOWN_BEFORE_CHANGE : 0;
    return Text.safe(subject + (pointer.isEmpty() ? "" : " at " + Text.shorten(pointer, SHOWN)))
        + side("-", before, skipped)
        + side("+", after, skipped);
  }

  private static String side(String sign, @Nullable JsonValue value, int skipped) {
    if (value == null) {
      return "";
    }
    JsonValue shown =
        skipped > 0 && value instanceof JsonString text
            ? JsonString.of("..." + text.value().substring(skipped))
            : value;
    return "\n  " + sign + " " + Text.safe(Text.shorten(shown.toString(), SHOWN));
  }
}
