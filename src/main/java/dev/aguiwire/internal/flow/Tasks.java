package dev.aguiwire.internal.flow;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Starts long tasks, such as agents, on a user's executor, whatever that does when it is full. */
public final class Tasks {
  private static final long WATCH_NANOS = MILLISECONDS.toNanos(250);
  private static final ThreadLocal<Boolean> CALLER_IS_NEEDED = new ThreadLocal<>();

  private Tasks() {}

  /**
   * Runs either the task or, if the executor will never run it, {@code onRefused}. That gets what
   * the executor threw, or a {@link RejectedExecutionException} if the task was dropped in silence,
   * as by {@code shutdownNow()}.
   */
  public static void start(Executor executor, Runnable task, Consumer<Throwable> onRefused) {
    Submission submission = new Submission(task, onRefused);
    try {
      executor.execute(submission);
    } catch (RuntimeException | Error failure) {
      if (!submission.refuse(failure)) {
        throw failure;
      }
    }
    if (executor instanceof ExecutorService service) {
      submission.watch(service, false);
    }
  }

  /**
   * Calls an action on a thread that has to go on afterwards, to send what the action's tasks
   * produce. A task that its executor hands back to this thread, as {@code CallerRunsPolicy} does,
   * gets a new thread instead.
   */
  public static <T> T keepingCallerFree(Supplier<T> action) {
    CALLER_IS_NEEDED.set(true);
    try {
      return action.get();
    } finally {
      CALLER_IS_NEEDED.remove();
    }
  }

  /** It is a future because Spring's pools, on shutdown, cancel the queued tasks that are. */
  private static final class Submission extends FutureTask<Boolean> {
    private final AtomicBoolean settled = new AtomicBoolean();
    private final Runnable task;
    private final Consumer<Throwable> onRefused;

    Submission(Runnable task, Consumer<Throwable> onRefused) {
      super(() -> true);
      this.task = task;
      this.onRefused = onRefused;
    }

    @Override
    public void run() {
      if (CALLER_IS_NEEDED.get() != null) {
        Threads.named("agui-run").newThread(this).start();
      } else if (settled.compareAndSet(false, true)) {
        try {
          task.run();
        } finally {
          set(true);
        }
      }
    }

    @Override
    protected void done() {
      if (isCancelled()) {
        dropped();
      }
    }

    boolean refuse(Throwable reason) {
      boolean first = settled.compareAndSet(false, true);
      if (first) {
        onRefused.accept(reason);
      }
      return first;
    }

    private void dropped() {
      refuse(new RejectedExecutionException("the executor dropped the task"));
    }

    /** It takes two looks, since a worker may have taken the task and not yet have begun it. */
    void watch(ExecutorService service, boolean wasMissing) {
      if (settled.get()) {
        return;
      }
      Runnable look =
          () -> {
            boolean missing = !settled.get() && isMissingFrom(service);
            if (missing && wasMissing) {
              Threads.named("agui-run").newThread(this::dropped).start();
            } else {
              watch(service, missing);
            }
          };
      var unused = Threads.schedule(WATCH_NANOS, look);
    }

    private boolean isMissingFrom(ExecutorService service) {
      // A scheduled pool queues a wrapper in the task's place.
      if (service instanceof ThreadPoolExecutor pool
          && !(service instanceof ScheduledExecutorService)) {
        RejectedExecutionHandler whenFull = pool.getRejectedExecutionHandler();
        boolean drops =
            pool.isShutdown()
                || whenFull instanceof ThreadPoolExecutor.DiscardPolicy
                || whenFull instanceof ThreadPoolExecutor.DiscardOldestPolicy;
        return drops && !pool.getQueue().contains(this);
      }
      return service.isTerminated();
    }
  }
}
