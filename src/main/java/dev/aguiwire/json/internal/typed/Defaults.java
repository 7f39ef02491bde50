package dev.aguiwire.json.internal.typed;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.AddOperation;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an initial value gives to one place in the JSON.
 *
 * @param whole what stands here if nothing does
 * @param members the defaults within, where the value here is of a class rather than a map
 */
public record Defaults(@Nullable JsonValue whole, Map<String, Defaults> members) {
  public static final Defaults NONE = new Defaults(null, Map.of());

  /** A name that no class has a member of. */
  private static final String STRANGER = "?";

  public static <T> Defaults of(T initial, TextMapping<T> mapping) {
    JsonValue json = mapping.write(initial);
    return initial instanceof Map
        ? new Defaults(json, Map.of())
        : within(json, JsonPointer.ROOT, json, mapping);
  }

  private static Defaults within(
      JsonValue value, JsonPointer at, JsonValue root, TextMapping<?> mapping) {
    Map<String, Defaults> members = new LinkedHashMap<>();
    if (value instanceof JsonObject object
        && !object.isEmpty()
        && (at.equals(JsonPointer.ROOT) || !isMap(object, at, root, mapping))) {
      object.forEach(
          (name, member) -> members.put(name, within(member, at.append(name), root, mapping)));
    }
    return new Defaults(value, members);
  }

  /**
   * A map's entries are no defaults, or one that was removed would come back. Only the mapper knows
   * which objects are maps: a class passes over a strange member, and a map keeps or refuses it.
   */
  private static <T> boolean isMap(
      JsonObject object, JsonPointer at, JsonValue root, TextMapping<T> mapping) {
    JsonPointer stranger = at.append(STRANGER);
    JsonValue sample = object.members().values().iterator().next();
    JsonValue probe = JsonPatch.of(AddOperation.of(stranger, sample)).apply(root);
    try {
      return mapping.write(mapping.read(probe)).find(stranger).isPresent();
    } catch (IllegalArgumentException refusedAsAKey) {
      return true;
    }
  }

  /** Returns the JSON of a whole document with what it lacks filled in. */
  public JsonValue fill(JsonValue json) {
    boolean isBlank = json instanceof JsonNull || json.equals(JsonObject.EMPTY);
    return isBlank && whole != null ? whole : fillMembers(json);
  }

  private JsonValue fillMembers(JsonValue json) {
    if (members.isEmpty() || !(json instanceof JsonObject given)) {
      return json;
    }
    // Defaults come first: a member may be there under an alias, and mappers keep the last.
    Map<String, JsonValue> filled = new LinkedHashMap<>();
    members.forEach(
        (name, inner) -> {
          if (!given.has(name)) {
            filled.put(name, requireNonNull(inner.whole));
          }
        });
    given.forEach((name, value) -> filled.put(name, member(name).fillMembers(value)));
    return JsonObject.of(filled);
  }

  Defaults member(String name) {
    return members.getOrDefault(name, NONE);
  }
}
