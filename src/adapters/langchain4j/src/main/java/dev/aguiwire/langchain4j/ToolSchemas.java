package dev.aguiwire.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A client's tool as LangChain4j's. Its schema has to be a plain object at the top, so other
 * keywords there, such as {@code $schema}, are left out. Each property is kept whole.
 */
final class ToolSchemas {
  private ToolSchemas() {}

  static ToolSpecification specification(Tool tool) {
    JsonValue given = tool.parameters() == null ? JsonObject.EMPTY : tool.parameters();
    JsonValue schema =
        JsonValue.parse(
            given.toString().replace("\"$ref\":\"#/definitions/", "\"$ref\":\"#/$defs/"));
    Map<String, JsonSchemaElement> properties = new LinkedHashMap<>();
    Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();
    for (String union : List.of("/allOf", "/anyOf", "/oneOf")) {
      list(schema, union).forEach(branch -> collect(branch, "/properties", properties));
    }
    collect(schema, "/properties", properties);
    collect(schema, "/definitions", definitions);
    collect(schema, "/$defs", definitions);
    List<String> required =
        list(schema, "/required").stream()
            .filter(JsonString.class::isInstance)
            .map(name -> ((JsonString) name).value())
            .toList();
    return ToolSpecification.builder()
        .name(tool.name())
        .description(tool.description())
        .parameters(
            JsonObjectSchema.builder()
                .addProperties(properties)
                .required(required)
                .definitions(definitions)
                .build())
        .build();
  }

  private static List<JsonValue> list(JsonValue schema, String pointer) {
    return schema.find(pointer).orElse(null) instanceof JsonArray array
        ? array.elements()
        : List.of();
  }

  private static void collect(
      JsonValue schema, String pointer, Map<String, JsonSchemaElement> into) {
    if (schema.find(pointer).orElse(null) instanceof JsonObject members) {
      members.forEach((name, member) -> into.put(name, element(member)));
    }
  }

  /** Not every provider's module takes a raw schema, so LangChain4j's own types come first. */
  private static JsonSchemaElement element(JsonValue given) {
    JsonObject schema = given instanceof JsonObject object ? object : JsonObject.EMPTY;
    String tool =
        "{\"name\":\"t\",\"parameters\":{\"type\":\"object\",\"properties\":{\"p\":"
            + schema
            + "}}}";
    try {
      return requireNonNull(ToolSpecification.fromJson(tool).parameters().properties().get("p"));
    } catch (IllegalArgumentException beyondItsTypes) {
      return JsonRawSchema.from(schema.toString());
    }
  }
}
