package dev.aguiwire.internal;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts other people's text into messages, where it has to stay text. */
public final class Text {
  private static final int QUOTED_LENGTH = 60;
  private static final int LONGEST_NAME = 64;

  private Text() {}

  /** Returns the text in double quotes, escaped and cut short. */
  public static String quote(Object text) {
    String whole = text.toString();
    return '"'
        + safe(shorten(whole, QUOTED_LENGTH).replace("\\", "\\\\").replace("\"", "\\\""))
        + '"';
  }

  /** Cuts the text to the given length and an ellipsis, never inside a surrogate pair. */
  public static String shorten(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    boolean insidePair = length > 0 && Character.isHighSurrogate(text.charAt(length - 1));
    return text.substring(0, insidePair ? length - 1 : length) + "...";
  }

  /**
   * Escapes whatever could move a cursor, start a line, reorder text or break an XML document. The
   * result is one line.
   */
  public static String safe(String text) {
    var out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (isUnsafe(c)) {
            out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
          } else {
            out.appendCodePoint(c);
          }
        }
      }
    }
    return out.toString();
  }

  private static boolean isUnsafe(int c) {
    boolean separatorOrBidi =
        (c >= 0x2028 && c <= 0x202e)
            || (c >= 0x2066 && c <= 0x2069)
            || c == 0x200e
            || c == 0x200f
            || c == 0x061c;
    boolean loneSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
    return Character.isISOControl(c)
        || separatorOrBidi
        || loneSurrogate
        || c == 0xfeff
        || c == 0xfffe
        || c == 0xffff;
  }

  /** Returns the name without case or word separators, so that two spellings compare equal. */
  public static String fold(String name) {
    return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }

  /** Returns the candidate that the word is most likely a misspelling of, or null. */
  public static @Nullable String closest(String word, Collection<String> candidates) {
    if (word.length() > LONGEST_NAME) {
      return null;
    }
    String folded = fold(word);
    int fewestEdits = Math.min(2, folded.length() / 4) + 1;
    String best = null;
    for (String candidate : candidates) {
      int edits = edits(folded, fold(candidate));
      if (edits < fewestEdits) {
        fewestEdits = edits;
        best = candidate;
      }
    }
    return best;
  }

  private static int edits(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int substituted = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
