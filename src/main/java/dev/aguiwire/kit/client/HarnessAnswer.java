package dev.aguiwire.kit.client;

import dev.aguiwire.AgUiException;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.client.Harness.NoAnswer;
import dev.aguiwire.stream.RunOutcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a harness says that its client ended with. A component is null if its key is missing. */
record HarnessAnswer(
    boolean ok,
    @Nullable JsonArray messages,
    @Nullable JsonValue state,
    @Nullable String outcome,
    @Nullable Boolean warned) {

  static HarnessAnswer parse(String line) throws NoAnswer {
    JsonObject json;
    try {
      json = (JsonObject) JsonValue.parse(line);
    } catch (AgUiException e) {
      throw new NoAnswer("the harness's answer is not JSON: " + e.getMessage(), false);
    }
    JsonBoolean ok = member(json, "ok", JsonBoolean.class, "true or false");
    if (ok == null) {
      throw new NoAnswer("the harness's answer has no \"ok\": " + Text.shorten(line, 200), false);
    }
    List<String> outcomes = RunOutcome.all().stream().map(RunOutcome::id).toList();
    String oneOf = "one of " + String.join(", ", outcomes);
    JsonString outcome = member(json, "outcome", JsonString.class, oneOf);
    if (outcome != null && !outcomes.contains(outcome.value())) {
      throw mistyped("outcome", oneOf, outcome);
    }
    JsonNumber warnings = member(json, "warnings", JsonNumber.class, "a number");
    return new HarnessAnswer(
        ok.value(),
        member(json, "messages", JsonArray.class, "an array"),
        json.get("state"),
        outcome == null ? null : outcome.value(),
        warnings == null ? null : warnings.doubleValue() > 0);
  }

  private static <T> @Nullable T member(JsonObject json, String key, Class<T> type, String expected)
      throws NoAnswer {
    JsonValue value = json.get(key);
    if (value == null || value instanceof JsonNull) {
      return null;
    }
    if (!type.isInstance(value)) {
      throw mistyped(key, expected, value);
    }
    return type.cast(value);
  }

  private static NoAnswer mistyped(String key, String expected, JsonValue value) {
    String got = Text.shorten(value.toString(), 200);
    return new NoAnswer(
        "expected " + expected + " but was " + got + " at /" + key + " of the harness's answer",
        false);
  }
}
