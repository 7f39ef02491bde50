package dev.aguiwire.testing;

import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.SurrogateNames;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.Schemas;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Validates against the definitions of one schema document, with networknt. It fetches nothing. */
public final class SchemaValidator {
  private static final String ADDRESS = "urn:test:schema";
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();
  private static final Map<ProtocolVersion, SchemaValidator> OURS = new ConcurrentHashMap<>();

  private final SchemaRegistry registry;
  private final String location;
  private final Map<String, Schema> definitions = new ConcurrentHashMap<>();

  /** Takes a JSON Schema of draft-07 or 2020-12, or an OpenAPI 3.1 document. */
  public SchemaValidator(JsonObject document) {
    JsonObject schema = document.without("$id");
    if (document.has("openapi")) {
      String moved =
          document
              .find("/components/schemas")
              .orElseThrow()
              .toString()
              .replace("#/components/schemas/", "#/$defs/");
      schema = JsonObject.EMPTY.with("$defs", JsonValue.parse(moved));
    }
    Map<String, String> resources = Map.of(ADDRESS, schema.toString());
    location = schema.has("$defs") ? "#/$defs/" : "#/definitions/";
    registry =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, builder -> builder.schemas(resources));
  }

  /** Returns the validator of our 2020-12 schema. */
  public static SchemaValidator ours(ProtocolVersion version) {
    return OURS.computeIfAbsent(
        version, v -> new SchemaValidator(Schemas.of(SchemaDialect.DRAFT_2020_12, v)));
  }

  public static JsonNode node(JsonValue document) {
    return MAPPER.readTree(SurrogateNames.unescaped(document.toString()));
  }

  public boolean accepts(String definition, JsonNode document) {
    return schemaOf(definition).validate(document, OutputFormat.BOOLEAN);
  }

  /** Returns what is wrong with the document, which is nothing if it is valid. */
  public List<String> faults(String definition, JsonValue document) {
    return schemaOf(definition).validate(node(document)).stream().map(Object::toString).toList();
  }

  private Schema schemaOf(String definition) {
    return definitions.computeIfAbsent(
        definition, name -> registry.getSchema(SchemaLocation.of(ADDRESS + location + name)));
  }
}
