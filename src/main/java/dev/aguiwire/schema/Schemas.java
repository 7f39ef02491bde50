package dev.aguiwire.schema;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.schema.internal.Catalogue;
import dev.aguiwire.schema.internal.Definitions;
import dev.aguiwire.schema.internal.Draft03;
import dev.aguiwire.schema.internal.OpenApiDocument;
import org.jspecify.annotations.Nullable;

/**
 * The generator of schemas for other languages. They are written from the records themselves and
 * carry the official names of the definitions. Unless a {@link SchemaVariant} says otherwise, they
 * accept what strict decoding accepts. The same arguments always give the same document.
 */
public final class Schemas {
  private Schemas() {}

  /**
   * Returns the document with every definition. As a JSON Schema, its root accepts one event.
   *
   * @throws IllegalArgumentException if this release does not implement the version
   */
  public static JsonObject of(SchemaDialect dialect, ProtocolVersion version) {
    return of(dialect, SchemaVariant.CLOSED, version);
  }

  /**
   * Returns a variant of the {@linkplain #of(SchemaDialect, ProtocolVersion) whole document}.
   *
   * @throws IllegalArgumentException if the variant does not have the dialect, or if this release
   *     does not implement the version
   * @since 1.1
   */
  public static JsonObject of(
      SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version) {
    return generate(dialect, variant, version, null);
  }

  /**
   * Returns a JSON Schema whose root accepts one record or union, such as {@code RunAgentInput},
   * with only the definitions that it needs.
   *
   * @throws IllegalArgumentException if the type is not a record or union of the model, if the
   *     dialect is OpenAPI, which has no root, or if this release does not implement the version
   */
  public static JsonObject of(SchemaDialect dialect, ProtocolVersion version, Class<?> root) {
    return of(dialect, SchemaVariant.CLOSED, version, root);
  }

  /**
   * Returns a variant of the {@linkplain #of(SchemaDialect, ProtocolVersion, Class) JSON Schema of
   * one record or union}.
   *
   * @throws IllegalArgumentException as that method does, and if the variant does not have the
   *     dialect
   * @since 1.1
   */
  public static JsonObject of(
      SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version, Class<?> root) {
    ValueType type = ValueType.of(root);
    if (Catalogue.all().stream().noneMatch(named -> named.javaType() == root)) {
      throw new IllegalArgumentException(
          root.getSimpleName() + " is not a record or union of the protocol");
    } else if (dialect == SchemaDialect.OPENAPI) {
      throw new IllegalArgumentException("an OpenAPI document has no root type");
    }
    return generate(dialect, variant, version, type);
  }

  /**
   * Returns the {@linkplain #of(SchemaDialect, ProtocolVersion) whole document} as {@code agui
   * schema} prints it: indented, with a line feed at the end.
   *
   * @throws IllegalArgumentException if this release does not implement the version
   */
  public static String text(SchemaDialect dialect, ProtocolVersion version) {
    return text(dialect, SchemaVariant.CLOSED, version);
  }

  /**
   * Returns a variant of the whole document as {@code agui schema} prints it.
   *
   * @throws IllegalArgumentException if the variant does not have the dialect, or if this release
   *     does not implement the version
   * @since 1.1
   */
  public static String text(SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version) {
    return PrettyJson.text(of(dialect, variant, version)) + "\n";
  }

  private static JsonObject generate(
      SchemaDialect dialect,
      SchemaVariant variant,
      ProtocolVersion version,
      @Nullable ValueType only) {
    requireNonNull(dialect, "dialect");
    if (!version.isKnown()) {
      throw new IllegalArgumentException(
          "expected one of the versions " + ProtocolVersion.known() + " but was " + version);
    } else if (!variant.dialects().contains(dialect)) {
      throw new IllegalArgumentException(
          "expected one of the dialects %s for the variant %s but was %s"
              .formatted(variant.dialects(), variant, dialect));
    }
    Class<?> root = only == null ? Event.class : only.javaType();
    JsonObject reference = Definitions.reference(dialect, root.getSimpleName());
    if (dialect == SchemaDialect.DRAFT_03) {
      OptionalDependency.JSON_SCHEMA_MODULE.require("The draft-03 export");
      var types = only == null ? Catalogue.all() : Catalogue.reachableFrom(root);
      return heading("http://json-schema.org/draft-03/schema#", variant, version, root)
          .with("extends", reference)
          .with("definitions", new Draft03(variant, version).definitions(types));
    }
    var definitions = new Definitions(dialect, variant, version);
    if (only == null) {
      definitions.addAll();
    } else {
      definitions.schemaOf(only);
    }
    JsonObject byName = JsonObject.of(definitions.byName());
    if (dialect == SchemaDialect.OPENAPI) {
      return OpenApiDocument.of(version, byName);
    } else if (dialect == SchemaDialect.DRAFT_07) {
      return heading("http://json-schema.org/draft-07/schema#", variant, version, root)
          .with("allOf", JsonArray.of(reference))
          .with("definitions", byName);
    }
    return heading("https://json-schema.org/draft/2020-12/schema", variant, version, root)
        .with("$ref", requireNonNull(reference.get("$ref")))
        .with("$defs", byName);
  }

  private static JsonObject heading(
      String metaSchema, SchemaVariant variant, ProtocolVersion version, Class<?> root) {
    String open = variant == SchemaVariant.CLOSED ? "" : ", open to unknown members";
    return JsonObject.EMPTY
        .with("$schema", metaSchema)
        .with("title", "AgUi" + root.getSimpleName())
        .with("description", "AG-UI " + version + open + ", generated by agui-wire.");
  }
}
