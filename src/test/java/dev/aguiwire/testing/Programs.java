package dev.aguiwire.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs other programs for the interop tests. */
public final class Programs {
  /** The folder of the Node scripts and their packages. */
  public static final Path NODE = Path.of("src", "test", "node");

  private static final int TIMEOUT_MINUTES = 5;

  private Programs() {}

  /** How a program ended, and what it printed. */
  public record Result(int status, String out, String err) {
    /** Returns the standard output, or fails the test if the program did not succeed. */
    public String successfulOutput() {
      if (status != 0) {
        throw new AssertionError("exit status " + status + "\n" + out + err);
      }
      return out;
    }
  }

  /** Returns the command that runs a script of the Node folder. */
  public static ProcessBuilder node(String script, String... arguments) {
    if (!Files.isDirectory(NODE.resolve("node_modules"))) {
      throw new AssertionError("run npm ci in " + NODE + " first");
    }
    return command("node", NODE.resolve(script).toAbsolutePath().toString(), arguments);
  }

  /** Returns the command that starts the JVM that the tests run on. */
  public static ProcessBuilder java(String first, String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return command(java, first, arguments);
  }

  private static ProcessBuilder command(String program, String first, String... arguments) {
    List<String> command = new ArrayList<>(List.of(program, first));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Returns the packaged executable jar. */
  public static Path cliJar() {
    try (Stream<Path> files = Files.list(Path.of("target"))) {
      return files
          .filter(file -> file.toString().endsWith("-cli.jar"))
          .findFirst()
          .orElseThrow(() -> new AssertionError("run mvn package first"))
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Result run(ProcessBuilder program) {
    return run(program, "");
  }

  /** Runs the program to its end, with the given text as its standard input. */
  public static Result run(ProcessBuilder program, String input) {
    try {
      // Files rather than pipes: neither side can then block the other.
      Path in = Files.writeString(Files.createTempFile("agui", ".in"), input);
      Path out = Files.createTempFile("agui", ".out");
      Path err = Files.createTempFile("agui", ".err");
      try {
        program.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        int status = waitFor(program.start(), program.command());
        return new Result(status, read(out), read(err));
      } finally {
        for (Path file : List.of(in, out, err)) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int waitFor(Process process, List<String> command) {
    try {
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        throw new AssertionError(command + " did not end in " + TIMEOUT_MINUTES + " minutes");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
