package dev.aguiwire.schema.internal.swagger;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.internal.Definitions;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpenApi30Test {
  record Free(JsonValue one, List<JsonValue> many, Map<String, JsonValue> named) {}

  private static JsonObject definitionsFor(Class<?> type) {
    return (JsonObject)
        JsonValue.parse(Json.pretty(ModelConverters.getInstance(false).readAll(type)));
  }

  @Test
  void everyDefinitionIsShownAsWeWroteIt() {
    var ours = new Definitions(/* openApi30= */ true, V1_0, "");
    ours.schemaOf(ValueType.of(Event.class));
    JsonObject shown = definitionsFor(Event.class);

    assertThat(shown.find("/State/type")).isEmpty();
    // swagger-core sorts the required names.
    ours.byName()
        .forEach(
            (name, schema) ->
                assertThat(((JsonObject) shown.get(name)).without("required"))
                    .isEqualTo(schema.without("required")));
  }

  @Test
  void freeJsonInAUsersClassIsNotCalledAnObject() {
    JsonObject shown = definitionsFor(Free.class);

    for (String place : List.of("one", "many/items", "named/additionalProperties")) {
      var schema = (JsonObject) shown.find("/Free/properties/" + place).orElseThrow();
      if (schema.has("$ref")) {
        schema = (JsonObject) shown.get("JsonValue");
      }
      assertThat(schema.without("description")).as(place).hasToString("{\"nullable\":true}");
    }
  }
}
