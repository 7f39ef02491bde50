package dev.aguiwire.http.internal.standin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.run.RemoteAgent;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** An agent that plays recordings: to each thread the turns in order, round and round. */
public final class StandIn implements RemoteAgent {
  private static final int BUFFERED_EVENTS = 64;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  private final TurnOrder<RecordedTurn> turns;
  private final boolean paced;
  private final long delayMillis;

  public StandIn(List<RecordedTurn> turns, boolean paced, long delayMillis) {
    this.turns = new TurnOrder<>(turns);
    this.paced = paced;
    this.delayMillis = delayMillis;
  }

  @Override
  public Flow.Publisher<Event> publish(RunAgentInput input) {
    RecordedTurn turn = turns.next(input.threadId().value());
    return new BoundedPublisher<>(
        BUFFERED_EVENTS,
        BoundedPublisher.newThread("agui-serve"),
        outlet -> play(turn.answerTo(input), outlet));
  }

  private void play(List<Event> events, BoundedPublisher.Outlet<Event> outlet)
      throws InterruptedException {
    CountDownLatch gone = new CountDownLatch(1);
    outlet.onCancel(gone::countDown);
    // Due times are counted from the start, so that the cost of writing does not add up.
    long due = System.nanoTime();
    Long previous = null;
    boolean first = true;
    for (Event event : events) {
      Long timestamp = paced ? event.base().timestamp() : null;
      due += first ? 0 : MILLISECONDS.toNanos(pause(previous, timestamp));
      if (gone.await(due - System.nanoTime(), NANOSECONDS)) {
        return;
      }
      outlet.emit(event);
      previous = timestamp == null ? previous : timestamp;
      first = false;
    }
    outlet.complete();
  }

  private long pause(@Nullable Long previous, @Nullable Long timestamp) {
    return previous == null || timestamp == null
        ? delayMillis
        : Math.max(0, Math.min(timestamp - previous, LONGEST_PAUSE_MILLIS));
  }
}
