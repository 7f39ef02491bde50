package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.internal.flow.Threads;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The threads on which all endpoints work. Where threads are not virtual, streams share a few, and
 * more are added only in place of those that are stuck: on the JDK's server a write to a client
 * that has stopped reading blocks. A cached pool would grow with every burst of events.
 */
public final class Workers implements Executor {
  private static final String NAME = "agui-http";
  private static final int FEW = Math.max(4, 2 * Runtime.getRuntime().availableProcessors());
  private static final long STUCK_NANOS = MILLISECONDS.toNanos(50);

  /** For the steps of a stream, which seldom block. */
  static final Executor STREAMS =
      Threads.VIRTUAL ? BoundedPublisher.newThread(NAME) : new Workers();

  /** For the steps before a stream begins, which wait on clients, authenticators and logs. */
  public static final Executor REQUESTS =
      Threads.VIRTUAL
          ? STREAMS
          : new ThreadPoolExecutor(
              0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), Threads.pooled(NAME));

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(
          FEW, FEW, 1, SECONDS, new LinkedBlockingQueue<>(), Threads.pooled(NAME));
  private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();
  private final AtomicBoolean watching = new AtomicBoolean();

  private Workers() {
    pool.allowCoreThreadTimeOut(true);
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(
        () -> {
          busySince.put(Thread.currentThread(), System.nanoTime());
          try {
            task.run();
          } finally {
            busySince.remove(Thread.currentThread());
          }
        });
    watch();
  }

  private void watch() {
    if (watching.compareAndSet(false, true)) {
      var unused = Threads.schedule(STUCK_NANOS, this::resize);
    }
  }

  /** Two for each that is stuck, so that a crowd of stalled clients is outgrown in a few steps. */
  private void resize() {
    try {
      long now = System.nanoTime();
      long stuck = busySince.values().stream().filter(since -> now - since > STUCK_NANOS).count();
      int size = FEW + (int) stuck * (pool.getQueue().isEmpty() ? 1 : 2);
      if (size > pool.getMaximumPoolSize()) {
        pool.setMaximumPoolSize(size);
        pool.setCorePoolSize(size);
      } else {
        pool.setCorePoolSize(size);
        pool.setMaximumPoolSize(size);
      }
    } finally {
      watching.set(false);
      if (!pool.getQueue().isEmpty() || pool.getMaximumPoolSize() > FEW) {
        watch();
      }
    }
  }
}
