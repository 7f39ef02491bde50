package dev.aguiwire.host.internal.log;

/**
 * Repeats a step on a daemon thread, which ends when there is nothing to do. Nothing that the step
 * throws ends it. The thread is a platform thread, so that busy agents cannot keep it from running.
 */
public final class BackgroundLoop {
  /** One round of the work, which paces itself. */
  public interface Step {
    /** Returns false if there is nothing more to do. */
    boolean run() throws InterruptedException;
  }

  private static final long PAUSE_AFTER_FAILURE_MILLIS = 100;

  private final String name;
  private final String task;
  private final Step step;
  private boolean running;
  private boolean wanted;

  /** Makes a loop whose warnings say that it "could not" do the task. */
  public BackgroundLoop(String name, String task, Step step) {
    this.name = name;
    this.task = task;
    this.step = step;
  }

  /** Has the step run at least once more. */
  public synchronized void start() {
    wanted = true;
    if (!running) {
      var thread = new Thread(null, this::loop, name, 0, false);
      thread.setDaemon(true);
      thread.start();
      running = true;
    }
  }

  private void loop() {
    boolean failing = false;
    for (boolean more = true; goesOn(more); ) {
      try {
        if (failing) {
          Thread.sleep(PAUSE_AFTER_FAILURE_MILLIS);
        }
        more = step.run();
        failing = false;
      } catch (InterruptedException | RuntimeException | Error e) {
        if (!failing) {
          report(e);
        }
        more = true;
        failing = true;
      }
    }
  }

  private synchronized boolean goesOn(boolean more) {
    running = more || wanted;
    wanted = false;
    return running;
  }

  private void report(Throwable failure) {
    try {
      LogWarnings.warn("could not " + task + "; will try again", failure);
    } catch (RuntimeException | Error e) {
      // Without memory the logger fails too, and the loop matters more than its warning.
    }
  }
}
