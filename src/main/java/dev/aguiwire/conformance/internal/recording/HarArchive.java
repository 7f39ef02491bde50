package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Picks the AG-UI exchanges out of a browser's HTTP archive, passing over all else in it. */
final class HarArchive {
  /**
   * One request and the stream that answered it.
   *
   * @param line the line of the archive that holds the response's body
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
  record Exchange(@Nullable SavedRequest request, byte[] body, long line) {}

  private final String source;
  private final JsonParser parser;
  private final Limits limits;
  private final long lineOffset;
  private final List<Exchange> exchanges = new ArrayList<>();
  private boolean sawStreamWithoutBody;

  private HarArchive(String source, JsonParser parser, Limits limits, long firstLine) {
    this.source = source;
    this.parser = parser;
    this.limits = limits;
    this.lineOffset = firstLine - 1;
  }

  /** Returns the archive's exchanges in order, of which there is at least one. */
  static List<Exchange> read(String source, Lookahead in, Limits limits) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxStringLength(limits.maxFrameBytes())
                    .maxNestingDepth(limits.maxDepth())
                    .build())
            .build();
    long firstLine = in.line();
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), (InputStream) in)) {
      return new HarArchive(source, parser, limits, firstLine).readExchanges();
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (StreamConstraintsException e) {
      boolean depth = e.getOriginalMessage().contains("nesting depth");
      throw limits.exceeded(depth ? Limit.NESTING_DEPTH : Limit.FRAME_BYTES);
    } catch (JacksonException e) {
      long line = firstLine - 1 + (e.getLocation() == null ? 1 : e.getLocation().getLineNr());
      throw new SyntaxException(
          "a HAR file", "broken JSON on line " + line, "the export is cut short or was edited");
    }
  }

  private List<Exchange> readExchanges() throws IOException {
    parser.nextToken();
    if (moveTo("log") && moveTo("entries") && parser.isExpectedStartArrayToken()) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        Entry entry = new Entry();
        entry.read("");
        add(entry);
      }
    }
    if (exchanges.isEmpty()) {
      throw new NotARecordingException(
          sawStreamWithoutBody
              ? "it is a HAR file whose event streams have no bodies; export it with content"
              : "it is a HAR file with no AG-UI response in it");
    }
    return exchanges;
  }

  private boolean moveTo(String member) {
    if (!parser.isExpectedStartObjectToken()) {
      return false;
    }
    for (String name; (name = parser.nextName()) != null; parser.skipChildren()) {
      parser.nextToken();
      if (name.equals(member)) {
        return true;
      }
    }
    return false;
  }

  private void add(Entry entry) throws IOException {
    byte[] body = entry.body();
    if (entry.status >= 300 || body.length == 0) {
      sawStreamWithoutBody |= entry.isStream();
      return;
    }
    SavedRequest request = entry.request();
    boolean namesEvents =
        Signatures.mentionsEvents(new Lookahead(new ByteArrayInputStream(body), 1));
    if (entry.mediaType.startsWith(WireFormat.PROTOBUF.mediaType())
        || (entry.isStream() ? namesEvents || request != null : namesEvents && request != null)) {
      exchanges.add(new Exchange(request, body, entry.bodyLine));
    }
  }

  /** The few members of an entry that matter, wherever the exporter put them among the rest. */
  private final class Entry {
    private final StringBuilder messages = new StringBuilder();
    private String method = "";
    private String mediaType = "";
    private String encoding = "";
    private String requestText = "";
    private String bodyText = "";
    private int status;
    private long requestLine;
    private long bodyLine;

    void read(String path) {
      switch (path) {
        case "",
            "/request",
            "/request/postData",
            "/response",
            "/response/content",
            "/_eventSourceMessages/-" ->
            readMembers(path);
        case "/_eventSourceMessages" -> readElements(path);
        case "/request/method" -> method = string();
        case "/request/postData/text" -> {
          requestLine = line();
          requestText = string();
        }
        case "/response/status" -> status = string().matches("[3-5]\\d\\d") ? 300 : 200;
        case "/response/content/mimeType" -> mediaType = string().toLowerCase(Locale.ROOT);
        case "/response/content/encoding" -> encoding = string();
        case "/response/content/text" -> readBody();
        case "/_eventSourceMessages/-/data" -> {
          bodyLine = bodyLine == 0 ? line() : bodyLine;
          messages.append("data: ").append(string().replace("\n", "\ndata: ")).append("\n\n");
        }
        default -> parser.skipChildren();
      }
    }

    boolean isStream() {
      return mediaType.contains("event-stream")
          || mediaType.contains("ndjson")
          || mediaType.contains("jsonl")
          || mediaType.contains("ag-ui");
    }

    /** Chromium may keep an event stream as a list of messages in place of a body. */
    byte[] body() {
      if (bodyText.isEmpty()) {
        return messages.toString().getBytes(UTF_8);
      }
      try {
        return encoding.equals("base64")
            ? Base64.getMimeDecoder().decode(bodyText)
            : bodyText.getBytes(UTF_8);
      } catch (IllegalArgumentException e) {
        return bodyText.getBytes(UTF_8);
      }
    }

    @Nullable SavedRequest request() throws IOException {
      byte[] json = requestText.getBytes(UTF_8);
      Lookahead in = new Lookahead(new ByteArrayInputStream(json), 1);
      if (in.skipWhiteSpace() != '{') {
        return null;
      }
      ObjectSurvey survey = new ObjectSurvey(in, new JsonScanner(in, limits));
      return survey.survey(0) == ObjectSurvey.Kind.REQUEST && survey.isWholeRequest()
          ? SavedRequest.of(source, json, requestLine)
          : null;
    }

    /** A page's scripts and images can be large, and are never read into memory. */
    private void readBody() {
      if (method.equals("GET") && !mediaType.isEmpty() && !isStream()) {
        parser.skipChildren();
      } else {
        bodyLine = line();
        bodyText = string();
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

    private String string() {
      parser.skipChildren();
      return parser.getValueAsString("");
    }

    private long line() {
      return lineOffset + parser.currentTokenLocation().getLineNr();
    }
  }
}
