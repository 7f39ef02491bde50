package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.internal.flow.Threads;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process of the user's harness, which answers a line with a line. */
final class Harness implements AutoCloseable {
  private static final int LONGEST_LINE = 4 << 20;
  private static final int KEPT_OUTPUT = 1500;
  private static final int TIMEOUTS_TO_START = 2;
  private static final String ENDED = "";

  private final Process process;
  private final Thread errors;
  private final StringBuilder output = new StringBuilder();

  /** Room for an answer and the end, so that a harness that never stops printing fills nothing. */
  private final BlockingQueue<String> answers = new ArrayBlockingQueue<>(2);

  private boolean starting = true;

  /** The harness crashed, took too long, or wrote something that is no answer. */
  static final class NoAnswer extends Exception {
    private static final long serialVersionUID = 1L;

    final boolean timedOut;

    NoAnswer(String message, boolean timedOut) {
      super(message);
      this.timedOut = timedOut;
    }
  }

  Harness(List<String> command) throws IOException {
    process = new ProcessBuilder(command).start();
    errors = background(() -> readLines(process.getErrorStream(), this::keep));
    background(
        () -> {
          readLines(process.getInputStream(), this::sort);
          answers.offer(ENDED);
        });
  }

  /**
   * Writes a turn and waits for its answer.
   *
   * @param connected whether the client has made its request; until then a new process is given
   *     longer, since it may still be compiling or loading
   */
  String ask(String turn, Duration timeout, BooleanSupplier connected)
      throws NoAnswer, InterruptedException {
    answers.removeIf(stale -> !stale.equals(ENDED));
    background(() -> write(turn));
    String answer = starting ? awaitStart(timeout, connected) : null;
    boolean neverBegan = starting && !connected.getAsBoolean();
    starting = false;
    if (answer == null) {
      answer = answers.poll(timeout.toNanos(), NANOSECONDS);
    }
    if (answer == null) {
      Duration waited = neverBegan ? timeout.multipliedBy(TIMEOUTS_TO_START + 1L) : timeout;
      throw new NoAnswer("the harness gave no answer in " + Durations.describe(waited), true);
    }
    if (answer.equals(ENDED)) {
      boolean exited = process.waitFor(1, SECONDS);
      errors.join(1000);
      String what = exited ? "exited with status " + process.exitValue() : "closed its output";
      throw new NoAnswer("the harness " + what + " before it answered", false);
    }
    synchronized (output) {
      output.setLength(0);
    }
    return answer;
  }

  /** Waits for a new process's first request, and returns its answer if that comes as soon. */
  private @Nullable String awaitStart(Duration timeout, BooleanSupplier connected)
      throws InterruptedException {
    long start = System.nanoTime();
    long allowed = timeout.multipliedBy(TIMEOUTS_TO_START).toNanos();
    String answer = null;
    while (answer == null && !connected.getAsBoolean() && System.nanoTime() - start < allowed) {
      answer = answers.poll(50, MILLISECONDS);
    }
    return answer;
  }

  /** Returns the end of what the harness has printed since its last answer. */
  String output() {
    synchronized (output) {
      return output.toString().strip();
    }
  }

  private void write(String turn) {
    try {
      process.getOutputStream().write((turn + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException gone) {
      // The end of its output reports that.
    }
  }

  /** Launchers and libraries log to standard output, so only an object counts as an answer. */
  private void sort(String line) {
    if (!line.startsWith("{")) {
      keep(line);
    } else if (answers.isEmpty()) {
      answers.offer(line);
    }
  }

  private void keep(String line) {
    synchronized (output) {
      output.append(line).append(' ');
      output.delete(0, Math.max(0, output.length() - KEPT_OUTPUT));
    }
  }

  private static void readLines(InputStream stream, Consumer<String> lines) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (InputStream in = new BufferedInputStream(stream)) {
      for (int next; (next = in.read()) >= 0; ) {
        if (next == '\n') {
          lines.accept(text(line));
          line.reset();
        } else if (line.size() < LONGEST_LINE) {
          line.write(next);
        }
      }
      lines.accept(text(line));
    } catch (IOException ended) {
      // Ending the process closes its streams.
    }
  }

  private static String text(ByteArrayOutputStream line) {
    return line.toString(UTF_8).replaceFirst("^\uFEFF", "").strip();
  }

  private static Thread background(Runnable work) {
    Thread thread = Threads.named("agui-harness").newThread(work);
    thread.start();
    return thread;
  }

  /** Ends the process at once, with those that it started. */
  void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  /** Closes its input, and gives it a moment to end by itself, as a coverage tool needs. */
  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    background(
        () -> {
          try {
            process.getOutputStream().close();
          } catch (IOException gone) {
            // It has ended already.
          }
        });
    try {
      process.waitFor(2, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    kill();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
