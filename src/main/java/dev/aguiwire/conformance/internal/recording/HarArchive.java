package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Picks the AG-UI exchanges out of a browser's HTTP archive, passing over all else in it. */
final class HarArchive {

  private final String source;
  private final JsonParser parser;
  private final Limits limits;
  private final long lineOffset;
  private final List<SavedExchange> exchanges = new ArrayList<>();
  private final Map<JsonValue, SavedExchange> latestOfThread = new HashMap<>();
  private boolean sawStreamWithoutBody;

  private HarArchive(String source, JsonParser parser, Limits limits, long firstLine) {
    this.source = source;
    this.parser = parser;
    this.limits = limits;
    this.lineOffset = firstLine - 1;
  }

  /** Returns the archive's exchanges in order, of which there is at least one. */
  static List<SavedExchange> read(String source, Lookahead in, Limits limits) throws IOException {
    JsonFactory factory = EventSearch.factory(limits);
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

  private List<SavedExchange> readExchanges() throws IOException {
    parser.nextToken();
    if (moveTo("log") && moveTo("entries") && parser.isExpectedStartArrayToken()) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        add(new HarEntry(parser, lineOffset));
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

  private void add(HarEntry entry) throws IOException {
    if (!entry.webSocketMessages.isEmpty()) {
      addWebSocket(entry);
      return;
    } else if (entry.status / 100 == 3) {
      return; // The browser follows a redirect in an entry of its own.
    }
    SavedRequest request = request(entry.request);
    SavedExchange exchange = HarBody.read(entry, request);
    if (entry.status >= 400 || (entry.status <= 0 && exchange.body().length == 0)) {
      if (request != null && entry.request.text().contains("\"runId\"")) {
        keep(SavedExchange.of(request, new byte[0], exchange.lines(), null).refused(entry.status));
      }
      return;
    }
    boolean bodiless = exchange.body().length == 0;
    boolean namesEvents =
        Signatures.mentionsEvents(new Lookahead(new ByteArrayInputStream(exchange.body()), 1));
    // An export may have left out the request's body as well.
    boolean mayBeRun =
        request != null
            || (bodiless && entry.method.equals("POST") && entry.request.text().isEmpty());
    sawStreamWithoutBody |= bodiless && entry.isStream();
    if (entry.mediaType.startsWith(WireFormat.PROTOBUF.mediaType())
        || (entry.isStream() ? namesEvents || mayBeRun : namesEvents && request != null)) {
      keep(exchange);
    }
  }

  private void addWebSocket(HarEntry entry) {
    EventSearch search = new EventSearch(limits);
    entry.webSocketMessages.forEach(message -> search.inString(message.text(), message.line()));
    List<SavedExchange> runs;
    try {
      FoundStreams streams = new FoundStreams(source, search.found());
      runs = streams.isEmpty() ? List.of() : streams.exchanges();
    } catch (NotARecordingException unclear) {
      runs =
          List.of(
              SavedExchange.of(null, new byte[0], any -> 0, null)
                  .damaged("in a WebSocket's messages, " + unclear.reason()));
    }
    for (SavedExchange run : runs) {
      keep(run.noted("unwrapped the events from a WebSocket's messages"));
    }
  }

  private @Nullable SavedRequest request(HarEntry.Member body) throws IOException {
    SavedRequest request =
        SavedRequest.ofBody(source, body.text().getBytes(UTF_8), body.line(), limits, false);
    return request == null || request.onlyConnects(body.text()) ? null : request;
  }

  private void keep(SavedExchange exchange) {
    JsonValue thread = threadOf(exchange.request());
    SavedExchange linked = exchange.inBrowserAfter(latestOfThread.get(thread));
    if (thread != null) {
      latestOfThread.put(thread, linked);
    }
    exchanges.add(linked);
  }

  private @Nullable JsonValue threadOf(@Nullable SavedRequest request) {
    try {
      return request == null ? null : request.parse(limits).find("/threadId").orElse(null);
    } catch (SyntaxException reportedByTheChecker) {
      return null;
    }
  }
}
