package dev.aguiwire.schema;

import dev.aguiwire.internal.Text;
import java.util.List;

/** A language in which {@link Schemas} can describe the protocol. Later releases may add more. */
public final class SchemaDialect {
  /** JSON Schema 2020-12, the dialect of the official schema. */
  public static final SchemaDialect DRAFT_2020_12 = new SchemaDialect("2020-12");

  /** JSON Schema draft-07, for validators and generators that know nothing newer. */
  public static final SchemaDialect DRAFT_07 = new SchemaDialect("draft-07");

  /**
   * JSON Schema draft-03, as jackson-module-jsonSchema writes it. It needs the optional dependency
   * {@code tools.jackson.module:jackson-module-jsonSchema}.
   */
  public static final SchemaDialect DRAFT_03 = new SchemaDialect("draft-03");

  /** OpenAPI 3.1, with a discriminator on each union, and the endpoint that starts a run. */
  public static final SchemaDialect OPENAPI = new SchemaDialect("openapi");

  private static final List<SchemaDialect> ALL =
      List.of(DRAFT_2020_12, DRAFT_07, DRAFT_03, OPENAPI);

  private final String id;

  private SchemaDialect(String id) {
    this.id = id;
  }

  /**
   * Returns the dialect with the given {@linkplain #id() name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static SchemaDialect of(String id) {
    for (SchemaDialect dialect : ALL) {
      if (dialect.id.equals(id)) {
        return dialect;
      }
    }
    throw new IllegalArgumentException(
        "expected one of the dialects " + ALL + " but was " + Text.quote(id));
  }

  /** Returns the dialects of this release. */
  public static List<SchemaDialect> all() {
    return ALL;
  }

  /** Returns the name that {@code agui schema --dialect} takes. */
  public String id() {
    return id;
  }

  /** Returns the {@linkplain #id() name}. */
  @Override
  public String toString() {
    return id;
  }
}
