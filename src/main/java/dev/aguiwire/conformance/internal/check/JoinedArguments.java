package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** What the arguments of a call add up to. */
final class JoinedArguments {
  private JoinedArguments() {}

  /** What is wrong with the text as JSON, or null. No arguments at all is fine. */
  static @Nullable String fault(String text) {
    return fault(text, null);
  }

  /** The same, and takes each top-level key that the text has out of {@code wanted}. */
  static @Nullable String fault(String text, @Nullable Set<String> wanted) {
    if (text.isEmpty()) {
      return null;
    }
    try (JsonParser parser = TreeReader.parserOf(text)) {
      int values = 0;
      for (JsonToken token; values < 2 && (token = parser.nextToken()) != null; ) {
        int depth = parser.streamReadContext().getNestingDepth();
        if (depth > TreeReader.STANDARD_DEPTH) {
          // Each level costs the parser memory, so text this deep is not judged.
          if (wanted != null) {
            wanted.clear();
          }
          return null;
        }
        if (wanted != null && depth == 1 && token == JsonToken.PROPERTY_NAME) {
          wanted.remove(parser.currentName());
        }
        values += depth == 0 ? 1 : 0;
      }
      return values < 2 ? null : "are several JSON values";
    } catch (JacksonException e) {
      return "are not JSON";
    }
  }

  static Finding finding(ToolCallId id, String fault, String text) {
    String message = "the arguments of call " + quote(id.value()) + " " + fault + ": ";
    return Finding.of(Rule.TOOL_ARGS_ARE_JSON, message + quote(text)).withItemId(id.value());
  }
}
