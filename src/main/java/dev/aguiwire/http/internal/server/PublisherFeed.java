package dev.aguiwire.http.internal.server;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import java.lang.System.Logger.Level;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** A feed that subscribes to a publisher, and asks for events only as fast as they are written. */
public final class PublisherFeed implements EventFeed, Flow.Subscriber<Event> {
  static final RunErrorEvent BROKE_OFF = RunErrorEvent.of("The agent's stream broke off.");

  private static final int PREFETCH = 2;

  /** An event, a failure, or with neither the end. */
  private record Signal(@Nullable Event event, @Nullable Throwable failure) {}

  private final Queue<Signal> signals = new ConcurrentLinkedQueue<>();
  private volatile Runnable wake = () -> {};
  private volatile Flow.@Nullable Subscription subscription;
  private volatile boolean closed;
  private @Nullable Event last;
  private boolean done;
  private boolean failed;

  private PublisherFeed() {}

  public static PublisherFeed of(Flow.Publisher<Event> publisher) {
    PublisherFeed feed = new PublisherFeed();
    publisher.subscribe(feed);
    return feed;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    this.subscription = subscription;
    if (closed) {
      subscription.cancel();
    } else {
      subscription.request(PREFETCH);
    }
  }

  @Override
  public void onNext(Event event) {
    signal(new Signal(event, null));
  }

  @Override
  public void onError(Throwable failure) {
    signal(new Signal(null, failure));
  }

  @Override
  public void onComplete() {
    signal(new Signal(null, null));
  }

  private void signal(Signal signal) {
    signals.add(signal);
    wake.run();
  }

  @Override
  public void onAvailable(Runnable wake) {
    this.wake = wake;
  }

  @Override
  public @Nullable Item poll() {
    Signal signal = done ? null : signals.poll();
    if (signal == null) {
      return null;
    }
    Event event = signal.event();
    if (event != null) {
      last = event;
      requireNonNull(subscription).request(1);
      return new Item(event, null);
    }
    done = true;
    Throwable failure = signal.failure();
    failed = failure != null;
    return failure == null ? null : report(failure);
  }

  private @Nullable Item report(Throwable failure) {
    Responder.log().log(Level.WARNING, "The source of a run's events failed", failure);
    if (last == null) {
      throw Refusal.ofSource(failure);
    }
    return last instanceof RunErrorEvent || last instanceof RunFinishedEvent
        ? null
        : new Item(BROKE_OFF, null);
  }

  /** Returns whether the last poll met the source's failure. */
  boolean hasFailed() {
    return failed;
  }

  @Override
  public boolean isDone() {
    return done;
  }

  @Override
  public void close() {
    closed = true;
    Flow.Subscription current = subscription;
    if (current != null && !done) {
      current.cancel();
    }
  }
}
