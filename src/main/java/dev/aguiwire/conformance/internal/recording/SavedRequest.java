package dev.aguiwire.conformance.internal.recording;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The request that a recording answers, as JSON that nobody has validated yet.
 *
 * @param source the name of the file that holds it
 * @param frame its text, in UTF-8
 */
public record SavedRequest(String source, Frame frame) {

  /** Reads a request file, which may be gzipped, in UTF-16, or begin with a byte order mark. */
  public static SavedRequest read(Path file, Limits limits) {
    try (InputStream raw = RecordingSource.openFile(file);
        Layers layers = new Layers(raw, limits)) {
      InputStream text = layers.decode();
      byte[] json = text.readNBytes(limits.maxRequestBytes());
      if (text.read() >= 0) {
        throw limits.exceeded(Limit.REQUEST_BYTES);
      }
      return requireNonNullElse(
          ofBody(file.toString(), json, 1, limits, true), of(file.toString(), json, 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the request that a body is, or that it holds in an envelope such as CopilotKit's {@code
   * {method, params, body}}, or null if it has no ids and messages.
   *
   * @param ownLines whether the body's lines are lines of the file
   */
  public static @Nullable SavedRequest ofBody(
      String source, byte[] json, long line, Limits limits, boolean ownLines) throws IOException {
    Lookahead in = new Lookahead(new ByteArrayInputStream(json), line);
    JsonScanner scanner =
        new JsonScanner(
            in, limits.withMaxFrameBytes(Math.max(json.length + 1, limits.maxFrameBytes())));
    if (in.skipWhiteSpace() == '{') {
      ObjectSurvey survey = new ObjectSurvey(in, scanner);
      ObjectSurvey.Kind kind = survey.survey(0);
      if (kind == ObjectSurvey.Kind.REQUEST && survey.isWholeRequest()) {
        return of(source, json, line);
      } else if (kind == ObjectSurvey.Kind.REQUEST_ENVELOPE) {
        in.consume(survey.requestStart());
        return ofBody(
            source, in.copy(0, scanner.valueEnd(0)), ownLines ? in.line() : line, limits, ownLines);
      }
    }
    return null;
  }

  /** Returns the request whose JSON begins at {@code line} of {@code source}. */
  public static SavedRequest of(String source, byte[] json, long line) {
    return new SavedRequest(source, Frame.of(json, 0, json.length, line));
  }

  /**
   * Returns whether the body around this request is CopilotKit's "agent/connect", which asks for
   * past runs and starts none.
   */
  public boolean onlyConnects(String body) {
    return body.contains("\"agent/connect\"") && !frame.text().contains("\"agent/connect\"");
  }

  /** Returns the request's JSON, or throws the codec's exception. */
  public JsonValue parse(Limits limits) {
    return new FrameParser(WireFormat.JSON_LINES, limits, ProtocolVersion.V1_0).parse(frame);
  }

  /** Decodes the request, or throws the codec's exception. */
  public RunAgentInput decode(AgUiJson json) {
    int from = frame.offset();
    return json.decode(
        Arrays.copyOfRange(frame.buffer(), from, from + frame.length()), RunAgentInput.class);
  }
}
