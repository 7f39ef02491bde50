package dev.aguiwire.json.internal;

import java.util.HexFormat;

/**
 * Jackson 3.3 refuses the escape of half a surrogate pair in a member's name, which JSON allows,
 * but takes the character itself. This swaps the one for the other.
 */
public final class SurrogateNames {
  private static final int ESCAPE_LENGTH = 6;

  private SurrogateNames() {}

  public static String unescaped(String json) {
    if (!json.contains("\\ud") && !json.contains("\\uD")) {
      return json;
    }
    StringBuilder out = null;
    int copied = 0;
    for (int open = json.indexOf('"'); open >= 0; ) {
      int close = endOfString(json, open);
      if (isBeforeColon(json, close + 1)) {
        for (int at = open; at < close; at += json.charAt(at) == '\\' ? 2 : 1) {
          if (at + ESCAPE_LENGTH <= close && Character.isSurrogate(escaped(json, at))) {
            out = out == null ? new StringBuilder(json.length()) : out;
            out.append(json, copied, at).append(escaped(json, at));
            copied = at + ESCAPE_LENGTH;
          }
        }
      }
      open = json.indexOf('"', close + 1);
    }
    return out == null ? json : out.append(json, copied, json.length()).toString();
  }

  private static int endOfString(String json, int open) {
    int at = open + 1;
    while (at < json.length() && json.charAt(at) != '"') {
      at += json.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }

  private static boolean isBeforeColon(String json, int from) {
    int at = from;
    while (at < json.length() && json.charAt(at) <= ' ') {
      at++;
    }
    return at < json.length() && json.charAt(at) == ':';
  }

  /** Returns the character that a hexadecimal escape here stands for, or 0 if there is none. */
  private static char escaped(String json, int at) {
    boolean found = json.startsWith("\\u", at);
    for (int i = at + 2; found && i < at + ESCAPE_LENGTH; i++) {
      found = HexFormat.isHexDigit(json.charAt(i));
    }
    return found ? (char) HexFormat.fromHexDigits(json, at + 2, at + ESCAPE_LENGTH) : 0;
  }
}
