package dev.aguiwire.run;

/**
 * Hears of runs, subagents and the server's tools as they begin and end, for logs, metrics and
 * traces. Add one with {@link RunOptions#withListener}.
 *
 * <p>The calls for one run come in order, and an operation ends before the client hears of its end.
 * Calls for different runs come at once, so a listener must be thread-safe. It holds the run up
 * while it works. What it throws is logged, and changes nothing.
 *
 * @since 1.1
 */
@FunctionalInterface
public interface RunListener {
  /**
   * Takes note that an operation has begun. For a run, this is on the thread that opens its writer.
   * By default it does nothing.
   */
  default void onStart(Operation operation) {}

  /**
   * Takes note that this thread is about to run the agent or tool of an operation, which is the
   * time to set a thread-local such as the current span. By default it does nothing.
   *
   * @return what to close when this thread leaves it, which may be after the operation's end
   */
  default AutoCloseable onEnter(Operation operation) {
    return () -> {};
  }

  /** Takes note that an operation has ended. It is called once for each that began. */
  void onEnd(Operation operation);
}
