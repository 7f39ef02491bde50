package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.internal.recording.Found.Kind;
import dev.aguiwire.conformance.internal.recording.Found.Names;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.internal.ByteSearch;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Finds events and requests in two ways that call each other: as JSON within a line of other text,
 * and at a path within other JSON, whose strings are text again. It knows no tool's format.
 */
final class EventSearch {
  private static final int MAX_PATH_DEPTH = 16;
  private static final int MAX_QUOTINGS = 3;
  private static final int MAX_NAME = 64;
  private static final int MAX_PREFIX = 200;
  private static final byte[] DONE = "[DONE]".getBytes(UTF_8);
  private static final byte[] ESCAPED_OBJECT = "{\\\"".getBytes(UTF_8);
  private static final byte[] ESCAPED_LINE_FEED = "\\n".getBytes(UTF_8);
  private static final byte[] PRINTED_DATA = "'data: ".getBytes(UTF_8);

  private final Limits limits;
  private final JsonFactory factory;
  private final List<Found> found = new ArrayList<>();
  private int lists;

  /**
   * Where a text stands.
   *
   * @param quotings how many JSON strings are around it; in one, all is on the same line
   */
  private record Site(long line, String path, String prefix, int list, int quotings) {}

  EventSearch(Limits limits) {
    this.limits = limits;
    this.factory = factory(limits);
  }

