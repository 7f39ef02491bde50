package dev.aguiwire.internal;

import dev.aguiwire.AgUiException;

/** The libraries that only some features need, and that users add themselves. */
public enum OptionalDependency {
  PROTOBUF("com.google.protobuf:protobuf-java", "com.google.protobuf.CodedInputStream"),
  JSON_SCHEMA_MODULE(
      "tools.jackson.module:jackson-module-jsonSchema",
      "tools.jackson.module.jsonSchema.JsonSchemaGenerator"),
  JUNIT("org.junit.jupiter:junit-jupiter-api", "org.junit.jupiter.api.DynamicTest");

  private final String coordinates;
  private final String probeClass;

  OptionalDependency(String coordinates, String probeClass) {
    this.coordinates = coordinates;
    this.probeClass = probeClass;
  }

  /** Fails, naming the feature and the dependency to add, unless the library is there. */
  public void require(String feature) {
    try {
      Class.forName(probeClass, false, OptionalDependency.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new AgUiException(
          feature
              + " needs the optional dependency "
              + coordinates
              + ": add it to your build, and to your module's requires if you have one",
          e);
    }
  }
}
