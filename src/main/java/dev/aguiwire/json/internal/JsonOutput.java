package dev.aguiwire.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reusable buffer of compact UTF-8 JSON, for one thread. Strings are escaped as JavaScript's
 * {@code JSON.stringify} does it, so half of a surrogate pair survives.
 */
public final class JsonOutput {
  private static final String HEX = "0123456789abcdef";
  private static final int CHUNK = 1024;
  private static final int LONGEST_ESCAPE = 6;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
  private static final int LARGEST_KEPT = 1 << 20;

  private static final int SHORTEST_COPIED = 20;
  private static final int DEEPEST_RECURSION = 32;

  private static final int LONGEST_KEPT_NAME = 40;

  /** For each ASCII character, the letter after its backslash, or 0 if it needs none. */
  private static final byte[] ESCAPES = new byte[0x80];

  static {
    Arrays.fill(ESCAPES, 0, ' ', (byte) 'u');
    String brief = "\"\\\n\r\t\b\f";
    for (int i = 0; i < brief.length(); i++) {
      ESCAPES[brief.charAt(i)] = (byte) "\"\\nrtbf".charAt(i);
    }
  }

  /** Names as they were last written. Entries are immutable, so threads share it without locks. */
  private static final @Nullable Name[] NAMES = new Name[2048];

  private static final class Name {
    final String text;
    final byte[] encoded;

    Name(String text, byte[] encoded) {
      this.text = text;
      this.encoded = encoded;
    }
  }

  private byte[] bytes = new byte[192];
  private int size;

  /** Appends one ASCII character as it is. */
  public JsonOutput raw(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
    return this;
  }

  /** Appends bytes as they are. */
  public JsonOutput raw(byte[] source) {
    reserve(source.length);
    System.arraycopy(source, 0, bytes, size, source.length);
    size += source.length;
    return this;
  }

  /** Appends ASCII text as it is. */
  public JsonOutput raw(String ascii) {
    reserve(ascii.length());
    copyLatin1(ascii);
    size += ascii.length();
    return this;
  }

  /** Appends an integer. */
  public JsonOutput number(long value) {
    return raw(Long.toString(value));
  }

  /** Appends a string, quoted and escaped. */
  public JsonOutput string(String text) {
    reserve(text.length() + 2);
    bytes[size++] = '"';
    int next =
        text.length() >= SHORTEST_COPIED && isLatin1(text) ? copyPlain(text) : putPlain(text);
    size += next;
    while (next < text.length()) {
      next = chunk(text, next, next + Math.min(CHUNK, text.length() - next));
    }
    return raw('"');
  }

  /** Copies all the text, since most needs no escape, and returns how much of it is plain. */
  private int copyPlain(String latin1) {
    copyLatin1(latin1);
    return ByteSearch.plainTextEnd(bytes, size, size + latin1.length()) - size;
  }

