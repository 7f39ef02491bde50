package dev.aguiwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Whole processes, timed from their start to their exit. */
final class CommandTasks {
  private static final int FILES = 60;
  private static final int EVENTS = 2_500_000;

  private CommandTasks() {}

  static Task checkArchive(Workload.Mix mix) throws IOException, InterruptedException {
    Path folder = temporaryFolder();
    long written = 0;
    for (int i = 0; i < FILES; i++) {
      Workload run = mix.of(i, EVENTS / FILES);
      Files.write(folder.resolve("run-" + i + ".sse"), run.sse()).toFile().deleteOnExit();
      written += run.size();
    }
    long events = written;
    Task.require(eventsChecked(folder), events, "the events that agui check read");
    return results -> {
      results.accept(run("./agui", "check", "--as", "consumer", folder.toString()));
      return events;
    };
  }

  /** The unit of work is the process. */
  static Task checkSmallFile() throws IOException, InterruptedException {
    Workload run = Workload.typical(1, 50);
    Path file = Files.write(temporaryFolder().resolve("run.sse"), run.sse());
    file.toFile().deleteOnExit();
    Task.require(eventsChecked(file), (long) run.size(), "the events that agui check read");
    return once("./agui", "check", file.toString());
  }

  static Task javaVersion() {
    return once(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-version");
  }

  private static Task once(String... command) {
    return results -> {
      results.accept(run(command));
      return 1;
    };
  }

  private static long eventsChecked(Path source) throws IOException, InterruptedException {
    // Whatever the launcher prints while it prepares itself comes out here.
    run("./agui", "--version");
    String report =
        run("./agui", "check", "--as", "consumer", "--format", "json", source.toString());
    long events = 0;
    for (JsonValue recording :
        ((JsonArray) ((JsonObject) JsonValue.parse(report)).get("recordings")).elements()) {
      events += ((JsonNumber) ((JsonObject) recording).get("events")).longValueExact();
    }
    return events;
  }

  private static String run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Task.require(process.waitFor(), 0, "the status of " + List.of(command) + " after " + output);
    return output;
  }

  private static Path temporaryFolder() throws IOException {
    Path folder = Files.createTempDirectory("agui-bench");
    folder.toFile().deleteOnExit();
    return folder;
  }
}
