package dev.aguiwire.schema.internal;

import static dev.aguiwire.schema.SchemaDialect.DRAFT_07;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_2020_12;
import static dev.aguiwire.schema.SchemaDialect.OPENAPI;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.internal.shape.ValueType.Kind;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.SchemaVariant;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes schemas from shapes, and gathers the definitions that they refer to. One instance serves
 * one document.
 *
 * <p>Each record is written out in full, where the official schema composes it with {@code allOf}
 * and {@code unevaluatedProperties}. The verdicts are the same, and older validators and code
 * generators understand this form.
 */
public final class Definitions {
  /** RFC 6901's syntax. */
  public static final String POINTER_PATTERN = "^(/([^/~]|~[01])*)*$";

  // Every integer is a number, but without "integer" Python's models read each as a float.
  private static final List<String> NOT_NULL =
      List.of("object", "array", "string", "integer", "number", "boolean");

  private final SchemaDialect dialect;
  private final SchemaVariant variant;
  private final boolean openApi30;
  private final ProtocolVersion version;
  private final String namePrefix;
  private final Map<String, JsonObject> byName = new LinkedHashMap<>();

  /** Starts with no definitions. */
  public Definitions(SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version) {
    this(dialect, variant, false, version, "");
  }

  /** Starts an application's OpenAPI 3.0 or 3.1 definitions, with a prefix to each name. */
  public Definitions(boolean openApi30, ProtocolVersion version, String namePrefix) {
    this(OPENAPI, SchemaVariant.CLOSED, openApi30, version, namePrefix);
  }

  private Definitions(
      SchemaDialect dialect,
      SchemaVariant variant,
      boolean openApi30,
      ProtocolVersion version,
      String namePrefix) {
    this.dialect = dialect;
    this.variant = variant;
    this.openApi30 = openApi30;
    this.version = version;
    this.namePrefix = namePrefix;
  }

  /** Returns the start of a reference to a definition. */
  public static String location(SchemaDialect dialect) {
    return dialect == OPENAPI
        ? "#/components/schemas/"
        : dialect == DRAFT_2020_12 ? "#/$defs/" : "#/definitions/";
  }

  /** Returns a reference to the definition of that name. */
  public static JsonObject reference(SchemaDialect dialect, String name) {
    return JsonObject.EMPTY.with("$ref", location(dialect) + name);
  }

  /** Returns the definitions that have been referred to so far. */
  public Map<String, JsonObject> byName() {
    return Collections.unmodifiableMap(byName);
  }

  /** Adds every definition that the protocol names, even those that nothing refers to. */
  public void addAll() {
    Catalogue.all().forEach(this::schemaOf);
    Shape base = Shape.of(EventBase.class);
    Shape step = Shape.of(StepStartedEvent.class);
    Shape message = Shape.of(UserMessage.class);
    List<Field> tag = step.fields().stream().filter(f -> f.name().equals("subagentRunId")).toList();
    List<Field> sharedByMessages =
        message.fields().stream()
            .filter(f -> f.constant() == null && f.type().kind() != Kind.CONTENT)
            .toList();
    define(
        "BaseEvent",
        () -> withMember("type", EventType.class, object(base.description(), base.fields())));
    define("Attributable", () -> object("Anything that a subagent can have sent.", tag));
    define(
        "BaseMessage",
        () ->
            withMember(
                "role",
                Role.class,
                object(
                    "What the messages of developers, systems, assistants and users share.",
                    sharedByMessages)));
  }

  /** Returns the schema of a type: a reference, if the protocol has a name for it. */
  public JsonObject schemaOf(ValueType type) {
    Class<?> java = type.javaType();
    String name = java.getSimpleName();
    return switch (type.kind()) {
      case STRING -> typed("string");
      case ID ->
          java == SubagentRunId.class
              ? define(name, () -> described(java, typed("string")))
              : typed("string");
      case VOCABULARY -> {
        JsonObject values = typed("string").with("enum", strings(type.knownValues()));
        yield java == ResumeStatus.class ? values : define(name, () -> described(java, values));
      }
      case POINTER ->
          define(
              name,
              () ->
                  described(
                      "A place in a JSON document (RFC 6901).",
                      typed("string").with("pattern", POINTER_PATTERN)));
      case INTEGER -> typed("integer");
      case BOOLEAN -> typed("boolean");
      case JSON -> anyJson(true);
      case OBJECT -> typed("object").with("additionalProperties", true);
      case LIST -> listOf(type.element());
      case PATCH ->
          define(
              name,
              () ->
                  described(
                      "Changes to apply in order, all or none (RFC 6902).",
                      listOf(type.element())));
      case CONTENT ->
          JsonObject.EMPTY.with("oneOf", JsonArray.of(typed("string"), listOf(type.element())));
      case RECORD -> define(name, () -> record(type.shape()));
      case UNION -> define(name, () -> union(type.union()));
    };
  }

  private JsonObject define(String officialName, Supplier<JsonObject> definition) {
    String name = namePrefix + officialName;
    if (!byName.containsKey(name)) {
      byName.put(name, JsonObject.EMPTY); // Keeps its place ahead of what it refers to.
      byName.put(name, definition.get());
    }
    return reference(dialect, name);
  }

