package dev.aguiwire.conformance.internal.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.ObjectSurvey.Kind;
import dev.aguiwire.internal.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the form of a file, and moves past all that stands before its events. */
final class FormDetector {
  private static final int MAX_OPEN_ARRAYS = 2;
  private static final int QUOTED_BYTES = 256;

  /** A prompt may stand above the events; a document that quotes them has more lines. */
  private static final int LINES_OF_A_PROMPT = 8;

  private final String source;
  private final Layers layers;
  private final Limits limits;
  private final boolean asSent;
  private final List<String> notes = new ArrayList<>();
  private Lookahead in;
  private Form form = Form.EMPTY;
  private Kind firstObject = Kind.OTHER;
  private @Nullable SavedRequest request;
  private @Nullable List<SavedExchange> exchanges;
  private @Nullable HttpHead head;
  private boolean requestIsBare;
  private boolean hasSeparators;
  private boolean inBlock;
  private boolean quotesEvents;
  private int openArrays;

  private FormDetector(RecordingSource source, Layers layers) throws IOException {
    this.source = source.name();
    this.layers = layers;
    this.limits = source.limits();
    this.asSent = source.isAsSent();
    this.in = layers.decode();
  }

  static FormDetector of(RecordingSource source, Layers layers) throws IOException {
    FormDetector detector = new FormDetector(source, layers);
    try {
      Form form;
      do {
        form = detector.step();
      } while (form == null);
      detector.form = form;
    } catch (NotARecordingException e) {
      layers.explainByCompression();
      throw e;
    }
    return detector;
  }

  Form form() {
    return form;
  }

  /** Returns the stream, at the first event or at the container around it. */
  Lookahead events() {
    return in;
  }

  /** Returns the streams that were taken out of the file, if it is not one itself. */
  @Nullable List<SavedExchange> exchanges() {
    return exchanges;
  }

  Kind firstObject() {
    return firstObject;
  }

  int openArrays() {
    return openArrays;
  }

  /** Returns the request that stood before the events, or that is all there is. */
  @Nullable SavedRequest request() {
    return request;
  }

  /** Says what was unwrapped. */
  List<String> notes() {
    return notes;
  }

  /** Tells whether the events were found deep in something else, which may be only quoting them. */
  boolean quotesEvents() {
    return quotesEvents;
  }

  /** Returns the form of what comes next, or moves past one preamble and returns null. */
  private @Nullable Form step() throws IOException {
    in = layers.decode();
    int status = head == null ? 0 : head.status();
    if (status < 300 && Signatures.isProtobuf(in, limits)) {
      return Form.PROTOBUF;
    }
    if (in.peek(0) == TerminalNoise.ESCAPE) {
      in = withoutNoise();
    }
    hasSeparators |= in.peek(0) == Lookahead.RECORD_SEPARATOR;
    boolean indented = false;
    for (; Lookahead.isWhiteSpace(in.peek(0)); in.consume(1)) {
      indented = in.peek(0) == ' ' || in.peek(0) == '\t';
    }
    HttpHead next = HttpHead.read(in);
    if (next != null) {
      head = next;
      if (next.chunked() && next.status() != 0) {
        layers.removeChunkSizes();
      }
      return null;
    }
    int first = in.peek(0);
    if (status >= 300) {
      throw new NotARecordingException(OtherFormats.errorStatus(status));
    } else if (first < 0) {
      layers.requireIntact();
      return requestIsBare && status == 0 ? Form.REQUEST : Form.EMPTY;
    } else if (first == '{' && beginsJson(1, "\"}")) {
      return object();
    } else if (!asSent && head == null && in.has(0, "\"data:") && Signatures.mentionsEvents(in)) {
      throw NotARecordingException.unclear(
          "it is SSE inside a JSON string; if a tool saved it so, take it out with jq -r, and if the server sent it so, it encodes its response twice");
    } else if (in.has(0, "[DONE]") || (first == '"' && Signatures.mentionsEvents(in))) {
      return Form.JSON_LINES;
    } else if (first == '[' && beginsJson(1, "[]{\"")) {
      return array();
    }
    return text(indented);
  }

  /** Tells JSON from a line such as "[INFO] listening", or a printed dictionary. */
  private boolean beginsJson(int offset, String expected) throws IOException {
    int next = in.peek(new JsonScanner(in, limits).pastWhiteSpace(offset));
    return next < 0 || expected.indexOf(next) >= 0;
  }

  private @Nullable Form text(boolean indented) throws IOException {
    boolean verbose = head != null && head.verbose();
    boolean isBody = asSent || (head != null && head.status() != 0 && !verbose);
    if (((isBody || !indented) && Signatures.isSse(in))
        || (asSent && Signatures.mentionsEvents(in))) {
      in = withoutNoise();
      return verbose ? pasted(false) : Form.SSE;
    }
    String start = in.text(0, in.lineEnd(0, QUOTED_BYTES));
    return unwrap(
        start.matches("\\[\\s*[-\\d.,\\s]*]?|\\[(true|false|null)\\b.*")
            ? "it is a JSON array with no events in it"
            : "it is text with no SSE data lines, and no JSON begins " + Text.quote(start));
  }

