package dev.aguiwire.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A host in a process of its own, on HikariCP, that shuts down when it is told to stop. Its agent
 * counts aloud, and leaves a file behind when it has really finished.
 */
final class CountingReplica implements AutoCloseable {
  static final int COUNT = 60;

  /** How the ids of runs begin that go silent after counting, and of those that throw half-way. */
  static final String ENDLESS = "endless";

  static final String FAILING = "failing";

  private final Process process;
  private final AgentClient client;

  CountingReplica(String databaseUrl, Duration lease, Path finished) throws IOException {
    process =
        Programs.java(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                CountingReplica.class.getName(),
                databaseUrl,
                lease.toString(),
                finished.toString())
            .redirectError(
                ProcessBuilder.Redirect.appendTo(finished.resolve("replicas.log").toFile()))
            .start();
    String uri = process.inputReader(UTF_8).readLine();
    assertThat(uri).as(() -> "a replica's address; see " + finished).isNotNull();
    client = AgentClient.of(uri);
  }

  AgentClient client() {
    return client;
  }

  /** Sends SIGTERM, and waits for the process to end. */
  void terminate() {
    // Process.destroy would also close the process's input, at which it ends by itself.
    process.toHandle().destroy();
    process.onExit().join();
  }

  /** Kills the process, with no chance to tidy up. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] arguments) throws IOException {
    RunLog log =
        RunLog.postgres(
            PostgresServer.pool(arguments[0]), Duration.ofHours(1), Duration.parse(arguments[1]));
    AgentHost host = AgentHost.of(run -> count(run, Path.of(arguments[2]))).withLog(log);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> host.shutdown(Duration.ofSeconds(5))));
    System.out.println(AgentEndpoint.of(host).serve(0).uri());
    // Ends with the test's process, if that dies first.
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  private static void count(RunWriter run, Path finished) throws Exception {
    String id = run.input().runId().value();
    for (int i = 1; i <= COUNT; i++) {
      run.text(i + " ");
      if (i % 20 == 0) {
        run.state(JsonObject.EMPTY.with(id, i));
      } else if (i == COUNT / 2 && id.startsWith(FAILING)) {
        throw new IOException("as planned");
      }
      Thread.sleep(10);
    }
    if (id.startsWith(ENDLESS)) {
      run.keepOpen();
    } else {
      Files.createFile(finished.resolve(id));
    }
  }
}