  private JsonObject union(Union union) {
    var mapping = JsonObject.builder();
    JsonArray choices = JsonArray.EMPTY;
    for (String tag : union.tags()) {
      JsonObject reference = schemaOf(ValueType.of(requireNonNull(union.member(tag)).type()));
      choices = choices.append(reference);
      mapping.put(tag, requireNonNull(reference.get("$ref")));
    }
    JsonObject schema = described(union.description(), JsonObject.EMPTY.with("oneOf", choices));
    JsonObject discriminator =
        JsonObject.EMPTY
            .with("propertyName", union.discriminator())
            .with("mapping", mapping.build());
    return dialect == OPENAPI ? schema.with("discriminator", discriminator) : schema;
  }

  private JsonObject record(Shape shape) {
    JsonObject schema = object(shape.description(), shape.fields());
    return variant == SchemaVariant.KOTLIN
        ? schema
        : schema.with("additionalProperties", shape.isOpen() || variant == SchemaVariant.OPEN);
  }

  private JsonObject object(String description, List<Field> fields) {
    var properties = JsonObject.builder();
    JsonArray required = JsonArray.EMPTY;
    for (Field field : fields) {
      if (field.isIn(version)) {
        properties.put(field.name(), property(field));
        required = field.isRequired() ? required.append(JsonString.of(field.name())) : required;
      }
    }
    JsonObject schema =
        described(description, typed("object")).with("properties", properties.build());
    return required.isEmpty() ? schema : schema.with("required", required);
  }

  private JsonObject withMember(String name, Class<?> vocabulary, JsonObject object) {
    JsonObject reference = schemaOf(ValueType.of(vocabulary));
    var properties = (JsonObject) requireNonNull(object.get("properties"));
    JsonArray required =
        object.get("required") instanceof JsonArray names ? names : JsonArray.EMPTY;
    // The protocol names the roles, yet leaves the base of a message open to others.
    return object
        .with(
            "properties",
            properties.with(name, vocabulary == Role.class ? typed("string") : reference))
        .with("required", required.append(JsonString.of(name)));
  }

  private JsonObject property(Field field) {
    JsonObject schema = valuesOf(field);
    if (schema.has("$ref") && (dialect == DRAFT_07 || openApi30)) {
      schema = JsonObject.EMPTY.with("allOf", JsonArray.of(schema));
    }
    String absent = field.defaultValue();
    if (absent != null && variant == SchemaVariant.CLOSED) {
      boolean isText = field.type().kind() != Kind.BOOLEAN;
      schema = schema.with("default", isText ? JsonString.of(absent) : JsonValue.parse(absent));
    }
    String encoding = field.contentEncoding();
    if (encoding != null && dialect == DRAFT_2020_12) {
      // Elsewhere validators may assert it, or generators decode it, and the protocol does neither.
      schema = schema.with("contentEncoding", encoding);
    }
    return described(field.description(), schema);
  }

  private JsonObject valuesOf(Field field) {
    String constant = field.constant();
    if (constant != null) {
      // Code generators make more of an enum than of a const, which OpenAPI 3.0 also lacks.
      return dialect == OPENAPI
          ? typed("string").with("enum", strings(List.of(constant)))
          : typed("string").with("const", constant);
    }
    JsonObject schema = schemaOf(field.type());
    return switch (field.type().kind()) {
      case INTEGER ->
          (dialect == OPENAPI ? schema.with("format", "int64") : schema)
              .with("minimum", field.minimum())
              .with("maximum", field.maximum());
      case LIST -> field.minItems() > 0 ? schema.with("minItems", field.minItems()) : schema;
      case OBJECT ->
          field.name().equals("metadata")
              ? define("Metadata", () -> described("Free data for the application.", schema))
              : schema;
      case JSON ->
          field.name().equals("snapshot")
              ? define(
                  "State",
                  () -> described("What an agent and its user interface share: any JSON.", schema))
              : anyJson(field.isRequired());
      default -> schema;
    };
  }

  private JsonObject anyJson(boolean nullIncluded) {
    if (openApi30) { // It has no word for "not null".
      return nullIncluded ? JsonObject.EMPTY.with("nullable", true) : JsonObject.EMPTY;
    } else if (dialect == OPENAPI) {
      return nullIncluded ? JsonObject.EMPTY : JsonObject.EMPTY.with("not", typed("null"));
    }
    // Spelt out, because TypeScript generators take a schema without a type for an object.
    JsonArray types = strings(NOT_NULL);
    return JsonObject.EMPTY.with(
        "type", nullIncluded ? types.append(JsonString.of("null")) : types);
  }

  private JsonObject listOf(ValueType element) {
    return typed("array").with("items", schemaOf(element));
  }

  private static JsonObject typed(String type) {
    return JsonObject.EMPTY.with("type", type);
  }

  private static JsonArray strings(Collection<String> values) {
    return JsonArray.of(values.stream().map(JsonString::of).toList());
  }

  private static JsonObject described(Class<?> annotated, JsonObject schema) {
    return described(annotated.getAnnotation(Schema.class).description(), schema);
  }

  private static JsonObject described(@Nullable String description, JsonObject schema) {
    if (description == null) {
      return schema;
    }
    var members = JsonObject.builder().put("description", description);
    schema.forEach(members::put);
    return members.build();
  }
}
