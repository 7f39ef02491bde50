package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.Text;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The standard streams and the environment of one invocation. Text is UTF-8 in any locale. */
final class Terminal {
  /** When to colour the output. */
  enum Colouring {
    AUTO,
    ALWAYS,
    NEVER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Which of the output streams a person is watching. */
  record Attached(boolean out, boolean err) {
    static final Attached NONE = new Attached(false, false);
  }

  private static final String ERASE_LINE = "\r\u001B[K";

  private final WatchedInput in;
  private final WatchedOutput sink;
  private final OutputStream out;
  private final PrintStream err;
  private final Map<String, String> environment;
  private final Attached attached;
  private Colouring colouring = Colouring.AUTO;
  private boolean stackTraces;
  private boolean statusShown;

  Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      Map<String, String> environment,
      Attached attached) {
    this.in = new WatchedInput(in);
    this.sink = new WatchedOutput(out);
    this.out = new BufferedOutputStream(sink, 64 * 1024);
    this.err = new PrintStream(err, true, UTF_8);
    this.environment = environment;
    this.attached = attached;
  }

  /** Bypasses {@code System.out}, which hides failed writes and encodes by the locale. */
  static Terminal ofProcess() {
    return new Terminal(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        System.getenv(),
        attachedToProcess());
  }

  InputStream in() {
    return in;
  }

  /** Sets what to flush when standard input has nothing yet, so that a live pipe keeps moving. */
  void beforeWaitingForInput(Flushable output) {
    in.output = output;
  }

  /** Returns standard output, which is buffered, and flushed when the command ends. */
  OutputStream out() {
    return out;
  }

  /** Writes to standard output as it is: text from a recording must be made safe first. */
  void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  void println(String line) throws IOException {
    print(line + "\n");
  }

  /** Writes one line to standard error, with any control characters made harmless. */
  synchronized void note(String line) {
    clearStatus();
    err.print(Text.safe(line) + "\n");
  }

  /** Reports a failure on standard error, with its stack trace if that was asked for. */
  synchronized void fail(String message, Throwable failure) {
    note("agui: " + message);
    trace(failure);
  }

  /** Prints the stack trace of a failure that is reported elsewhere, if that was asked for. */
  synchronized void trace(Throwable failure) {
    if (stackTraces) {
      failure.printStackTrace(err);
    }
  }

  /** Shows a line on a watched standard error, in place of the one before. */
  synchronized void showStatus(String line) {
    err.print(ERASE_LINE + line);
    err.flush();
    statusShown = true;
  }

  synchronized void clearStatus() {
    if (statusShown) {
      err.print(ERASE_LINE);
      err.flush();
      statusShown = false;
    }
  }

  boolean showsProgress() {
    return attached.err() && !"dumb".equals(environment.get("TERM"));
  }

  boolean isOutputWatched() {
    return attached.out();
  }

  boolean colour() {
    if (colouring != Colouring.AUTO) {
      return colouring == Colouring.ALWAYS;
    }
    return attached.out()
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"));
  }

  void configure(Colouring colouring, boolean stackTraces) {
    this.colouring = colouring;
    this.stackTraces = stackTraces;
  }

  /** Returns why standard output could not be written, if it could not. */
  @Nullable IOException outputFailure() {
    return sink.failure;
  }

  /** The launcher can ask of each stream; the JVM knows only whether input and output both are. */
  private static Attached attachedToProcess() {
    String streams = System.getProperty("agui.terminal");
    if (streams != null) {
      return new Attached(streams.contains("out"), streams.contains("err"));
    }
    boolean interactive = hasConsole();
    return new Attached(interactive, interactive);
  }

  /** On Java 22 to 24 there is a console even for a pipe, and {@code isTerminal} tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    Object console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  private static final class WatchedInput extends FilterInputStream {
    private @Nullable Flushable output;

    WatchedInput(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (output != null && in.available() == 0) {
        output.flush();
      }
      return in.read(target, offset, length);
    }
  }

  /** Remembers a failed write, so that it is not blamed on the recording that was being read. */
  private final class WatchedOutput extends OutputStream {
    private final OutputStream target;
    private @Nullable IOException failure;

    WatchedOutput(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (attached.out()) {
        clearStatus();
      }
      try {
        target.write(bytes, offset, length);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void flush() throws IOException {
      target.flush();
    }
  }
}
