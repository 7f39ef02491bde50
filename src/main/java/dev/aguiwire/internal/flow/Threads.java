package dev.aguiwire.internal.flow;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;

/** The library's threads and its one timer. None keeps the JVM alive, or stays when idle. */
public final class Threads {
  /** Before Java 24 a virtual thread that waits inside {@code synchronized} holds its carrier. */
  public static final boolean VIRTUAL = Runtime.version().feature() >= 24;

  private Threads() {}

  /** Returns a factory of the cheapest threads that may block: virtual ones where they serve. */
  public static ThreadFactory named(String name) {
    return VIRTUAL ? virtual(name) : platform(name, true);
  }

  /** Returns a factory of pool threads, which inherit nothing from whoever happens to need one. */
  public static ThreadFactory pooled(String name) {
    return platform(name, false);
  }

  /** Runs an action, which must not block, after a delay. Cancelling it frees it at once. */
  public static Future<?> schedule(long nanos, Runnable action) {
    return Timer.INSTANCE.schedule(action, nanos, NANOSECONDS);
  }

  private static ThreadFactory platform(String name, boolean inheritThreadLocals) {
    return task -> {
      Thread thread = new Thread(null, task, name, 0, inheritThreadLocals);
      thread.setDaemon(true);
      return thread;
    };
  }

  private static ThreadFactory virtual(String name) {
    try {
      Class<?> type = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      builder = type.getMethod("name", String.class).invoke(builder, name);
      return (ThreadFactory) type.getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK lacks Thread.ofVirtual", e);
    }
  }

  private static final class Timer {
    static final ScheduledThreadPoolExecutor INSTANCE = create();

    private static ScheduledThreadPoolExecutor create() {
      var timer = new ScheduledThreadPoolExecutor(1, pooled("agui-timer"));
      timer.setRemoveOnCancelPolicy(true);
      timer.setKeepAliveTime(1, SECONDS);
      timer.allowCoreThreadTimeOut(true);
      return timer;
    }
  }
}
