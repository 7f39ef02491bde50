package dev.aguiwire.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Other people's test data, which is kept beside the project and not in it. */
public final class Shared {
  private static final Path FOLDER = Path.of("..", "shared");

  private Shared() {}

  /** Returns a path in the folder. Without the folder the test is skipped, or in CI fails. */
  public static Path path(String relative) {
    if (!Files.isDirectory(FOLDER)) {
      String reason =
          FOLDER.resolve(relative)
              + " is missing; docs/building.md says where that data comes from";
      assumeTrue(System.getenv("CI") != null, reason);
      throw new AssertionError(reason);
    }
    return FOLDER.resolve(relative);
  }

  public static JsonValue json(String relative) {
    return JsonValue.parse(text(relative));
  }

  public static List<JsonValue> jsonLines(String relative) {
    return text(relative).lines().filter(line -> !line.isBlank()).map(JsonValue::parse).toList();
  }

  public static String text(String relative) {
    try {
      return Files.readString(path(relative));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
