package dev.aguiwire.springboot;

import java.util.concurrent.Executor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.support.ContextPropagatingTaskDecorator;

/** A thread for each task, as the library has it, with the trace and the user of its caller. */
final class ContextThreads {
  private ContextThreads() {}

  static Executor named(String prefix) {
    var threads = new SimpleAsyncTaskExecutor(prefix);
    threads.setDaemon(true);
    // Before Java 24 a virtual thread that waits inside synchronized holds its carrier.
    threads.setVirtualThreads(Runtime.version().feature() >= 24);
    threads.setTaskDecorator(new ContextPropagatingTaskDecorator());
    return threads;
  }
}
