package dev.aguiwire.conformance.internal.redact;

import dev.aguiwire.AgUiException;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of text that is meant as JSON. No parser will do here, since broken JSON has to come out
 * broken in the same way.
 */
record Token(Kind kind, String text) {
  enum Kind {
    SPACE,
    PUNCTUATION,
    STRING,
    /** A string that the text ends in. */
    UNCLOSED_STRING,
    /** A number, a literal, or anything else outside quotes. */
    WORD
  }

  private static final String SPACES = " \t\r\n";
  private static final String MARKS = "{}[]:,";

  /** Splits any text, so that the tokens joined are the text again. */
  static List<Token> split(String text) {
    List<Token> tokens = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end) {
      Kind kind = kindOf(text.charAt(start));
      end = start + 1;
      if (kind == Kind.STRING) {
        while (end < text.length() && text.charAt(end) != '"') {
          end += text.charAt(end) == '\\' ? 2 : 1;
        }
        kind = end < text.length() ? kind : Kind.UNCLOSED_STRING;
        end = Math.min(end + 1, text.length());
      } else if (kind != Kind.PUNCTUATION) {
        while (end < text.length() && kindOf(text.charAt(end)) == kind) {
          end++;
        }
      }
      tokens.add(new Token(kind, text.substring(start, end)));
    }
    return tokens;
  }

  private static Kind kindOf(char c) {
    if (c == '"') {
      return Kind.STRING;
    }
    return SPACES.indexOf(c) >= 0
        ? Kind.SPACE
        : MARKS.indexOf(c) >= 0 ? Kind.PUNCTUATION : Kind.WORD;
  }

  /** Returns the string, number or literal, or null if JSON has no such token. */
  @Nullable JsonValue value() {
    try {
      return JsonValue.parse(text);
    } catch (AgUiException | IllegalArgumentException malformed) {
      return null;
    }
  }
}
