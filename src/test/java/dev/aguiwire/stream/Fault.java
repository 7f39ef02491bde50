package dev.aguiwire.stream;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Ways to spoil one event of a stream. */
enum Fault {
  DROPPED,
  DOUBLED,
  SWAPPED,
  DAMAGED;

  private static final List<JsonValue> WRONG_VALUES =
      Streams.elements(Streams.json("[null, 7, true, '', 'stranger', [], {}]"), "");

  List<JsonValue> applyTo(List<JsonValue> whole, Random random) {
    List<JsonValue> events = new ArrayList<>(whole);
    int at = random.nextInt(events.size());
    switch (this) {
      case DROPPED -> events.remove(at);
      case DOUBLED -> events.add(at, events.get(at));
      case SWAPPED -> Collections.swap(events, at, at == 0 ? 1 : at - 1);
      case DAMAGED -> events.set(at, damaged(events.get(at), whole, random));
    }
    return events;
  }

  /** Removes, adds or changes one member, at any depth. A new value may come from another event. */
  private static JsonValue damaged(JsonValue json, List<JsonValue> donors, Random random) {
    if (json instanceof JsonArray array && !array.isEmpty()) {
      int at = random.nextInt(array.size());
      return array.with(at, damaged(array.get(at), donors, random));
    }
    JsonValue wrong = WRONG_VALUES.get(random.nextInt(WRONG_VALUES.size()));
    if (!(json instanceof JsonObject object) || object.isEmpty()) {
      return wrong;
    }
    String name = List.copyOf(object.members().keySet()).get(random.nextInt(object.size()));
    if (object.get(name).depth() > 0 && random.nextInt(4) > 0) {
      return object.with(name, damaged(object.get(name), donors, random));
    }
    List<JsonValue> borrowed =
        donors.stream().flatMap(donor -> donor.find("/" + name).stream()).toList();
    return switch (random.nextInt(6)) {
      case 0 -> object.without(name);
      case 1 -> object.with(random.nextBoolean() ? "subagentRunId" : "novel", wrong);
      case 2, 3 ->
          object.with(
              name, borrowed.isEmpty() ? wrong : borrowed.get(random.nextInt(borrowed.size())));
      default -> object.with(name, wrong);
    };
  }
}
