package dev.aguiwire.run.internal.writer;

import dev.aguiwire.AgUiException;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** JSON Patch as the writer uses it. */
final class Patches {
  private Patches() {}

  /** Returns the patch between two values, or null where the client needs a snapshot instead. */
  static @Nullable JsonPatch between(JsonValue before, JsonValue after) {
    JsonPatch patch = JsonPatch.diff(before, after);
    return patch.operations().stream().allMatch(Patches::appliesEverywhere) ? patch : null;
  }

  static JsonValue apply(JsonPatch patch, JsonValue target) {
    try {
      return patch.apply(target);
    } catch (AgUiException e) {
      throw new IllegalArgumentException("the patch does not apply: " + e.getMessage(), e);
    }
  }

  // The reference client refuses paths that could reach a JavaScript prototype.
  private static boolean appliesEverywhere(JsonPatchOperation operation) {
    return Unbinder.toJson(operation).find("/path").orElse(null) instanceof JsonString path
        && !path.value().isEmpty()
        && !path.value().contains("/__proto__")
        && !path.value().contains("/constructor/prototype");
  }
}
