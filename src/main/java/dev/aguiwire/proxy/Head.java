package dev.aguiwire.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The start line and headers of an HTTP/1 message, in their own order and spelling. */
record Head(String startLine, List<Field> fields) {
  static final int MAX_BYTES = 64 * 1024;

  private static final String TOKEN = "[\\w!#$%&'*+.^`|~-]+";
  private static final Pattern REQUEST_LINE = Pattern.compile(TOKEN + " \\S+ HTTP/1\\.[01]");
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] \\d{3}( [^\\r]*)?");
  private static final Pattern FIELD = Pattern.compile(TOKEN + ":[^\\r\\x00]*");
  private static final Pattern OF_ONE_HOP =
      Pattern.compile("connection|keep-alive|te|upgrade|http2-settings|proxy-.*");

  record Field(String name, String value) {}

  static Head of(String startLine) {
    return new Head(startLine, List.of());
  }

  static Head readRequest(InputStream in) throws IOException {
    return read(in, REQUEST_LINE);
  }

  static Head readResponse(InputStream in) throws IOException {
    return read(in, STATUS_LINE);
  }

  private static Head read(InputStream in, Pattern start) throws IOException {
    String startLine = readLine(in, MAX_BYTES).strip();
    if (!start.matcher(startLine).matches()) {
      throw new ProtocolException("the first line is not one of HTTP/1.1");
    }
    List<Field> fields = new ArrayList<>();
    int room = MAX_BYTES - startLine.length();
    for (String line = readLine(in, room); !line.isBlank(); line = readLine(in, room)) {
      room -= line.length();
      if (!FIELD.matcher(line.stripTrailing()).matches()) {
        throw new ProtocolException("header " + (fields.size() + 1) + " is not 'Name: value'");
      }
      int colon = line.indexOf(':');
      fields.add(new Field(line.substring(0, colon), line.substring(colon + 1).strip()));
    }
    return new Head(startLine, fields);
  }

  /** Reads a line with its line break, a character for each byte. */
  static String readLine(InputStream in, int room) throws IOException {
    StringBuilder line = new StringBuilder();
    while (line.length() < room) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("the connection was closed");
      }
      line.append((char) next);
      if (next == '\n') {
        return line.toString();
      }
    }
    throw new ProtocolException("the headers take more than " + MAX_BYTES + " bytes");
  }

  String method() {
    return word(0);
  }

  String target() {
    return word(1);
  }

  int status() {
    return Integer.parseInt(word(1));
  }

  private String word(int index) {
    return startLine.split(" ", 3)[index];
  }

  /** Returns a header's values, joined with commas; empty if there is none. */
  String get(String name) {
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(name))
        .map(Field::value)
        .collect(joining(", "));
  }

  /** Returns the items of a header that is a list, in lower case. */
  List<String> items(String name) {
    return Stream.of(get(name).toLowerCase(Locale.ROOT).split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  Head withTarget(String target) {
    return new Head(method() + " " + target + " " + word(2), fields);
  }

  /** Returns this head with a header in place of any of its name. */
  Head with(String name, Object value) {
    return without(name::equalsIgnoreCase).plus(name, value);
  }

  Head with(Map<String, String> headers) {
    Head head = this;
    for (Map.Entry<String, String> header : headers.entrySet()) {
      head = head.with(header.getKey(), header.getValue());
    }
    return head;
  }

  Head plus(String name, Object value) {
    Field added = new Field(name, value.toString());
    return new Head(startLine, Stream.concat(fields.stream(), Stream.of(added)).toList());
  }

  /** Leaves out the headers whose names, in lower case, pass the test. */
  Head without(Predicate<String> unwanted) {
    return new Head(
        startLine,
        fields.stream().filter(f -> !unwanted.test(f.name().toLowerCase(Locale.ROOT))).toList());
  }

  /** Leaves out what concerns only the connection that it came on. The body keeps its framing. */
  Head forNextHop() {
    List<String> named = new ArrayList<>(items("Connection"));
    named.removeAll(List.of("content-length", "transfer-encoding"));
    return without(name -> OF_ONE_HOP.matcher(name).matches() || named.contains(name));
  }

  byte[] toBytes() {
    StringBuilder text = new StringBuilder(startLine).append("\r\n");
    fields.forEach(field -> text.append(field.name() + ": " + field.value() + "\r\n"));
    return text.append("\r\n").toString().getBytes(ISO_8859_1);
  }
}
