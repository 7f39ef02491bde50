package dev.aguiwire.adapter;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.RunWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a thread works for. Frameworks have their own ways to pass a value to a tool, but those
 * change the tool's signature, and Spring AI sends its tool context on to MCP servers.
 */
record Current(RunWriter run, @Nullable ToolCallId call, @Nullable Current outer)
    implements AutoCloseable {
  private static final ThreadLocal<Current> CURRENT = new ThreadLocal<>();

  static Current enter(RunWriter run, @Nullable ToolCallId call) {
    var entered = new Current(run, call, CURRENT.get());
    CURRENT.set(entered);
    return entered;
  }

  static Current get() {
    Current current = CURRENT.get();
    if (current == null) {
      throw new IllegalStateException(
          "this thread is not in a model agent or one of its tools; pass the run on to other"
              + " threads yourself");
    }
    return current;
  }

  @Override
  public void close() {
    if (outer == null) {
      CURRENT.remove();
    } else {
      CURRENT.set(outer);
    }
  }
}
