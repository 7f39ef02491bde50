package dev.aguiwire.internal.codec;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.json.ByteSearch;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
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
  private static final TextCache WORDS = new TextCache(2048);

  private final int maxDepth;
  private final int maxNumberLength;
  private @Nullable StringDecoder decoder;
  private byte[] bytes = NONE;
  private int at;
  private int end;
  private int depth;
  private int lastStringAt;
  private int nameContext;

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
    return peek() != closer || close(closer);
  }

  /** After an item, returns whether another follows, and otherwise closes the container. */
  boolean hasMore(char closer) {
    if (peek() != ',') {
      return close(closer);
    }
    at++;
    return true;
  }

  private boolean close(char closer) {
    expect(closer);
    depth--;
    return false;
  }

  /** Returns where the last call of {@link #string()} began. */
  int lastStringAt() {
    return lastStringAt;
  }

  String string() {
    lastStringAt = at;
    expect('"');
    return restOfString(ByteSearch.plainTextEnd(bytes, at, end));
  }

  private String restOfString(int plainEnd) {
    int from = at;
    if (plainEnd < end && bytes[plainEnd] == '"') {
      at = plainEnd + 1;
      return ascii(from, plainEnd);
    }
    if (decoder == null) {
      decoder = new StringDecoder();
    }
    String text = decoder.decode(bytes, from, end);
    at = decoder.next();
    return text;
  }

  @SuppressWarnings("deprecation") // For ASCII it is exact, and no more than a copy.
  private String ascii(int from, int to) {
    return new String(bytes, 0, from, to - from);
  }

  /** Reads a string as the type, or as itself if that is null, reusing an earlier result. */
  Object text(@Nullable ValueType type, TextCache cache) {
    expect('"');
    int from = at;
    int to = ByteSearch.plainTextEnd(bytes, from, end);
    boolean cacheable = to < end && bytes[to] == '"' && to - from <= TextCache.LONGEST_TEXT;
    Object value = cacheable ? cache.get(bytes, from, to) : null;
    if (value != null && (type == null || value.getClass() == type.javaType())) {
      at = to + 1;
      return value;
    }
    String text = restOfString(to);
    value = type == null ? text : type.fromText(text);
    if (cacheable) {
      cache.put(bytes, from, to, value);
    }
    return value;
  }

  /** Returns a cheap hash of the string that comes next, without taking it. */
  int sketchOfString() {
    if (peek() != '"') {
      throw Unusual.INPUT;
    }
    int to = ByteSearch.plainTextEnd(bytes, at + 1, end);
    return ((to - at) * 31 + bytes[to - 1]) * 31 + bytes[(at + to) >>> 1];
  }

  /** Reads a string that is likely to come again in any stream. */
  String word() {
    return (String) text(null, WORDS);
  }

  /** Reads a member's name and the colon after it. */
  String name() {
    NameGuesses.Name guess = NameGuesses.in(nameContext);
    String name = guess != null && take(guess.spelling) ? guess.text : unguessedName();
    nameContext = NameGuesses.after(nameContext, name);
    return name;
  }

  private String unguessedName() {
    peek();
    int from = at;
    String name = word();
    expect(':');
    // An escape, a character beyond ASCII or a space before the colon takes more bytes than this.
    if (at - from == name.length() + 3 && name.length() <= TextCache.LONGEST_TEXT) {
      NameGuesses.learn(nameContext, name);
    }
    return name;
  }

  boolean bool() {
    boolean value = peek() == 't';
    keyword(value ? TRUE : FALSE);
    return value;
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
    return JsonNumber.parse(ascii(from, to));
  }

  private static boolean isInNumber(byte b) {
    return (b >= '0' && b <= '9') || b == '.' || b == 'e' || b == 'E' || b == '+' || b == '-';
  }

  JsonValue value() {
    return switch (peek()) {
      case '"' -> JsonString.of(string());
      case '{' -> object();
      case '[' -> array();
      case 't', 'f' -> JsonBoolean.of(bool());
      case 'n' -> {
        keyword(NULL);
        yield JsonNull.INSTANCE;
      }
      default -> number();
    };
  }

  JsonObject object() {
    if (!open('{', '}')) {
      return JsonObject.EMPTY;
    }
    JsonObject.Builder members = JsonObject.builder();
    int count = 0;
    do {
      members.put(name(), value());
      count++;
    } while (hasMore('}'));
    return withoutRepeats(members, count);
  }

  static JsonObject withoutRepeats(JsonObject.Builder members, int count) {
    JsonObject object = members.build();
    if (object.size() != count) {
      throw Unusual.INPUT;
    }
    return object;
  }

  private JsonArray array() {
    if (!open('[', ']')) {
      return JsonArray.EMPTY;
    }
    JsonValue first = value();
    if (!hasMore(']')) {
      return JsonArray.of(first);
    }
    List<JsonValue> elements = new ArrayList<>();
    elements.add(first);
    do {
      elements.add(value());
    } while (hasMore(']'));
    return JsonArray.of(elements);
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
