package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.internal.TreeReader;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Part of one line of a recording, split around the place at fault. All of it is safe to print.
 *
 * @param linesDown how many lines below the start of the event this one is
 */
record Excerpt(int linesDown, String before, String marked, String after) {
  private static final int WIDTH = 110;
  private static final int MARK_WIDTH = 50;
  private static final int TOO_SHORT_TO_POINT_INTO = 12;
  private static final String CUT = "...";

  private record Extent(int start, int end) {}

  /**
   * Marks the value that the pointer names, or the nearest enclosing one if that is missing. An
   * event as a whole is marked at its type, and text that is not JSON where the parser gave up.
   */
  static Excerpt of(String text, @Nullable String pointer) {
    Extent span;
    try {
      if (pointer == null) {
        requireJson(text);
      }
      span = find(text, pointer == null ? List.of() : JsonPointer.of(pointer).segments());
    } catch (JacksonException e) {
      long offset = e.getLocation() == null ? 0 : e.getLocation().getCharOffset();
      int at = (int) Math.max(0, Math.min(offset, text.length() - 1));
      span =
          text.length() <= TOO_SHORT_TO_POINT_INTO
              ? new Extent(0, text.length())
              : new Extent(at, at + 1);
    }
    return around(text, span);
  }

  private static void requireJson(String text) {
    try (JsonParser parser = TreeReader.parserOf(text)) {
      parser.nextToken();
      parser.skipChildren();
      parser.nextToken();
    }
  }

  private static Extent find(String text, List<String> path) {
    Extent span = path.isEmpty() ? null : member(text, path);
    if (span == null) {
      span = member(text, List.of("type"));
    }
    return span != null ? span : new Extent(0, text.length());
  }

  /** The deepest member or element along the path that exists, or null if none does. */
  private static @Nullable Extent member(String text, List<String> path) {
    try (JsonParser parser = TreeReader.parserOf(text)) {
      parser.nextToken();
      int start = -1;
      for (String segment : path) {
        int child = enter(parser, segment);
        if (child < 0) {
          break;
        }
        start = child;
      }
      parser.skipChildren();
      parser.finishToken();
      return start < 0 ? null : new Extent(start, (int) parser.currentLocation().getCharOffset());
    }
  }

  /** Moves to the child's value and returns where the child starts, or moves past all children. */
  private static int enter(JsonParser parser, String segment) {
    JsonToken container = parser.currentToken();
    if (container == null || !container.isStructStart()) {
      return -1;
    }
    for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      String name = Integer.toString(index);
      if (container == JsonToken.START_OBJECT) {
        name = parser.currentName();
        parser.nextToken();
      }
      if (name.equals(segment)) {
        return start;
      }
      parser.skipChildren();
    }
    return -1;
  }

  private static Excerpt around(String text, Extent span) {
    int start = boundary(text, span.start());
    int lineStart = start;
    while (lineStart > 0 && !isLineBreak(text.charAt(lineStart - 1))) {
      lineStart--;
    }
    int lineEnd = start;
    while (lineEnd < text.length() && !isLineBreak(text.charAt(lineEnd))) {
      lineEnd++;
    }
    int end = boundary(text, Math.min(Math.min(span.end(), lineEnd), start + MARK_WIDTH));
    int room = WIDTH - (end - start);
    int left = Math.max(room * 2 / 3, room - (lineEnd - end));
    int from = boundary(text, Math.max(lineStart, start - left));
    int to = boundary(text, Math.min(lineEnd, end + room - (start - from)));
    int linesDown = 0;
    for (int i = 0; i < lineStart; i++) {
      linesDown += text.charAt(i) == '\n' ? 1 : 0;
    }
    return new Excerpt(
        linesDown,
        (from > lineStart ? CUT : "") + Text.safe(text.substring(from, start).stripLeading()),
        Text.safe(text.substring(start, end)),
        Text.safe(text.substring(end, to)) + (to < lineEnd ? CUT : ""));
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  /** Steps back out of a surrogate pair. */
  private static int boundary(String text, int index) {
    return index > 0 && index < text.length() && text.codePointAt(index - 1) > 0xffff
        ? index - 1
        : index;
  }

  /** How many terminal cells the text takes, near enough to put a mark under it. */
  static int cells(String text) {
    int cells = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (Character.getType(c) != Character.NON_SPACING_MARK) {
        boolean eastAsian = (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xff01 && c <= 0xff60);
        cells += eastAsian || c >= 0x1f300 ? 2 : 1;
      }
    }
    return cells;
  }
}