  /** Returns a factory of parsers that keep to the limits on depth and on a string's length. */
  static JsonFactory factory(Limits limits) {
    return JsonFactory.builder()
        .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxStringLength(limits.maxFrameBytes())
                .maxNameLength(limits.maxFrameBytes())
                .maxNumberLength(limits.maxFrameBytes())
                .maxNestingDepth(limits.maxDepth())
                .build())
        .build();
  }

  /** Returns what has been found, in order. */
  List<Found> found() {
    return found;
  }

  /** Searches text that begins at a line of the file. The bytes are not kept. */
  EventSearch in(byte[] bytes, int from, int to, long line) {
    int before = found.size();
    text(bytes, from, to, new Site(line, "", "", 0, 0));
    found.subList(before, found.size()).replaceAll(Found::kept);
    return this;
  }

  /** Searches text that the file holds as a string. */
  void inString(String text, long line) {
    byte[] bytes = text.getBytes(UTF_8);
    text(bytes, 0, bytes.length, new Site(line, "", "", 0, 1));
  }

  private void text(byte[] bytes, int from, int to, Site site) {
    int before = found.size();
    long line = site.line();
    int prefixStart = from;
    int quote = -1;
    boolean mayBeBroken = true;
    for (int at = from; at < to; ) {
      int next = at + 1;
      boolean quoted = quote >= 0 && ByteSearch.startsWith(bytes, at, to, ESCAPED_OBJECT);
      boolean done = ByteSearch.startsWith(bytes, at, to, DONE);
      if (quoted || done || beginsObject(bytes, at, to)) {
        int start = quoted ? quote : at;
        String prefix = site.prefix() + letters(bytes, prefixStart, start);
        Site here = new Site(line, site.path(), prefix, site.list(), site.quotings());
        if (!done) {
          Walk walk = new Walk(bytes, start, here);
          if (!walk.read(to) && mayBeBroken) {
            mayBeBroken = false; // Asked once, or many failures would cost the square.
            if (namesAType(bytes, start, to)) {
              addBroken(bytes, start, to, here);
              return;
            }
          }
          next = Math.max(next, Math.min(walk.end, to));
        } else if (prefix.endsWith("data")) {
          found.add(
              new Found(
                  Kind.EVENT,
                  Frame.of(bytes, at, DONE.length, line),
                  site.path(),
                  prefix,
                  site.list(),
                  Names.NONE));
        }
        prefixStart = next;
        quote = -1;
      } else if (bytes[at] == '"' && (at == from || bytes[at - 1] != '\\')) {
        quote = at;
      } else if (bytes[at] == '\n') {
        prefixStart = next;
        quote = -1;
      }
      for (; at < next; at++) {
        line += bytes[at] == '\n' && site.quotings() == 0 ? 1 : 0;
      }
    }
    if (mayBeBroken
        && found.size() == before
        && prefixStart == from
        && namesAType(bytes, from, to)) {
      addBroken(bytes, from, to, site);
    }
  }

  private void addBroken(byte[] bytes, int from, int to, Site site) {
    Frame start = Frame.of(bytes, from, Math.min(to - from, MAX_PREFIX), site.line());
    found.add(new Found(Kind.BROKEN, start, site.path(), site.prefix(), site.list(), Names.NONE));
  }

  private static boolean namesAType(byte[] bytes, int from, int to) {
    return EventNames.AS_TYPE.matcher(new String(bytes, from, to - from, ISO_8859_1)).find();
  }

  private static boolean beginsObject(byte[] bytes, int at, int to) {
    if (bytes[at] != '{') {
      return false;
    }
    int next = at + 1;
    while (next < to && Lookahead.isWhiteSpace(bytes[next])) {
      next++;
    }
    return next < to && bytes[next] == '"';
  }

  /** Without its digits and punctuation, a log's prefix is the same from one event to the next. */
  private static String letters(byte[] bytes, int from, int to) {
    StringBuilder letters = new StringBuilder();
    for (int at = Math.max(from, to - MAX_PREFIX); at < to; at++) {
      if (bytes[at] > 0 && Character.isLetter(bytes[at])) {
        letters.append((char) bytes[at]);
      }
    }
    return letters.toString();
  }

  /** One pass over one JSON value. */
  private final class Walk {
    private final byte[] bytes;
    private final int start;
    private final Site site;

    /** Where the value ended, or proved to be no JSON. */
    private int end;

    Walk(byte[] bytes, int start, Site site) {
      this.bytes = bytes;
      this.start = start;
      this.site = site;
    }

    /** Returns whether the value could be read as it was sent. */
    boolean read(int to) {
      if (bytes[start + 1] == 0) {
        return false; // The parser would take it for UTF-16.
      }
      int before = found.size();
      try (JsonParser parser =
          factory.createParser(ObjectReadContext.empty(), bytes, start, to - start)) {
        try {
          parser.nextToken();
          value(parser, site.path(), site.list(), 0, site.prefix().endsWith("data"));
        } finally {
          end = start + (int) parser.currentLocation().getByteOffset();
        }
        if (!isInPrintedString(to)) {
          return true;
        }
      } catch (JacksonException notJson) {
        if (notJson instanceof StreamConstraintsException
            && notJson.getOriginalMessage().contains("nesting depth")) {
          throw limits.exceeded(Limit.NESTING_DEPTH);
        }
      }
      found.subList(before, found.size()).clear();
      return false;
    }

    /** A string that a program printed has its backslashes doubled, and would be misread. */
    private boolean isInPrintedString(int to) {
      int opening = start - PRINTED_DATA.length;
      boolean isPrintedLine =
          opening >= 0 && ByteSearch.startsWith(bytes, opening, to, PRINTED_DATA);
      return (isPrintedLine || ByteSearch.startsWith(bytes, end, to, ESCAPED_LINE_FEED))
          && new String(bytes, start, end - start, ISO_8859_1).indexOf('\\') >= 0;
    }

    private void value(JsonParser parser, String path, int list, int depth, boolean isItem) {
      if (depth > MAX_PATH_DEPTH) {
        parser.skipChildren();
      } else if (parser.isExpectedStartObjectToken()) {
        object(parser, path, list, depth, isItem);
      } else if (parser.isExpectedStartArrayToken()) {
        int own = ++lists;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          value(parser, path + "/*", own, depth + 1, true);
        }
      } else if (parser.hasToken(JsonToken.VALUE_STRING)) {
        string(parser, path, list);
      }
    }

    private void string(JsonParser parser, String path, int list) {
      String text = parser.getString();
      if (site.quotings() == MAX_QUOTINGS || text.indexOf('"') < 0) {
        return;
      }
      int before = found.size();
      byte[] inner = text.getBytes(UTF_8);
      text(
          inner,
          0,
          inner.length,
          new Site(line(parser), path, site.prefix(), list, site.quotings() + 1));
      if (found.size() > before + 1) {
        int own = ++lists;
        found.subList(before, found.size()).replaceAll(each -> each.in(own));
      }
    }

    private void object(JsonParser parser, String path, int list, int depth, boolean isItem) {
      int from = start + (int) parser.currentTokenLocation().getByteOffset();
      long line = line(parser);
      int before = found.size();
      String type = "";
      String threadId = "";
      String runId = "";
      boolean hasMessages = false;
      for (String name; (name = parser.nextName()) != null; ) {
        boolean isText = parser.nextToken() == JsonToken.VALUE_STRING;
        hasMessages |= name.equals("messages");
        if (isText && name.equalsIgnoreCase("type")) {
          type = parser.getString();
        } else if (isText && name.equals("threadId")) {
          threadId = parser.getString();
        } else if (isText && name.equals("runId")) {
          runId = parser.getString();
        } else {
          value(parser, path + "/" + Text.shorten(name, MAX_NAME), list, depth + 1, false);
        }
      }
      List<Found> inside = found.subList(before, found.size());
      Kind kind;
      if (EventNames.isPossible(type)) {
        kind = wraps(type, path, inside) ? null : Kind.EVENT;
      } else if (hasMessages && !threadId.isEmpty() && !runId.isEmpty()) {
        kind = Kind.REQUEST;
      } else {
        kind = isItem && inside.isEmpty() && followsEventAt(path, list) ? Kind.EVENT : null;
      }
      if (kind != null) {
        inside.clear();
        int to = start + (int) parser.currentTokenLocation().getByteOffset() + 1;
        Frame frame = Frame.of(bytes, from, to - from, line);
        found.add(
            new Found(kind, frame, path, site.prefix(), list, new Names(type, threadId, runId)));
      }
    }

    /**
     * What stands in a list or a data field among the events of a run is one too, however faulty.
     */
    private boolean followsEventAt(String path, int list) {
      Found last = found.isEmpty() ? null : found.get(found.size() - 1);
      return last != null
          && last.kind() == Kind.EVENT
          && !last.endsRun()
          && last.list() == list
          && last.path().equals(path)
          && last.prefix().equals(site.prefix());
    }

    private long line(JsonParser parser) {
      return site.line()
          + (site.quotings() > 0 ? 0 : parser.currentTokenLocation().getLineNr() - 1);
    }
  }

  /** An envelope has a type of its own, or repeats that of an event which is in no field of it. */
  private static boolean wraps(String type, String path, List<Found> inside) {
    Shape shape = inside.isEmpty() ? null : Union.of(Event.class).member(type);
    for (Found inner : inside) {
      String member = inner.path().substring(path.length() + 1).split("/", 2)[0];
      String innerType = inner.names().type();
      if (shape == null
          ? EventNames.isPossible(innerType) || inner.kind() != Kind.EVENT
          : innerType.equals(type) && shape.field(member) == null && !member.equals("raw_event")) {
        return true;
      }
    }
    return false;
  }
}
