package dev.aguiwire.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/** A host in a process of its own, on a shared database. Its agent counts aloud. */
final class Replica implements AutoCloseable {
  static final int COUNT = 200;

  /** The run id with which the agent goes silent after counting, rather than finish. */
  static final String NEVER_ENDS = "never-ends";

  private final Process process;
  private URI uri;

  Replica(String databaseUrl) throws IOException {
    process =
        Programs.java(
                "-cp", System.getProperty("java.class.path"), Replica.class.getName(), databaseUrl)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  URI uri() throws IOException {
    if (uri == null) {
      uri = URI.create(process.inputReader(UTF_8).readLine());
    }
    return uri;
  }

  /** Kills the process, with no chance to tidy up. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] arguments) throws IOException {
    RunLog log =
        RunLog.postgres(Postgres.pool(arguments[0]), Duration.ofHours(1), Duration.ofSeconds(3));
    try (AgentServer server =
        AgentEndpoint.of(AgentHost.of(Replica::count).withLog(log)).serve(0)) {
      System.out.println(server.uri());
      // Ends with the test's process, if that dies first.
      System.in.readAllBytes();
    }
  }

  private static void count(RunWriter run) throws InterruptedException {
    for (int i = 1; i <= COUNT; i++) {
      int counted = i;
      run.text(i + " ");
      run.updateState(state -> state.with("counted", counted));
      Thread.sleep(2);
    }
    if (run.input().runId().value().equals(NEVER_ENDS)) {
      run.keepOpen();
    }
  }
}
