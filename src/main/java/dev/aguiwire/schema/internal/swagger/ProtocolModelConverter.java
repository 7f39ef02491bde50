package dev.aguiwire.schema.internal.swagger;

import static dev.aguiwire.schema.SchemaDialect.OPENAPI;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.schema.internal.Definitions;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.jackson.ModelResolver;
import io.swagger.v3.core.jackson.TypeNameResolver;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.Type;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the model's types with our own schemas, and passes every other type on. From the
 * annotations alone swagger-core would leave out each {@code type} and every {@code required}.
 */
public final class ProtocolModelConverter implements ModelConverter {
  private static final String VERSION_PROPERTY = "dev.aguiwire.openapi.protocol";
  private static final String ROOT_PACKAGE = "dev.aguiwire.";

  /** Called by the service loader. */
  public ProtocolModelConverter() {}

  @Override
  public @Nullable Schema<?> resolve(
      AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> chain) {
    ValueType type = modelTypeOf(annotated.getType());
    if (type == null) {
      return chain.hasNext() ? chain.next().resolve(annotated, context, chain) : null;
    }
    boolean openApi30 = isOpenApi30(context);
    var version = ProtocolVersion.of(System.getProperty(VERSION_PROPERTY, "1.0"));
    String prefix = TypeNameResolver.std.getUseFqn() ? ROOT_PACKAGE : "";
    var definitions = new Definitions(openApi30, version, prefix);
    JsonObject schema = definitions.schemaOf(type);
    definitions
        .byName()
        .forEach((name, json) -> context.defineModel(name, named(name, json, openApi30)));
    if (openApi30 && type.kind() == ValueType.Kind.JSON) {
      // swagger-core copies a member's schema through its reader, which would call it an object.
      String name = prefix + "JsonValue";
      context.defineModel(name, named(name, schema, openApi30));
      schema = Definitions.reference(OPENAPI, name);
    }
    boolean wantsDefinition = !annotated.isResolveAsRef() && !annotated.isSchemaProperty();
    if (wantsDefinition && schema.get("$ref") instanceof JsonString reference) {
      return context
          .getDefinedModels()
          .get(reference.value().substring(Definitions.location(OPENAPI).length()));
    }
    return SwaggerSchemas.parse(schema, openApi30);
  }

  private static @Nullable ValueType modelTypeOf(@Nullable Type type) {
    Class<?> raw =
        type == null
            ? Object.class
            : TypeFactory.defaultInstance().constructType(type).getRawClass();
    if (!raw.getName().startsWith(ROOT_PACKAGE)) {
      return null;
    }
    try {
      return ValueType.of(raw == ProtocolVersion.class ? String.class : raw);
    } catch (IllegalArgumentException notInTheModel) {
      return null;
    }
  }

  // One converter class serves both of swagger-core's chains; only the resolver knows which this
  // is.
  private static boolean isOpenApi30(ModelConverterContext context) {
    for (Iterator<ModelConverter> all = context.getConverters(); all.hasNext(); ) {
      if (all.next() instanceof ModelResolver resolver && resolver.isOpenapi31()) {
        return false;
      }
    }
    return true;
  }

  private static Schema<?> named(String name, JsonObject json, boolean openApi30) {
    Schema<?> schema = SwaggerSchemas.parse(json, openApi30);
    schema.setName(name);
    return schema;
  }
}
