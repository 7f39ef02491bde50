package dev.aguiwire.schema.internal.swagger;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.Schema;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns our schemas into swagger-core's objects. */
final class SwaggerSchemas {
  private SwaggerSchemas() {}

  static Schema<?> parse(JsonObject json, boolean openApi30) {
    try {
      if (!openApi30) {
        return Json31.mapper().readValue(json.toString(), Schema.class);
      }
      Schema<?> schema = Json.mapper().readValue(json.toString(), Schema.class);
      clearAssumedTypes(schema, json);
      return schema;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  // The reader of 3.0 takes a schema without a type for an object.
  private static void clearAssumedTypes(@Nullable Schema<?> schema, @Nullable JsonValue json) {
    if (schema == null || !(json instanceof JsonObject source)) {
      return;
    }
    if (!source.has("type")) {
      schema.setType(null);
      schema.setTypes(null);
    }
    if (source.get("properties") instanceof JsonObject properties) {
      properties.forEach(
          (name, member) -> clearAssumedTypes(schema.getProperties().get(name), member));
    }
    clearAssumedTypes(schema.getItems(), source.get("items"));
    clearInEach(schema.getAllOf(), source.get("allOf"));
    clearInEach(schema.getOneOf(), source.get("oneOf"));
  }

  private static void clearInEach(@Nullable List<?> schemas, @Nullable JsonValue json) {
    if (schemas != null && json instanceof JsonArray sources) {
      for (int i = 0; i < sources.size(); i++) {
        clearAssumedTypes((Schema<?>) schemas.get(i), sources.get(i));
      }
    }
  }
}
