package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.holds;
import static dev.aguiwire.fuzz.Claims.same;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchException;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException;

/**
 * Pointers, patches and diffs. The input's first line is a pointer, its second a document, and its
 * third a patch or any other value.
 */
public final class PatchFuzzer {
  private static final long LONGEST_DOCUMENT = 20_000;

  private PatchFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] lines = new String(input, UTF_8).split("\n", 3);
    JsonPointer pointer = pointer(lines[0]);
    if (lines.length < 3) {
      return;
    }
    JsonValue document;
    JsonValue other;
    try {
      document = JsonValue.parse(lines[1]);
      other = JsonValue.parse(lines[2]);
    } catch (MalformedJsonException refused) {
      return;
    }
    same(document, JsonValue.parse(document.toString()), "as text");
    document.find(pointer).ifPresent(part -> holds(part.depth() <= document.depth(), "depth"));
    diff(document, other);
    if (other instanceof JsonArray operations) {
      diff(document, patched(document, operations));
    }
  }

  private static JsonPointer pointer(String text) {
    JsonPointer pointer;
    try {
      pointer = JsonPointer.of(text);
    } catch (IllegalArgumentException refused) {
      holds(refused.getMessage().startsWith("expected a JSON Pointer"), refused.getMessage());
      return JsonPointer.ROOT;
    }
    JsonPointer rebuilt = JsonPointer.ROOT;
    for (String segment : pointer.segments()) {
      rebuilt = rebuilt.append(segment);
    }
    same(pointer, rebuilt, "from its segments");
    return pointer;
  }

  private static JsonValue patched(JsonValue document, JsonArray operations) {
    JsonValue current = document;
    for (JsonValue json : operations.elements()) {
      JsonPatchOperation operation = Binder.DEFAULT.bind(json, JsonPatchOperation.class, p -> {});
      if (operation != null && current.textLength() < LONGEST_DOCUMENT) {
        try {
          current = JsonPatch.of(operation).apply(current);
        } catch (JsonPatchException refused) {
          Claims.harmless(refused.getMessage());
        }
      }
    }
    return current;
  }

  private static void diff(JsonValue from, JsonValue to) {
    JsonPatch patch = JsonPatch.diff(from, to);
    JsonValue result = patch.apply(from);
    same(to, result, "after the diff");
    same(to.hashCode(), result.hashCode(), "the hash code");
    same(to.depth(), result.depth(), "the depth");
    same(from.equals(to), patch.isEmpty(), "the diff is empty");
  }
}
