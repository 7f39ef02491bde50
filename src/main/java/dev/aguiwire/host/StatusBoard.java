package dev.aguiwire.host;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.host.internal.status.StatusFields;
import dev.aguiwire.host.internal.status.StatusSink;
import dev.aguiwire.host.internal.status.StatusTarget;
import dev.aguiwire.run.EventSink;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * What every run and subagent is doing now, folded from their events.
 *
 * <pre>{@code
 * RunWriter.open(input, board.track("ada", sink)).execute(agent);
 * }</pre>
 *
 * <p>A board publishes a {@link RunStatus} when an agent appears, when its phase, subject or round
 * changes, and when it {@linkplain RunStatus#hasEnded has ended}. Text and tokens publish nothing.
 * It keeps nothing of an agent that has ended, and is safe for use by several threads.
 */
public final class StatusBoard {

  /** A listener's place on a board. */
  public interface Subscription extends AutoCloseable {
    /** Removes the listener. */
    @Override
    void close();
  }

  private final Clock clock;
  private final AtomicLong slots = new AtomicLong();
  private final Map<Long, RunStatus> statuses = new ConcurrentSkipListMap<>();
  private final Map<Long, Consumer<RunStatus>> listeners = new ConcurrentSkipListMap<>();

  private StatusBoard(Clock clock) {
    this.clock = requireNonNull(clock, "clock");
  }

  /** Returns an empty board. */
  public static StatusBoard create() {
    return create(Clock.systemUTC());
  }

  /** Returns an empty board that reads the time from a clock. */
  public static StatusBoard create(Clock clock) {
    return new StatusBoard(clock);
  }

  /**
   * Returns a sink for one stream, from any producer. Close it when the stream ends, so that a run
   * which was cut off leaves the board; a run writer does that itself.
   */
  public EventSink track(String principal) {
    return track(principal, event -> {});
  }

  /** Returns a sink for one stream that also passes everything on to the next. */
  public EventSink track(String principal, EventSink next) {
    return new StatusSink(new Target(), principal, next, false);
  }

  /**
   * Like {@link #track(String, EventSink)}, and also puts each published status into the stream as
   * an {@linkplain RunStatus#toActivity activity}.
   */
  public EventSink trackAsActivities(String principal, EventSink next) {
    return new StatusSink(new Target(), principal, next, true);
  }

  /** Returns the agents of one principal, oldest first. */
  public List<RunStatus> snapshot(String principal) {
    requireNonNull(principal, "principal");
    return statuses.values().stream().filter(s -> s.principal().equals(principal)).toList();
  }

  /** Returns the agents of everyone, oldest first. This is for operators. */
  public List<RunStatus> snapshotAll() {
    return List.copyOf(statuses.values());
  }

  /** Like {@link #subscribeAll}, for the agents of one principal. */
  public Subscription subscribe(String principal, Consumer<? super RunStatus> listener) {
    requireNonNull(principal, "principal");
    requireNonNull(listener, "listener");
    return subscribeAll(
        status -> {
          if (status.principal().equals(principal)) {
            listener.accept(status);
          }
        });
  }

  /**
   * Tells a listener of each status that is published from now on. It is called on the thread of
   * the run concerned, in order for each run, and should return quickly. What it throws is logged.
   */
  public Subscription subscribeAll(Consumer<? super RunStatus> listener) {
    long slot = slots.incrementAndGet();
    listeners.put(slot, listener::accept);
    return () -> listeners.remove(slot);
  }

  private final class Target implements StatusTarget {
    @Override
    public Instant now() {
      return clock.instant();
    }

    @Override
    public long newSlot() {
      return slots.incrementAndGet();
    }

    @Override
    public RunStatus show(long slot, StatusFields fields) {
      var status = new RunStatus(fields);
      if (status.hasEnded()) {
        statuses.remove(slot);
      } else {
        statuses.put(slot, status);
      }
      return status;
    }

    @Override
    public void publish(RunStatus status) {
      for (Consumer<RunStatus> listener : listeners.values()) {
        try {
          listener.accept(status);
        } catch (RuntimeException e) {
          System.getLogger(StatusBoard.class.getName()).log(Level.WARNING, "A listener failed", e);
        }
      }
    }
  }
}
