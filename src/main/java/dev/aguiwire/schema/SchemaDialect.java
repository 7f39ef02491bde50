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

  private static final List<SchemaDialect> KNOWN =
      List.of(DRAFT_2020_12, DRAFT_07, DRAFT_03, OPENAPI);

  private final String value;

  private SchemaDialect(String value) {
    this.value = value;
  }

  /**
   * Returns the dialect with the given {@linkplain #value() name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static SchemaDialect of(String value) {
    for (SchemaDialect dialect : KNOWN) {
      if (dialect.value.equals(value)) {
        return dialect;
      }
    }
    throw new IllegalArgumentException(
        "expected one of the dialects " + KNOWN + " but was " + Text.quote(value));
  }

  /** Returns the dialects of this release. */
  public static List<SchemaDialect> known() {
    return KNOWN;
  }

  /** Returns the name that {@code agui schema --dialect} takes. */
  public String value() {
    return value;
  }

  /** Returns the {@linkplain #value() name}. */
  @Override
  public String toString() {
    return value;
  }
}
