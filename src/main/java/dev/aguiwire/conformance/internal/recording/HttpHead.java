package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The start line and headers of an HTTP message, as {@code curl -i} or {@code curl -v} prints them.
 *
 * @param status the response's status, or 0 for a request
 * @param chunked whether the headers announce a chunked body
 * @param verbose whether curl printed it, and so may have printed more among the body
 */
record HttpHead(int status, boolean chunked, boolean verbose) {
  private static final int MAX_LINE = 64 * 1024;
  private static final String[] START_LINES = {"HTTP/", "POST ", "GET ", "PUT "};
  private static final String[] VERBOSE_LINES = {"* ", ">", "<", "{ [", "} ["};

  /** Moves past the head that comes next and returns it, or returns null if none does. */
  static @Nullable HttpHead read(Lookahead in) throws IOException {
    if (in.has(0, "* ") && !holdsEvent(in)) {
      return readVerbose(in);
    }
    if (!startsWithAny(in, START_LINES) || nextLine(in).contains("{\"")) {
      return null;
    }
    int status = status(takeLine(in));
    boolean chunked = false;
    while (isHeader(in) && !holdsEvent(in)) {
      String header = takeLine(in).toLowerCase(Locale.ROOT);
      chunked |= header.startsWith("transfer-encoding:") && header.contains("chunked");
    }
    in.consume(in.pastLineBreak(0));
    return new HttpHead(status, chunked, false);
  }

  private static HttpHead readVerbose(Lookahead in) throws IOException {
    int status = 0;
    while (startsWithAny(in, VERBOSE_LINES) && !holdsEvent(in)) {
      String line = takeLine(in);
      if (line.startsWith("< HTTP/")) {
        status = status(line.substring(2));
      }
    }
    return new HttpHead(status, false, true);
  }

  private static int status(String startLine) {
    int from = startLine.indexOf(' ') + 1;
    if (!startLine.startsWith("HTTP/") || from == 0 || from + 3 > startLine.length()) {
      return 0;
    }
    try {
      return Integer.parseInt(startLine, from, from + 3, 10);
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  private static boolean isHeader(Lookahead in) throws IOException {
    int length = 0;
    for (int c; length < MAX_LINE && (c = in.peek(length)) > ' ' && c < 0x7F; length++) {
      if (c == ':' || c == '{' || c == '[' || c == '"') {
        return c == ':' && length > 0 && !in.has(0, "data:");
      }
    }
    return false;
  }

  private static boolean startsWithAny(Lookahead in, String[] prefixes) throws IOException {
    for (String prefix : prefixes) {
      if (in.has(0, prefix)) {
        return true;
      }
    }
    return false;
  }

  /** A line of a log or a list may begin as one of a head does. */
  private static boolean holdsEvent(Lookahead in) throws IOException {
    return EventNames.AS_TYPE.matcher(nextLine(in)).find();
  }

  private static String nextLine(Lookahead in) throws IOException {
    return in.text(0, in.lineEnd(0, MAX_LINE));
  }

  private static String takeLine(Lookahead in) throws IOException {
    int end = in.lineEnd(0, MAX_LINE);
    String line = in.text(0, end);
    // Converting a file to CRLF doubles the CR of headers, which had one already.
    in.consume(in.has(end, "\r\r\n") ? end + 3 : in.pastLineBreak(end));
    return line;
  }
}
