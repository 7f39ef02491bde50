package dev.aguiwire.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.project.Manual.Example;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code ./agui} line of the manual's shell blocks, in a folder that looks like the root.
 */
class ManualCommandsIT {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> everyCommandRunsAndPrintsWhatItsPageSays() throws IOException {
    for (String name : List.of("agui", "conformance-fixtures", "schemas")) {
      Files.createSymbolicLink(root.resolve(name), Path.of(name).toAbsolutePath());
    }
    Files.createDirectory(root.resolve("target"));
    return Manual.examples("sh").stream()
        .filter(example -> commands(example).findAny().isPresent())
        .map(example -> dynamicTest(example.toString(), () -> check(example)));
  }

  private static Stream<String> commands(Example example) {
    return example.code().replace("\\\n", " ").lines().filter(line -> line.startsWith("./agui "));
  }

  private void check(Example example) {
    String printed = commands(example).map(this::run).collect(joining());
    if (example.output() != null) {
      assertThat(printed.strip()).as("%s", example).isEqualTo(example.output().strip());
    }
  }

  private String run(String command) {
    var shell = new ProcessBuilder("bash", "-o", "pipefail", "-c", "exec 2>&1; " + command);
    Programs.Result result = Programs.run(shell.directory(root.toFile()));
    // 1 is a verdict on a recording, which an example may show.
    assertThat(result.status()).as("%s%n%s", command, result.out()).isBetween(0, 1);
    return result.out();
  }
}
