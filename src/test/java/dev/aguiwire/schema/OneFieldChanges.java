package dev.aguiwire.schema;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** The documents that differ from one document in a single member or element, at any depth. */
final class OneFieldChanges {
  private static final List<JsonValue> REPLACEMENTS =
      ((JsonArray)
              JsonValue.parse(
                  """
                  [null, true, 0, -1, 1.5, 2.0, 9007199254740991, 9007199254740992, -9007199254740992,
                   "", "x", "/a~2", "user", "tool", [], ["x"], [null], {}, {"x": 1}]
                  """))
          .elements();

  /** Members that only some definitions or versions have, and one that none has. */
  private static final JsonObject ADDITIONS =
      (JsonObject)
          JsonValue.parse(
              """
              {"unheardOf": 1, "subagentRunId": "s", "encryptedValueType": "t", "name": "n", "metadata": 1, "timestamp": 1}
              """);

  private OneFieldChanges() {}

  static List<JsonValue> of(JsonValue document) {
    List<JsonValue> changes = new ArrayList<>();
    if (document instanceof JsonObject object) {
      ADDITIONS.forEach((name, value) -> changes.add(object.with(name, value)));
      object.forEach(
          (name, member) -> {
            changes.add(object.without(name));
            alternativesTo(member).forEach(other -> changes.add(object.with(name, other)));
          });
    } else if (document instanceof JsonArray array) {
      for (int i = 0; i < array.size(); i++) {
        changes.add(array.without(i));
        for (JsonValue other : alternativesTo(array.get(i))) {
          changes.add(array.with(i, other));
        }
      }
    }
    return changes;
  }

  private static List<JsonValue> alternativesTo(JsonValue value) {
    List<JsonValue> alternatives = new ArrayList<>(REPLACEMENTS);
    alternatives.addAll(of(value));
    return alternatives;
  }
}
