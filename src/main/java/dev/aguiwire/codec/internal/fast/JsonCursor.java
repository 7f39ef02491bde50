package dev.aguiwire.codec.internal.fast;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.internal.ByteSearch;
import org.jspecify.annotations.Nullable;

/**
 * Reads ordinary JSON from UTF-8 bytes. At anything else (bad syntax or encoding, a repeated name,
 * deep nesting) it throws {@link Unusual}, so it needs no diagnostics.
 */
final class JsonCursor {
  /** Keeps the recursion shallow. The reference reader takes what is deeper. */
  private static final int DEEPEST = 48;

  private static final int LONGEST_LAST_MEMBER = 48;
  private static final int LONGEST_KEPT_INPUT = 1 << 16;
  private static final int LONG_SAFE_DIGITS = 18;
  private static final byte[] NONE = {};
  private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
  private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};
  private static final byte[] NULL = {'n', 'u', 'l', 'l'};

  private final int maxDepth;
  private final int maxNumberLength;
  private @Nullable StringDecoder decoder;
  private byte[] bytes = NONE;
  private int at;
  private int end;
  private int depth;
  private int lastTextAt;
  private int lastPlainTextEnd;

  JsonCursor(Limits limits) {
    maxDepth = Math.min(DEEPEST, limits.maxDepth());
    maxNumberLength = limits.maxNumberLength();
  }

  void start(byte[] bytes, int from, int end) {
    // Storing a reference in a long-lived object costs a fence under G1, even if it is the same.
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.at = from;
    this.end = end;
    depth = 0;
  }

  /** Lets go of the input if it is large. A small array mostly holds the next frame too. */
  void release() {
    if (bytes.length > LONGEST_KEPT_INPUT) {
      bytes = NONE;
    }
  }

  int position() {
    return at;
  }

  /** Goes to another position within the same object. */
  void rewind(int position) {
    at = position;
  }

  /** Goes back to a position before the object that was last opened. */
  void leave(int position) {
    at = position;
    depth--;
  }

  /** Counts the document's own object as open, for a caller that took its brace in a literal. */
  void enterDocument() {
    depth = 1;
  }

  /** Skips white space, and returns the next byte without taking it, or 0 at the end. */
  int peek() {
    return at < end && bytes[at] > ' ' ? bytes[at] : skipSpace();
  }

  private int skipSpace() {
    for (; at < end; at++) {
      byte b = bytes[at];
      if (b > ' ' || (b != ' ' && b != '\n' && b != '\t' && b != '\r')) {
        return b;
      }
    }
    return 0;
  }

  boolean isAtEnd() {
    return at == end || (peek() == 0 && at == end);
  }

  void expect(char symbol) {
    if (peek() != symbol) {
      throw Unusual.INPUT;
    }
    at++;
  }

  /** Takes the literal if it comes next. */
  boolean take(Literal literal) {
    boolean found = peek() != 0 && literal.isAt(bytes, at, end);
    if (found) {
      at += literal.length();
    }
    return found;
  }

  /** Opens an object or array, and returns whether it has a first item. */
  boolean open(char opener, char closer) {
    expect(opener);
    if (++depth > maxDepth) {
      throw Unusual.INPUT;
    }
    if (peek() != closer) {
      return true;
    }
    at++;
    depth--;
    return false;
  }

  /** After an item, returns whether another follows, and otherwise closes the container. */
  boolean hasMore(char closer) {
    int next = peek();
    at++;
    if (next == ',') {
      return true;
    } else if (next != closer) {
      throw Unusual.INPUT;
    }
    depth--;
    return false;
  }

  /** Returns where the text of the last {@link #string()} began. */
  int lastTextAt() {
    return lastTextAt;
  }

  String string() {
    if (peek() != '"') {
      throw Unusual.INPUT;
    }
    return peekedString();
  }

  /** Reads a string whose opening quote {@link #peek()} has just returned. */
  String peekedString() {
    int from = ++at;
    lastTextAt = from;
    int to = ByteSearch.plainTextEnd(bytes, from, end);
    lastPlainTextEnd = to;
    if (to < end && bytes[to] == '"') {
      at = to + 1;
      return StringDecoder.ascii(bytes, from, to);
    }
    return decodedString();
  }

  private String decodedString() {
    if (decoder == null) {
      decoder = new StringDecoder();
    }
    String text = decoder.decode(bytes, at, end);
    at = decoder.next();
    return text;
  }

  /** Takes the next string if the cache has made it into the given type, and returns that. */
  @Nullable Object takeIfIn(TextCache cache, Class<?> type) {
    if (peek() != '"') {
      return null;
    }
    int from = at + 1;
    int to = ByteSearch.plainTextEnd(bytes, from, end);
    Object value = to < end && bytes[to] == '"' ? cache.get(bytes, from, to) : null;
    if (value == null || value.getClass() != type) {
      return null;
    }
    at = to + 1;
    return value;
  }

  /** Notes what the {@link #string()} just read was made into, if it is short and plain. */
  void addLastStringTo(TextCache cache, Object value) {
    int to = at - 1;
    if (to == lastPlainTextEnd && to - lastTextAt <= TextCache.LONGEST_TEXT) {
      cache.put(bytes, lastTextAt, to, value);
    }
  }

  /** Reads a string as the type, reusing an earlier result if there is a cache. */
  Object text(ValueType type, @Nullable TextCache cache) {
    Object value = cache == null ? null : takeIfIn(cache, type.javaType());
    if (value == null) {
      value = type.fromText(string());
      if (cache != null) {
        addLastStringTo(cache, value);
      }
    }
    return value;
  }

  boolean bool() {
    boolean value = peek() == 't';
    keyword(value ? TRUE : FALSE);
    return value;
  }

  void expectNull() {
    keyword(NULL);
  }

  private void keyword(byte[] word) {
    if (!ByteSearch.startsWith(bytes, at, end, word)) {
      throw Unusual.INPUT;
    }
    at += word.length;
  }

  JsonNumber number() {
    boolean negative = peek() == '-';
    int from = at;
    int digits = negative ? from + 1 : from;
    int to = digits;
    long value = 0;
    while (to < end && bytes[to] >= '0' && bytes[to] <= '9') {
      value = value * 10 + (bytes[to++] - '0');
    }
    int integerEnd = to;
    while (to < end && isInNumber(bytes[to])) {
      to++;
    }
    if (integerEnd == digits || to - from > maxNumberLength) {
      throw Unusual.INPUT;
    }
    at = to;
    if (to == integerEnd
        && to - from <= LONG_SAFE_DIGITS
        && (bytes[digits] != '0' || to - from == 1)) {
      return JsonNumber.of(negative ? -value : value);
    }
    return JsonNumber.parse(StringDecoder.ascii(bytes, from, to));
  }

  private static boolean isInNumber(byte b) {
    return (b >= '0' && b <= '9') || b == '.' || b == 'e' || b == 'E' || b == '+' || b == '-';
  }

  /**
   * Moves to where the last member of the document starts, if it has a string value. It is a guess,
   * which reading the whole object afterwards has to confirm.
   */
  boolean seekLastMember() {
    if (depth != 1 || end - at < 2 || bytes[end - 2] != '"') {
      return false;
    }
    int quotes = 0;
    for (int i = end - 2; i >= Math.max(at, end - LONGEST_LAST_MEMBER); i--) {
      if (bytes[i] == '"' && ++quotes == 4) {
        at = i;
        return true;
      }
    }
    return false;
  }

  /**
   * Moves past the next comma of the current object. It checks nothing, so what it passes over has
   * to be read afterwards.
   */
  void skipMember() {
    int level = 0;
    int i = at;
    while (i < end && level >= 0) {
      byte b = bytes[i++];
      if (b == '"') {
        i = ByteSearch.plainTextEnd(bytes, i, end);
        while (i < end && bytes[i] != '"') {
          i = ByteSearch.plainTextEnd(bytes, i + (bytes[i] == '\\' ? 2 : 1), end);
        }
        i++;
      } else if (b == '{' || b == '[') {
        level++;
      } else if (b == '}' || b == ']') {
        level--;
      } else if (b == ',' && level == 0) {
        at = i;
        return;
      }
    }
    throw Unusual.INPUT;
  }
}
