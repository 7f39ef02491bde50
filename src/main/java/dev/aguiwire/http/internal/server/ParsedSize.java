package dev.aguiwire.http.internal.server;

/**
 * Estimates, from a request's bytes as they arrive, the heap that it will take. Its length says
 * little: a long string takes its own size, and {@code [0],[0],…} thirty times that.
 */
final class ParsedSize {
  /** What a body takes at the least, for each byte: the bytes themselves and their text. */
  static final int LEAST_PER_BYTE = 3;

  // What a value retains, as a tree and again as a record, beyond its characters.
  private static final int CONTAINER = 104;
  private static final int ELEMENT = 40;
  private static final int MEMBER = 48;
  private static final int STRING = 56;

  private long bytes;
  private long values;
  private long costliestString;
  private long length;
  private boolean inString;
  private boolean escaped;
  private boolean wideString;
  private boolean wideText;
  private boolean notUtf8;

  /** Takes the next bytes. They need not be JSON: the parser stops where they are not. */
  void add(byte[] piece) {
    bytes += piece.length;
    for (byte next : piece) {
      // A zero byte means UTF-16 or UTF-32, where a quote cannot be told from part of a character.
      notUtf8 |= next == 0;
      wideText |= next <= 0;
      if (inString && !notUtf8) {
        addToString(next);
      } else if (next == '"') {
        inString = true;
        values += STRING;
      } else {
        values +=
            switch (next) {
              case '[', '{' -> CONTAINER;
              case ',' -> ELEMENT;
              case ':' -> MEMBER;
              default -> 1;
            };
      }
    }
  }

  private void addToString(byte next) {
    if (next == '"' && !escaped) {
      values += openString();
      costliestString = Math.max(costliestString, parsersCopies());
      inString = false;
      wideString = false;
      length = 0;
    } else {
      length++;
      wideString |= next < 0 || (escaped && next == 'u');
      escaped = next == '\\' && !escaped;
    }
  }

  /** One character beyond Latin-1 makes Java keep a whole string in two bytes a character. */
  private long openString() {
    return wideString ? 2 * length : length;
  }

  /** The parser collects a string as chars, and then in a builder. */
  private long parsersCopies() {
    return 2 * length + openString();
  }

  long bytes() {
    return bytes;
  }

  /** Returns what the parsed request keeps. */
  long retained() {
    return values + openString();
  }

  /** Returns the most that is in use at once, which is while the text is parsed. */
  long peak() {
    long text = wideText ? 2 * bytes : bytes;
    return retained() + text + Math.max(text, Math.max(costliestString, parsersCopies()));
  }
}
