package dev.aguiwire.schema;

import dev.aguiwire.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The npm packages that read the OpenAPI export. */
final class SchemaTools {
  private static final Path FOLDER = Programs.NODE.resolve("schema-tools");

  private SchemaTools() {}

  /** Returns the command that runs one of them, with telemetry and update checks off. */
  static ProcessBuilder command(String name, String... arguments) {
    Path program = FOLDER.resolve("node_modules/.bin").resolve(name).toAbsolutePath();
    if (!Files.exists(program)) {
      throw new AssertionError("run npm ci in " + FOLDER + " first");
    }
    var command = new ProcessBuilder(program.toString());
    command.command().addAll(List.of(arguments));
    command.environment().put("REDOCLY_TELEMETRY", "off");
    command.environment().put("REDOCLY_SUPPRESS_UPDATE_NOTICE", "true");
    return command;
  }
}
