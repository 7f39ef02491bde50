package dev.aguiwire.host;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.LogReader;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.ThreadId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A reader of the run log: first what is stored, then the rest as it comes. Instances come from
 * {@link AgentHost}.
 *
 * <p>A follower reads at its own pace and buffers at most 256 events, so a slow one holds up
 * nobody. One thread reads it; any thread may close it. Closing leaves the run going.
 */
public final class Follower implements AutoCloseable {
  private final ThreadKey thread;
  private final LogReader reader;

  /** Events that are not in the log, and come before those that are. */
  private final Queue<LoggedEvent> opening;

  private Follower(ThreadKey thread, LogReader reader, List<LoggedEvent> opening) {
    this.thread = thread;
    this.reader = reader;
    this.opening = new ConcurrentLinkedQueue<>(opening);
  }

  static Follower ofRun(RunLog log, ThreadKey thread, long run, long after) {
    return new Follower(thread, reader(log, thread, run, after), List.of());
  }

  static Follower ofRunsAfter(RunLog log, ThreadKey thread, long run) {
    LogReader reader =
        LogReader.ofRunsAfter(log.store(), log.activeRuns()::countFollower, thread, run);
    return new Follower(thread, reader, List.of());
  }

  /**
   * Returns a follower that gives these events in place of a run's first. Only the last of them has
   * its number, so that a client which rejoins after that has had them all.
   */
  static Follower ofRestatedRun(RunLog log, ThreadKey thread, long run, List<Event> first) {
    List<LoggedEvent> opening = new ArrayList<>();
    first.forEach(
        event -> opening.add(new LoggedEvent(opening.size() == first.size() - 1 ? 1 : 0, event)));
    return new Follower(thread, reader(log, thread, run, 1), opening);
  }

  /** Returns a follower that gives these events and reads nothing. */
  static Follower ofEvents(RunLog log, ThreadKey thread, List<Event> events) {
    LogReader nothing = reader(log, thread, RunStore.NONE, 0);
    nothing.close();
    return new Follower(
        thread, nothing, events.stream().map(event -> new LoggedEvent(0, event)).toList());
  }

  private static LogReader reader(RunLog log, ThreadKey thread, long run, long after) {
    return LogReader.ofRun(log.store(), log.activeRuns()::countFollower, thread, run, after);
  }

  /** Returns the id of the thread, which the host made if the request had none. */
  public ThreadId threadId() {
    return thread.threadId();
  }

  /**
   * Returns the next event, waiting for it if need be.
   *
   * @return null if the time ran out, or the follower {@linkplain #isDone is done}
   * @throws InterruptedException if the thread is interrupted while it waits
   * @throws RunLogException if the log cannot be read, and that is no passing outage; a later call
   *     goes on from the same place
   */
  public @Nullable LoggedEvent poll(Duration timeout) throws InterruptedException {
    LoggedEvent first = opening.poll();
    if (first != null) {
      reader.countAsReading();
      return first;
    }
    Event event = reader.poll(timeout);
    return event == null ? null : new LoggedEvent(reader.sequence(), event);
  }

  /**
   * Sets what to call when a {@link #poll} may find more, so that no thread has to wait. It is
   * called at once, and then from any thread until the follower is done, at times for nothing. It
   * must not block: have another thread poll with a timeout of zero until that gives null. Such a
   * poll finds all that the action was called for, and waits for no writer.
   *
   * <p>The log holds on to the action until the follower is done, so close it.
   *
   * @throws IllegalStateException if an action is already set
   * @since 1.1
   */
  public void onAvailable(Runnable action) {
    reader.onAvailable(Objects.requireNonNull(action, "action"));
  }

  /**
   * Passes each event to the action, on this thread, until the follower {@linkplain #isDone is
   * done}.
   *
   * @throws InterruptedException if the thread is interrupted while it waits
   */
  public void forEach(Consumer<? super LoggedEvent> action) throws InterruptedException {
    while (!isDone()) {
      LoggedEvent event = poll(Duration.ofDays(1));
      if (event != null) {
        action.accept(event);
      }
    }
  }

  /**
   * Returns whether nothing more will come: the follower is closed, or it follows one run and a
   * poll has reached that run's end.
   */
  public boolean isDone() {
    return opening.isEmpty() && reader.isDone();
  }

  /** Stops following, and wakes a thread that is waiting in {@link #poll}. */
  @Override
  public void close() {
    opening.clear();
    reader.close();
  }
}
