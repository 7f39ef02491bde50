package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.stream.Stream;

/** A command that listens until it is stopped, in this process and on a free port. */
public final class Listening implements AutoCloseable {
  private final ByteArrayOutputStream printed =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
          super.write(bytes, offset, length);
          notifyAll();
        }
      };
  private final Thread thread;
  private final URI uri;

  public Listening(Object... arguments) throws InterruptedException {
    Object[] all = Stream.concat(Stream.of(arguments), Stream.of("--port", "0")).toArray();
    thread = new Thread(() -> Agui.runWith(printed, printed, all));
    thread.start();
    uri = URI.create(await("/\n").lines().findFirst().orElseThrow());
  }

  public URI uri() {
    return uri;
  }

  /** Waits for text on either output stream, and returns all that has been printed. */
  public String await(String text) throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(40);
    synchronized (printed) {
      while (!printed.toString(UTF_8).contains(text)) {
        if (System.nanoTime() - deadline > 0) {
          throw new AssertionError("expected '" + text + "' in:\n" + printed.toString(UTF_8));
        }
        NANOSECONDS.timedWait(printed, deadline - System.nanoTime());
      }
      return printed.toString(UTF_8);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