  /** Puts the text as far as it is plain, and returns how far that is. */
  private int putPlain(String text) {
    byte[] out = bytes;
    int start = size;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ESCAPES.length || ESCAPES[c] != 0) {
        return i;
      }
      out[start + i] = (byte) c;
    }
    return text.length();
  }

  /** For a compact string the JIT compiler can tell the answer, and drops the loop. */
  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("deprecation") // For Latin-1 it is exact, and no more than a copy.
  private void copyLatin1(String text) {
    text.getBytes(0, text.length(), bytes, size);
  }

  /** Appends part of a string, and returns where it stopped: past the end if a pair lay across. */
  private int chunk(String text, int start, int end) {
    reserve((end - start) * LONGEST_ESCAPE);
    byte[] out = bytes;
    int at = size;
    int i = start;
    while (i < end) {
      char c = text.charAt(i++);
      if (c < ESCAPES.length && ESCAPES[c] == 0) {
        out[at++] = (byte) c;
      } else if (c < 0x80) {
        at = escape(c, out, at);
      } else if (c < 0x800) {
        out[at++] = (byte) (0xC0 | (c >> 6));
        out[at++] = (byte) (0x80 | (c & 0x3F));
      } else if (!Character.isSurrogate(c)) {
        out[at++] = (byte) (0xE0 | (c >> 12));
        out[at++] = (byte) (0x80 | ((c >> 6) & 0x3F));
        out[at++] = (byte) (0x80 | (c & 0x3F));
      } else if (i < text.length() && Character.isSurrogatePair(c, text.charAt(i))) {
        int point = Character.toCodePoint(c, text.charAt(i++));
        out[at++] = (byte) (0xF0 | (point >> 18));
        out[at++] = (byte) (0x80 | ((point >> 12) & 0x3F));
        out[at++] = (byte) (0x80 | ((point >> 6) & 0x3F));
        out[at++] = (byte) (0x80 | (point & 0x3F));
      } else {
        at = escape(c, out, at);
      }
    }
    size = at;
    return i;
  }

  private static int escape(char c, byte[] out, int start) {
    int at = start;
    byte letter = c < ESCAPES.length ? ESCAPES[c] : (byte) 'u';
    out[at++] = '\\';
    out[at++] = letter;
    if (letter != 'u') {
      return at;
    }
    for (int shift = 12; shift >= 0; shift -= 4) {
      out[at++] = (byte) HEX.charAt((c >> shift) & 0xF);
    }
    return at;
  }

  /** Appends a value of any depth. */
  public JsonOutput value(JsonValue root) {
    boolean deep =
        root instanceof JsonObject object
            ? object.depth() > DEEPEST_RECURSION
            : root instanceof JsonArray array && array.depth() > DEEPEST_RECURSION;
    return deep ? deep(root) : shallow(root);
  }

  private JsonOutput shallow(JsonValue value) {
    if (value instanceof JsonString string) {
      return string(string.value());
    } else if (value instanceof JsonObject object) {
      return raw('{').members(object).close('}');
    } else if (value instanceof JsonArray array) {
      raw('[');
      for (JsonValue element : array.elements()) {
        shallow(element).raw(',');
      }
      return close(']');
    }
    return raw(value.toString());
  }

  /** Appends each member, and a comma after it. */
  public JsonOutput members(JsonObject object) {
    if (!object.isEmpty()) {
      object.forEach(this::member);
    }
    return this;
  }

  /** Appends one member, and a comma after it. */
  public JsonOutput member(String name, JsonValue value) {
    int slot = name.hashCode() & (NAMES.length - 1);
    Name known = NAMES[slot];
    if (known != null && known.text.equals(name)) {
      raw(known.encoded);
    } else {
      int start = size;
      string(name).raw(':');
      if (name.length() <= LONGEST_KEPT_NAME) {
        NAMES[slot] = new Name(name, Arrays.copyOfRange(bytes, start, size));
      }
    }
    return value(value).raw(',');
  }

  /** Ends an object or array, in place of the comma after its last item if there is one. */
  public JsonOutput close(char closer) {
    size -= bytes[size - 1] == ',' ? 1 : 0;
    return raw(closer);
  }

  private JsonOutput deep(JsonValue root) {
    Deque<Open> enclosing = new ArrayDeque<>(root.depth());
    Open open = open(root);
    boolean first = true;
    while (open != null) {
      if (!open.rest.hasNext()) {
        raw(open.closer);
        open = enclosing.poll();
        first = false;
        continue;
      }
      if (!first) {
        raw(',');
      }
      Object next = open.rest.next();
      if (next instanceof Map.Entry<?, ?> member) {
        string((String) member.getKey()).raw(':');
        next = member.getValue();
      }
      JsonValue child = (JsonValue) next;
      first = child.depth() > DEEPEST_RECURSION;
      if (first) {
        enclosing.push(open);
        open = open(child);
      } else {
        shallow(child);
      }
    }
    return this;
  }

  private record Open(Iterator<?> rest, char closer) {}

  private Open open(JsonValue container) {
    if (container instanceof JsonObject object) {
      raw('{');
      return new Open(object.members().entrySet().iterator(), '}');
    }
    raw('[');
    return new Open(((JsonArray) container).elements().iterator(), ']');
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      grow(more);
    }
  }

  private void grow(int more) {
    int grown = (int) Math.min(LARGEST_ARRAY, bytes.length * 3L / 2);
    bytes = Arrays.copyOf(bytes, Math.max(grown, Math.addExact(size, more)));
  }

  /** Returns the number of bytes held. */
  public int size() {
    return size;
  }

  /** Returns the live buffer, whose first {@link #size()} bytes count. */
  public byte[] buffer() {
    return bytes;
  }

  /** Empties the buffer, and lets go of it if one large value made it grow. */
  public JsonOutput reset() {
    size = 0;
    if (bytes.length > LARGEST_KEPT) {
      bytes = new byte[CHUNK];
    }
    return this;
  }

  /** Returns a copy of the bytes. */
  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Writes the bytes to a stream. */
  public void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
