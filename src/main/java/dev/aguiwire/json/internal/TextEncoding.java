package dev.aguiwire.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.ByteSourceJsonBootstrapper;
import tools.jackson.core.util.BufferRecycler;

/** The one place where bytes become text, and that knows of the byte order mark. */
public final class TextEncoding {
  /** How many of its first bytes tell a text's encoding. */
  public static final int SIGNATURE_BYTES = 4;

  /** The byte order mark. */
  public static final String MARK = "\uFEFF";

  private static final byte[] MARK_IN_UTF_8 = MARK.getBytes(UTF_8);

  private TextEncoding() {}

  /** Returns the text in bytes of UTF-8, UTF-16 or UTF-32. Invalid bytes read as U+FFFD. */
  public static String decode(byte[] bytes) {
    return withoutMark(new String(bytes, charsetOf(bytes)));
  }

  /** Returns the encoding of the text that begins with these bytes. */
  public static Charset charsetOf(byte[] start) {
    // Padded, since Jackson sees no mark in fewer bytes, and an empty file may hold just that.
    byte[] head = {' ', ' ', ' ', ' '};
    System.arraycopy(start, 0, head, 0, Math.min(start.length, SIGNATURE_BYTES));
    try (IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false,
            null)) {
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, head, 0, head.length)
              .detectEncoding()
              .getJavaName());
    } catch (JacksonException noKnownByteOrder) {
      return UTF_8;
    }
  }

  /** Returns the text after any byte order mark. */
  public static String withoutMark(String text) {
    return text.startsWith(MARK) ? text.substring(1) : text;
  }

  /** Returns where the UTF-8 text in a range begins, after any byte order mark. */
  public static int pastMark(byte[] utf8, int from, int to) {
    return ByteSearch.startsWith(utf8, from, to, MARK_IN_UTF_8)
        ? from + MARK_IN_UTF_8.length
        : from;
  }
}
