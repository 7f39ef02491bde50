package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** Tells what a JSON object is from the names of its members, looking no further than it must. */
final class ObjectSurvey {
  /** What an object at the start of a file can be. */
  enum Kind {
    EVENT,
    /** An object with a list of events in it. */
    WRAPPER,
    HAR,
    REQUEST,
    /** An object with the request in it, such as {@code {"__request__": …}}. */
    REQUEST_ENVELOPE,
    OTHER
  }

  private static final int MAX_NAME = 64;
  private static final Set<String> TYPE_NAMES =
      Set.of("type", "$type", "@type", "event", "eventtype", "eventname", "kind", "name");

  private final Lookahead in;
  private final JsonScanner scanner;
  private boolean hasType;
  private boolean namesEvent;
  private boolean hasIds;
  private boolean hasMessages;
  private int requestStart = -1;
  private int listStart = -1;
  private boolean requestIsBody;

  ObjectSurvey(Lookahead in, JsonScanner scanner) {
    this.in = in;
    this.scanner = scanner;
  }

  /** Tells whether a member with this name, whose value begins with this byte, lists events. */
  static boolean listsEvents(String name, int first) {
    return first == '[' && (name.equals("events") || name.equals("stream") || name.equals("runs"));
  }

  /** Returns the name of a member, given the extent of its quoted form; a long one as "". */
  static String name(Lookahead in, int start, int end) {
    return end - start < 2 || end - start > MAX_NAME ? "" : in.text(start + 1, end - 1);
  }

  /** Tells whether the member with this name, whose value is at {@code start}, is the request. */
  static boolean holdsRequest(String name, Lookahead in, JsonScanner scanner, int start)
      throws IOException {
    if (in.peek(start) != '{') {
      return false;
    }
    if (name.equals("__request__")) {
      return true;
    }
    ObjectSurvey inner = new ObjectSurvey(in, scanner);
    return (name.equals("request") || name.equals("input") || name.equals("body"))
        && inner.survey(start, false) == Kind.REQUEST
        && inner.hasIds;
  }

  /** Surveys the object at {@code start}. An instance serves for one object. */
  Kind survey(int start) throws IOException {
    return survey(start, true);
  }

  /** Tells whether a request has {@code messages}, which no event that lacks its type has alone. */
  boolean isWholeRequest() {
    return hasIds && hasMessages;
  }

  /** Tells whether it has an event's type, if under another name or in another spelling. */
  boolean namesEvent() {
    return namesEvent;
  }

  boolean hasTypeOrIds() {
    return hasType || hasIds;
  }

  /** Returns where the list of a wrapper begins. */
  int listStart() {
    return listStart;
  }

  /**
   * Tells whether the envelope is one that a front end sends, as CopilotKit's, and no recorder's.
   */
  boolean requestIsBody() {
    return requestIsBody;
  }

  /** Returns where the request inside an envelope begins. */
  int requestStart() {
    return requestStart;
  }

  private Kind survey(int start, boolean outermost) throws IOException {
    int offset = scanner.pastWhiteSpace(start + 1);
    while (in.peek(offset) == '"') {
      int nameEnd = scanner.valueEnd(offset);
      String name = name(in, offset, nameEnd);
      int colon = scanner.pastWhiteSpace(nameEnd);
      if (in.peek(colon) != ':') {
        break;
      }
      int value = scanner.pastWhiteSpace(colon + 1);
      int first = in.peek(value);
      if (name.equals("type") && first == '"' && isUpperCase(value + 1)) {
        return Kind.EVENT;
      }
      if (listsEvents(name, first)) {
        listStart = value;
        return Kind.WRAPPER;
      }
      if (name.equals("log") && first == '{' && isArchive(value)) {
        return Kind.HAR;
      }
      if (outermost && holdsRequest(name, in, scanner, value)) {
        requestStart = value;
        requestIsBody = name.equals("body");
      }
      note(name);
      if (first == '"' && TYPE_NAMES.contains(Text.fold(name))) {
        namesEvent |= EventNames.isDistinctive(name(in, value, scanner.valueEnd(value)));
      }
      offset = scanner.pastWhiteSpace(scanner.valueEnd(value));
      if (in.peek(offset) != ',') {
        break;
      }
      offset = scanner.pastWhiteSpace(offset + 1);
    }
    return conclusion();
  }

  /** Structured logs have a member named "log" too, with other members in it. */
  private boolean isArchive(int log) throws IOException {
    int first = scanner.pastWhiteSpace(log + 1);
    return name(in, first, scanner.valueEnd(first))
        .matches("version|creator|browser|pages|entries|comment|_.*|");
  }

  private void note(String name) {
    String plain = name.replace("_", "").toLowerCase(Locale.ROOT);
    hasType |= plain.equals("type");
    hasIds |= plain.equals("threadid") || plain.equals("runid");
    hasMessages |= plain.equals("messages");
  }

  private Kind conclusion() {
    if (hasType && !isWholeRequest()) {
      return Kind.OTHER;
    }
    if (hasIds || hasMessages) {
      return Kind.REQUEST;
    }
    return requestStart >= 0 ? Kind.REQUEST_ENVELOPE : Kind.OTHER;
  }

  private boolean isUpperCase(int offset) throws IOException {
    for (int i = 0; i < 2; i++) {
      int c = in.peek(offset + i);
      if (c < 'A' || c > 'Z') {
        return false;
      }
    }
    return true;
  }
}
