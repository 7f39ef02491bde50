package dev.aguiwire.schema;

import dev.aguiwire.internal.Text;
import java.util.List;

/**
 * Whom a schema is written for: a producer's tests, a consumer, or a code generator with needs of
 * its own. Later releases may add more.
 *
 * @since 1.1
 */
public final class SchemaVariant {
  /** For a producer's tests: it accepts what strict decoding accepts, and so no unknown member. */
  public static final SchemaVariant CLOSED = new SchemaVariant("closed");

  /**
   * For consumers and code generators: every object allows unknown members. It has no {@code
   * default}, which generators would fill in or make required. Unions and enums list the same
   * values as in {@link #CLOSED}.
   */
  public static final SchemaVariant OPEN = new SchemaVariant("open");

  /**
   * For OpenAPI Generator's Kotlin models, and so only in {@link SchemaDialect#OPENAPI}. It accepts
   * what {@link #OPEN} accepts, but records leave {@code additionalProperties} unsaid: that
   * generator would make each a subclass of {@code HashMap}, which does not compile.
   */
  public static final SchemaVariant KOTLIN = new SchemaVariant("kotlin");

  private static final List<SchemaVariant> ALL = List.of(CLOSED, OPEN, KOTLIN);

  private final String id;

  private SchemaVariant(String id) {
    this.id = id;
  }

  /**
   * Returns the variant with the given {@linkplain #id() name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static SchemaVariant of(String id) {
    for (SchemaVariant variant : ALL) {
      if (variant.id.equals(id)) {
        return variant;
      }
    }
    throw new IllegalArgumentException(
        "expected one of the variants " + ALL + " but was " + Text.quote(id));
  }

  /** Returns the variants of this release. */
  public static List<SchemaVariant> all() {
    return ALL;
  }

  /** Returns the dialects that this variant can be written in, the usual one first. */
  public List<SchemaDialect> dialects() {
    return this == KOTLIN ? List.of(SchemaDialect.OPENAPI) : SchemaDialect.all();
  }

  /** Returns the name that {@code agui schema --variant} takes. */
  public String id() {
    return id;
  }

  /** Returns the {@linkplain #id() name}. */
  @Override
  public String toString() {
    return id;
  }
}