  private @Nullable Form object() throws IOException {
    JsonScanner scanner = new JsonScanner(in, limits);
    ObjectSurvey survey = new ObjectSurvey(in, scanner);
    firstObject = survey.survey(0);
    String nothing = "it is JSON with no events in it, and no request";
    if (firstObject == Kind.HAR && !asSent) {
      exchanges = HarArchive.read(source, in, limits);
      return Form.JSON;
    } else if (holdsEnvelope(survey)) {
      return unwrap(nothing);
    } else if (firstObject == Kind.WRAPPER) {
      return Form.JSON;
    }
    int end = scanner.valueEnd(0);
    if (takeRequest(survey, scanner, end)) {
      return null;
    } else if (!isEvent(survey)) {
      return unwrap(nothing);
    }
    int next = end;
    while (next < end + Signatures.HEAD && (in.peek(next) == ' ' || in.peek(next) == '\t')) {
      next++;
    }
    boolean aloneOnItsLine = in.lineEnd(0, end) == end && "{,".indexOf(in.peek(next)) < 0;
    if (!aloneOnItsLine || hasSeparators) {
      return Form.JSON;
    }
    in = withoutNoise();
    return Form.JSON_LINES;
  }

  private @Nullable Form array() throws IOException {
    JsonScanner scanner = new JsonScanner(in, limits);
    while (openArrays < MAX_OPEN_ARRAYS && in.skipWhiteSpace() == '[') {
      in.consume(1);
      openArrays++;
    }
    String nothing = "it is a JSON array with no events in it";
    int first = in.skipWhiteSpace();
    if (first == '{' && beginsJson(1, "\"}")) {
      ObjectSurvey survey = new ObjectSurvey(in, scanner);
      firstObject = survey.survey(0);
      boolean bare =
          firstObject != Kind.HAR
              && !holdsEnvelope(survey)
              && (firstObject == Kind.WRAPPER
                  || takeRequest(survey, scanner, scanner.valueEnd(0))
                  || isEvent(survey));
      return bare ? Form.JSON : unwrap(nothing);
    } else if (first < 0 || first == ']') {
      return Form.JSON;
    }
    scanner.valueEnd(0);
    boolean bare =
        scanner.wasCutOff() || ((asSent || first == '[') && Signatures.mentionsEvents(in));
    return bare ? Form.JSON : unwrap(nothing);
  }

  private boolean holdsEnvelope(ObjectSurvey survey) throws IOException {
    if (asSent || (firstObject == Kind.REQUEST && survey.isWholeRequest())) {
      return false;
    }
    Wrapping wrapping = new Wrapping(in, limits);
    return firstObject == Kind.WRAPPER
        ? wrapping.listsEnvelopes(survey.listStart())
        : wrapping.isEnvelope(0, firstObject);
  }

  private boolean isEvent(ObjectSurvey survey) throws IOException {
    return firstObject == Kind.EVENT
        || (asSent && Signatures.mentionsEvents(in))
        || new Wrapping(in, limits).isFaultyEvent(survey);
  }

  /** Looks for events in what is no plain recording. On the wire, nothing is wrapping. */
  private @Nullable Form unwrap(String otherwise) throws IOException {
    if (asSent) {
      throw new NotARecordingException(
          requireNonNullElse(new OtherFormats(in).wholeFile(), otherwise));
    }
    firstObject = Kind.OTHER;
    openArrays = 0;
    in = withoutNoise();
    long firstLine = in.line();
    WrappedText text = new WrappedText(source, in, limits, !inBlock);
    WrappedText.Content content = text.read(otherwise);
    if (content instanceof WrappedText.Scattered scattered && !scattered.streams().isEmpty()) {
      quotesEvents = true;
      exchanges = scattered.streams().exchanges();

      return Form.JSON_LINES;
    }
    request = request == null ? text.request() : request;
    if (content instanceof WrappedText.Sse sse) {
      quotesEvents |= in.line() - firstLine > LINES_OF_A_PROMPT;
      return pasted(sse.otherTextHasCrlf());
    }
    quotesEvents = true;
    if (content instanceof WrappedText.Block block) {
      inBlock = true;
      head = null;
      notes.add(
          "read the Markdown code block that begins on line "
              + block.line()
              + ", and passed over the text around it");
      in = layers.narrowTo(block.text(), block.line());
      return null;
    }
    notes.add(
        "unwrapped the request on line "
            + requireNonNull(request).frame().line()
            + ", and found no events");
    return Form.REQUEST;
  }

  private Form pasted(boolean dropsCarriageReturns) {
    notes.add("read the SSE that begins on line " + in.line() + ", and passed over the other text");
    in = layers.narrowTo(new PastedSse(in, dropsCarriageReturns), in.line());
    return Form.SSE;
  }

  private Lookahead withoutNoise() {
    return asSent ? in : layers.removeTerminalNoise();
  }

  /** Moves past the object that comes next, if it is the request or holds it. */
  private boolean takeRequest(ObjectSurvey survey, JsonScanner scanner, int end)
      throws IOException {
    if (request != null) {
      return false;
    }
    if (firstObject == Kind.REQUEST_ENVELOPE) {
      int start = survey.requestStart();
      byte[] json = in.copy(start, scanner.valueEnd(start));
      in.consume(start);
      request = SavedRequest.of(source, json, in.line());
      in.consume(end - start);
      requestIsBare = survey.requestIsBody();
      if (requestIsBare) {
        notes.add("unwrapped the request from the envelope around it, at \"/body\"");
      }
      return true;
    }
    if (firstObject != Kind.REQUEST) {
      return false;
    }
    int after = scanner.pastWhiteSpace(end);
    if (survey.isWholeRequest() || in.peek(after) < 0 || in.has(after, "data:")) {
      request = SavedRequest.of(source, in.copy(0, end), in.line());
      requestIsBare = true;
      in.consume(end);
      return true;
    }
    return false;
  }
}
