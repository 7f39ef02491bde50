package dev.aguiwire.codec;

import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Shared;
import java.util.List;

/** One of the protocol's own schema fixtures, with the model type of its definition. */
public record OfficialDocument(Class<?> type, String name, JsonValue json) {
  public static List<OfficialDocument> valid() {
    return in("official/documents/valid.jsonl");
  }

  public static List<OfficialDocument> invalid() {
    return in("official/documents/invalid.jsonl");
  }

  private static List<OfficialDocument> in(String file) {
    return Shared.jsonLines(file).stream()
        .map(JsonObject.class::cast)
        .map(
            line ->
                new OfficialDocument(
                    typeOf(text(line, "definition")), text(line, "name"), line.get("document")))
        .toList();
  }

  private static String text(JsonObject line, String member) {
    return ((JsonString) line.get(member)).value();
  }

  private static Class<?> typeOf(String definition) {
    for (String family : List.of("event", "message", "input", "capability")) {
      Class<?> type =
          Class.forName(Event.class.getModule(), "dev.aguiwire." + family + "." + definition);
      if (type != null) {
        // An event is decoded as users decode it, without knowing its type in advance.
        return Event.class.isAssignableFrom(type) ? Event.class : type;
      }
    }
    throw new AssertionError("no record is named " + definition);
  }
}
