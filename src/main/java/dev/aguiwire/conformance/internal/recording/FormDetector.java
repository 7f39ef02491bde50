package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.ObjectSurvey.Kind;
import dev.aguiwire.internal.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Works out how a file is laid out, and moves past all that stands before its events. */
final class FormDetector {
  private static final int MAX_OPEN_ARRAYS = 2;
  private static final int QUOTED_BYTES = 256;

  private final String source;
  private final Layers layers;
  private final Limits limits;
  private Lookahead in;
  private Form form = Form.EMPTY;
  private Kind firstObject = Kind.OTHER;
  private @Nullable SavedRequest request;
  private boolean requestIsBare;
  private boolean hasSeparators;
  private int status;
  private int openArrays;

  private FormDetector(String source, Layers layers, Limits limits) throws IOException {
    this.source = source;
    this.layers = layers;
    this.limits = limits;
    this.in = layers.decode();
  }

  static FormDetector of(String source, Layers layers, Limits limits) throws IOException {
    FormDetector layout = new FormDetector(source, layers, limits);
    try {
      Form form;
      do {
        form = layout.step();
      } while (form == null);
      layout.form = form;
    } catch (NotARecordingException e) {
      layers.explainByCompression();
      throw e;
    }
    return layout;
  }

  Form form() {
    return form;
  }

  /** Returns the stream, at the first event or at the container around it. */
  Lookahead events() {
    return in;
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

  /** Returns the form of what comes next, or moves past one preamble and returns null. */
  private @Nullable Form step() throws IOException {
    in = layers.decode();
    if (status < 300 && Signatures.isProtobuf(in, limits)) {
      return Form.PROTOBUF;
    }
    hasSeparators |= in.peek(0) == Lookahead.RECORD_SEPARATOR;
    int first = in.skipWhiteSpace();
    HttpHead head = HttpHead.read(in);
    if (head != null) {
      status = head.status();
      if (head.chunked() && status != 0) {
        layers.removeChunkSizes();
      }
      return null;
    }
    if (status >= 300) {
      throw new NotARecordingException(
          "it is an HTTP response with status " + status + ", so no run was started");
    }
    if (first < 0) {
      layers.requireIntact();
      return requestIsBare && status == 0 ? Form.REQUEST : Form.EMPTY;
    }
    if (first == '{') {
      return object();
    }
    if (in.has(0, "[DONE]") || (first == '"' && Signatures.mentionsEvents(in))) {
      return Form.JSON_LINES;
    }
    return first == '[' && isJsonArray() ? array() : lines(textThatIsNeither());
  }

  private @Nullable Form object() throws IOException {
    JsonScanner scanner = new JsonScanner(in, limits);
    ObjectSurvey survey = new ObjectSurvey(in, scanner);
    firstObject = survey.survey(0);
    if (firstObject == Kind.WRAPPER || firstObject == Kind.HAR) {
      return Form.JSON;
    }
    int end = scanner.valueEnd(0);
    boolean cutOff = scanner.wasCutOff();
    if (takeRequest(survey, scanner, end)) {
      return null;
    }
    if (firstObject != Kind.EVENT && !cutOff && !Signatures.mentionsEvents(in)) {
      return lines("it is JSON with no events in it, and no request");
    }
    int next = end;
    while (next < end + Signatures.HEAD && (in.peek(next) == ' ' || in.peek(next) == '\t')) {
      next++;
    }
    boolean aloneOnItsLine = in.lineEnd(0, end) == end && "{,".indexOf(in.peek(next)) < 0;
    return aloneOnItsLine && !hasSeparators ? Form.JSON_LINES : Form.JSON;
  }

  /** Tells an array from a line such as "[INFO] listening" above the events. */
  private boolean isJsonArray() throws IOException {
    int next = in.peek(new JsonScanner(in, limits).pastWhiteSpace(1));
    return next < 0 || "[]{\"".indexOf(next) >= 0 || Signatures.formOfLines(in) == null;
  }

  private Form array() throws IOException {
    JsonScanner scanner = new JsonScanner(in, limits);
    while (openArrays < MAX_OPEN_ARRAYS && in.skipWhiteSpace() == '[') {
      in.consume(1);
      openArrays++;
    }
    int first = in.skipWhiteSpace();
    if (first == '{') {
      ObjectSurvey survey = new ObjectSurvey(in, scanner);
      firstObject = survey.survey(0);
      if (firstObject == Kind.EVENT
          || firstObject == Kind.WRAPPER
          || (firstObject != Kind.HAR && takeRequest(survey, scanner, scanner.valueEnd(0)))) {
        return Form.JSON;
      }
    }
    firstObject = Kind.OTHER;
    if (first < 0 || first == ']' || Signatures.mentionsEvents(in)) {
      return Form.JSON;
    }
    scanner.valueEnd(0);
    if (scanner.wasCutOff()) {
      return Form.JSON;
    }
    throw new NotARecordingException("it is a JSON array with no events in it");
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

  private String textThatIsNeither() throws IOException {
    return "it is text with no SSE data lines, and no JSON begins "
        + Text.quote(in.text(0, in.lineEnd(0, QUOTED_BYTES)));
  }

  private Form lines(String otherwise) throws IOException {
    Form found = Signatures.formOfLines(in);
    if (found == null) {
      throw new NotARecordingException(otherwise);
    }
    return found;
  }
}
