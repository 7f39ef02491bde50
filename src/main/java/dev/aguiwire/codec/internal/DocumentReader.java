package dev.aguiwire.codec.internal;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException;
import dev.aguiwire.json.internal.MalformedJsonException.Kind;
import dev.aguiwire.json.internal.TreeReader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reference way from text to one JSON value, with the codec's exceptions. */
public final class DocumentReader {
  private static final String EXPECTED = "one JSON document";

  private DocumentReader() {}

  /**
   * Reads the text.
   *
   * @param cutOff whether the input ended before it said that the text was complete
   */
  public static JsonValue read(
      String text, Limits limits, boolean cutOff, @Nullable Consumer<JsonPointer> duplicateKeys) {
    try {
      return new TreeReader(limits.maxDepth(), limits.maxNumberLength()).read(text, duplicateKeys);
    } catch (MalformedJsonException fault) {
      throw translate(fault, text.stripLeading(), limits, cutOff);
    }
  }

  private static AgUiException translate(
      MalformedJsonException fault, String text, Limits limits, boolean cutOff) {
    Kind kind = fault.kind();
    if (kind == Kind.TOO_DEEP || kind == Kind.NUMBER_TOO_LONG) {
      return limits.exceeded(kind == Kind.TOO_DEEP ? Limit.NESTING_DEPTH : Limit.NUMBER_LENGTH);
    }
    if (cutOff && (kind == Kind.EMPTY || (text.startsWith("{") && kind != Kind.TRAILING_CONTENT))) {
      return SyntaxException.ofCutOff();
    }
    if (kind == Kind.EMPTY) {
      return new SyntaxException(
          EXPECTED, "nothing", "a keep-alive is a comment line, not empty data");
    }
    if (text.startsWith("[DONE]")) {
      return new SyntaxException(
          EXPECTED, "[DONE]", "AG-UI has no end marker: the stream closes after its last run");
    }
    String place =
        (fault.line() > 1 ? "line " + fault.line() + ", " : "") + "column " + fault.column();
    String reason = Text.safe(Text.shorten(fault.reason(), 160));
    return new SyntaxException(
        EXPECTED, Text.quote(text) + " (" + reason + ", at its " + place + ")", cause(kind, text));
  }

  private static @Nullable String cause(Kind kind, String text) {
    if (text.startsWith("data:")) {
      return "this is an SSE frame: either it was framed twice, or the stream is to be read as SSE";
    } else if (text.startsWith("{'")) {
      return "a dictionary was printed rather than serialized as JSON";
    } else if (text.startsWith("<")) {
      return "this looks like an HTML page, such as a proxy's error page";
    } else if (text.indexOf('\0') >= 0) {
      return "the bytes are not UTF-8 text; they may be UTF-16 or protobuf";
    } else if (kind == Kind.TRAILING_CONTENT && text.startsWith("{")) {
      return "a frame holds one event; in SSE, a blank line has to follow each";
    } else if (kind == Kind.TRUNCATED) {
      return "it was cut short or, in a stream, a line break split it over several frames";
    }
    return null;
  }
}
