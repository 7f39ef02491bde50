package dev.aguiwire.conformance.internal.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The few members of a HAR file's entry that matter, wherever the exporter put them among the rest.
 */
final class HarEntry {
  /** The text of a member, and the line of the file that holds it. */
  record Member(String text, long line) {
    static final Member ABSENT = new Member("", 0);
  }

  final List<Member> eventSourceMessages = new ArrayList<>();
  final List<Member> webSocketMessages = new ArrayList<>();
  Member request = Member.ABSENT;
  Member body = Member.ABSENT;
  String method = "";
  String mediaType = "";
  String encoding = "";
  int status = 200;

  /** How many bytes the browser received, or 0 if it does not say. */
  long size;

  private final JsonParser parser;
  private final long linesAbove;

  /** Reads the entry at which the parser stands. */
  HarEntry(JsonParser parser, long linesAbove) {
    this.parser = parser;
    this.linesAbove = linesAbove;
    read("");
  }

  boolean isStream() {
    return mediaType.contains("event-stream")
        || mediaType.contains("ndjson")
        || mediaType.contains("jsonl")
        || mediaType.contains("ag-ui");
  }

  private void read(String path) {
    switch (path) {
      case "",
          "/request",
          "/request/postData",
          "/response",
          "/response/content",
          "/_eventSourceMessages/-",
          "/_webSocketMessages/-" ->
          readMembers(path);
      case "/_eventSourceMessages", "/_webSocketMessages" -> readElements(path);
      case "/request/method" -> method = string();
      case "/request/postData/text" -> request = member();
      case "/response/status" -> status = (int) number(status);
      case "/response/content/size" -> size = number(0);
      case "/response/content/mimeType" -> mediaType = string().toLowerCase(Locale.ROOT);
      case "/response/content/encoding" -> encoding = string();
      case "/response/content/text" -> readBody();
      case "/_eventSourceMessages/-/data" -> eventSourceMessages.add(member());
      case "/_webSocketMessages/-/data" -> webSocketMessages.add(member());
      default -> parser.skipChildren();
    }
  }

  /** A page's scripts and images can be large, and are never read into memory. */
  private void readBody() {
    if (method.equals("GET") && !mediaType.isEmpty() && !isStream()) {
      parser.skipChildren();
    } else {
      body = member();
    }
  }

  private void readMembers(String path) {
    if (!parser.isExpectedStartObjectToken()) {
      parser.skipChildren();
      return;
    }
    for (String name; (name = parser.nextName()) != null; ) {
      parser.nextToken();
      read(path + "/" + name);
    }
  }

  private void readElements(String path) {
    if (!parser.isExpectedStartArrayToken()) {
      parser.skipChildren();
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      read(path + "/-");
    }
  }

  private Member member() {
    long line = linesAbove + parser.currentTokenLocation().getLineNr();
    return new Member(string(), line);
  }

  private long number(long otherwise) {
    String text = string();
    return text.matches("-?\\d{1,18}") ? Long.parseLong(text) : otherwise;
  }

  private String string() {
    parser.skipChildren();
    return parser.getValueAsString("");
  }
}
