package dev.aguiwire.schema.internal;

/** The languages that a definition can be written in. */
public enum Syntax {
  DRAFT_2020_12("#/$defs/"),
  DRAFT_07("#/definitions/"),
  OPENAPI_3_1("#/components/schemas/"),
  /** For applications whose swagger-core is set to 3.0, which has no word for "not null". */
  OPENAPI_3_0("#/components/schemas/");

  private final String location;

  Syntax(String location) {
    this.location = location;
  }

  /** Returns the start of a reference to a definition. */
  public String location() {
    return location;
  }

  boolean isOpenApi() {
    return this == OPENAPI_3_1 || this == OPENAPI_3_0;
  }

  boolean ignoresKeywordsBesideReference() {
    return this == DRAFT_07 || this == OPENAPI_3_0;
  }
}
