package dev.aguiwire.conformance.internal.redact;

import dev.aguiwire.json.JsonNumber;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The replacements of one recording. Equal values get equal replacements, which the rules need. A
 * replacement comes from a count and not from the value, so nothing can be worked back from it.
 */
final class StandIns {
  /** What a decoder makes of bytes that are not UTF-8. */
  static final char BAD_BYTES = '\uFFFD';

  private static final int LONGEST_TEXT = 70_000;
  private static final int TELLING_START = 16;

  /** As a step of a pointer these may name an element, so as keys they have to stay too. */
  private static final Pattern INDEX = Pattern.compile("-|[0-9]{1,5}");

  private static final Pattern BAD_ESCAPE = Pattern.compile("~(?![01])");

  private final Map<String, String> words = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<JsonNumber, String> numbers = new TreeMap<>();
  private long textsMade;

  /** Replaces an id, a name or a string of free JSON. */
  String word(String value) {
    if (value.isBlank()) {
      return blank(value);
    }
    return words.computeIfAbsent(value, unused -> "w" + (words.size() + 1) + badBytesOf(value));
  }

  String key(String name) {
    return INDEX.matcher(name).matches() ? name : word(name);
  }

  String number(JsonNumber value) {
    return numbers.computeIfAbsent(value, unused -> Integer.toString(numbers.size() + 1));
  }

  /** Replaces each step of a JSON Pointer as the key that it names, and keeps it as wrong. */
  String pointer(String pointer) {
    String[] steps = pointer.split("/", -1);
    for (int i = 0; i < steps.length; i++) {
      boolean wrong = BAD_ESCAPE.matcher(steps[i]).find();
      steps[i] = key(steps[i].replace("~1", "/").replace("~0", "~")) + (wrong ? "~" : "");
    }
    return String.join("/", steps);
  }

  /** Replaces a message's text with one about as long, and says it twice if the text does. */
  String text(String value) {
    if (value.isBlank()) {
      return blank(value);
    }
    String known = texts.get(value);
    if (known == null) {
      String half = value.substring(0, value.length() / 2);
      boolean doubled =
          half.length() >= TELLING_START
              && value.equals(half + half)
              && value.indexOf(half.substring(0, TELLING_START), 1) == half.length();
      known = doubled ? text(half).repeat(2) : newText(value.length()) + badBytesOf(value);
      texts.put(value, known);
    }
    return known;
  }

  /** Returns a text unlike any other, of the length if it fits in that. */
  String newText(int length) {
    String start = "t" + ++textsMade + "_";
    return start + "x".repeat(Math.max(0, Math.min(length, LONGEST_TEXT) - start.length()));
  }

  /** Settles the replacement of a text, unless it has one. */
  void settle(String text, String replacement) {
    texts.putIfAbsent(text, replacement);
  }

  private static String blank(String value) {
    return " ".repeat(Math.min(value.length(), LONGEST_TEXT));
  }

  private static String badBytesOf(String value) {
    return value.indexOf(BAD_BYTES) < 0 ? "" : String.valueOf(BAD_BYTES);
  }
}
