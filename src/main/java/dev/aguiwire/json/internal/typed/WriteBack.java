package dev.aguiwire.json.internal.typed;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge. What a user's class wrote before and after a change shows what changed, and
 * that is carried over to the original JSON, of which the class may know only a part.
 */
public final class WriteBack {
  private WriteBack() {}

  public static JsonValue merge(
      @Nullable JsonValue original,
      @Nullable JsonValue before,
      JsonValue after,
      Defaults defaults) {
    if (original instanceof JsonObject whole
        && before instanceof JsonObject old
        && after instanceof JsonObject fresh) {
      return members(whole, old, fresh, defaults);
    } else if (original == null
        || original instanceof JsonNull
        || original.equals(JsonObject.EMPTY)) {
      return after;
    } else if (after.equals(before)) {
      return original;
    }
    return original instanceof JsonArray whole
            && before instanceof JsonArray old
            && after instanceof JsonArray fresh
        ? elements(whole, old, fresh)
        : after;
  }

  private static JsonObject members(
      JsonObject original, JsonObject before, JsonObject after, Defaults defaults) {
    JsonObject merged = original;
    for (String name : before.members().keySet()) {
      if (!after.has(name)) {
        // If it were left out, the next reading would bring back its initial value.
        boolean hasDefault = defaults.member(name).whole() != null;
        merged = hasDefault ? merged.with(name, JsonNull.INSTANCE) : merged.without(name);
      }
    }
    for (Map.Entry<String, JsonValue> member : after.members().entrySet()) {
      String name = member.getKey();
      JsonValue value = member.getValue();
      JsonValue held = original.get(name);
      JsonValue old = before.get(name);
      boolean staysAbsent = held == null && value instanceof JsonNull && old instanceof JsonNull;
      if (!staysAbsent) {
        merged = merged.with(name, merge(held, old, value, defaults.member(name)));
      }
    }
    return merged;
  }

  private static JsonArray elements(JsonArray original, JsonArray before, JsonArray after) {
    List<JsonValue> old = List.copyOf(before.elements());
    List<JsonValue> fresh = List.copyOf(after.elements());
    int[] sources = ElementPairs.asRead(List.copyOf(original.elements()), old);
    int[] origins = ElementPairs.asChanged(old, fresh);
    List<JsonValue> merged = new ArrayList<>(fresh.size());
    for (int i = 0; i < origins.length; i++) {
      int origin = origins[i];
      merged.add(
          origin == ElementPairs.NONE || sources[origin] == ElementPairs.NONE
              ? fresh.get(i)
              : merge(original.get(sources[origin]), old.get(origin), fresh.get(i), Defaults.NONE));
    }
    return JsonArray.of(merged);
  }
}
