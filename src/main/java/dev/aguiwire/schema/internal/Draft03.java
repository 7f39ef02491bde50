package dev.aguiwire.schema.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.SchemaVariant;
import java.util.Collection;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.module.jsonSchema.JsonSchemaGenerator;

/**
 * Each record's draft-03 schema from jackson-module-jsonSchema, completed with what Jackson's
 * format visitors cannot carry: the members of unions, bounds, descriptions, and whether objects
 * are closed.
 */
public final class Draft03 {
  private final JsonMapper mapper = new JsonMapper();
  private final SchemaVariant variant;
  private final ProtocolVersion version;

  public Draft03(SchemaVariant variant, ProtocolVersion version) {
    this.variant = variant;
    this.version = version;
  }

  public JsonObject definitions(Collection<ValueType> types) {
    var definitions = JsonObject.builder();
    for (ValueType type : types) {
      boolean isUnion = type.kind() == ValueType.Kind.UNION;
      definitions.put(
          type.javaType().getSimpleName(), isUnion ? union(type) : record(type.shape()));
    }
    return definitions.build();
  }

  private static JsonObject union(ValueType type) {
    var members = type.union().members().stream().map(member -> reference(member.type())).toList();
    return JsonObject.EMPTY
        .with("description", type.union().description())
        .with("type", JsonArray.of(members));
  }

  private JsonObject record(Shape shape) {
    // A generator refers back to whatever it has seen, so each record gets a new one.
    Object generated = new JsonSchemaGenerator(mapper).generateSchema(shape.type());
    JsonObject schema = mapper.convertValue(generated, JsonObject.class);
    var properties = JsonObject.builder();
    for (Field field : shape.fields()) {
      if (field.isIn(version)) {
        properties.put(
            field.name(), complete(member(member(schema, "properties"), field.name()), field));
      }
    }
    // With the module's id, a URN, references would no longer resolve against this document.
    return schema
        .without("id")
        .with("description", shape.description())
        .with("properties", properties.build())
        .with("additionalProperties", shape.isOpen() || variant != SchemaVariant.CLOSED);
  }

  private static JsonObject complete(JsonObject generated, Field field) {
    ValueType type = field.type();
    JsonObject bare =
        field.isRequired() ? JsonObject.EMPTY.with("required", true) : JsonObject.EMPTY;
    JsonObject schema =
        switch (type.kind()) {
          case INTEGER ->
              generated.with("minimum", field.minimum()).with("maximum", field.maximum());
          case POINTER -> generated.with("pattern", Definitions.POINTER_PATTERN);
          case JSON -> field.isRequired() ? generated : generated.with("disallow", "null");
          case OBJECT -> bare.with("type", "object");
          // Whatever stands beside a reference is ignored, "required" included.
          case RECORD, UNION -> bare.with("extends", reference(type.javaType()));
          case CONTENT -> bare.with("type", JsonArray.of(JsonString.of("string"), listOf(type)));
          case LIST, PATCH -> withItems(generated, field);
          default -> generated;
        };
    String description = field.description();
    return description == null ? schema : schema.with("description", description);
  }

  private static JsonObject withItems(JsonObject list, Field field) {
    ValueType element = field.type().element();
    boolean named =
        element.kind() == ValueType.Kind.RECORD || element.kind() == ValueType.Kind.UNION;
    JsonObject schema = named ? list.with("items", reference(element.javaType())) : list;
    return field.minItems() > 0 ? schema.with("minItems", field.minItems()) : schema;
  }

  private static JsonValue listOf(ValueType type) {
    return JsonObject.EMPTY
        .with("type", "array")
        .with("items", reference(type.element().javaType()));
  }

  private static JsonObject reference(Class<?> type) {
    return Definitions.reference(SchemaDialect.DRAFT_03, type.getSimpleName());
  }

  private static JsonObject member(JsonObject object, String name) {
    return (JsonObject) requireNonNull(object.get(name), name);
  }
}
