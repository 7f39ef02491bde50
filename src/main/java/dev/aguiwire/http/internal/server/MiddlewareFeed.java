package dev.aguiwire.http.internal.server;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Middleware;
import dev.aguiwire.stream.internal.MiddlewareChain;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A relay's events after its middleware. When a stage fails, nothing more gets past it. */
final class MiddlewareFeed implements EventFeed {
  private final PublisherFeed source;
  private final MiddlewareChain chain;
  private final Queue<Event> ready = new ArrayDeque<>();
  private Runnable wake = () -> {};
  private boolean runEnded;
  private boolean ended;

  MiddlewareFeed(PublisherFeed source, List<Middleware> stages) {
    this.source = source;
    this.chain = new MiddlewareChain(stages, Binder.DEFAULT, new Output());
  }

  @Override
  public void onAvailable(Runnable wake) {
    this.wake = wake;
    source.onAvailable(wake);
  }

  @Override
  public @Nullable Item poll() {
    if (ready.isEmpty() && !ended) {
      takeOne();
    }
    Event event = ready.poll();
    return event == null ? null : new Item(event, null);
  }

  private void takeOne() {
    Item item = source.poll();
    try {
      if (source.hasFailed()) {
        // What a stage holds back stays there, as when a consumer's stream is cut.
        fail(PublisherFeed.BROKE_OFF);
      } else if (item != null) {
        chain.accept(item.event());
        // The stages may have dropped it, and the source may have more.
        wake.run();
      } else if (source.isDone()) {
        ended = true;
        chain.end();
      }
    } catch (RuntimeException failure) {
      Responder.log().log(Level.ERROR, "A relay's middleware failed", failure);
      fail(RunErrorEvent.of("The agent's stream could not be relayed."));
    }
  }

  private void fail(RunErrorEvent error) {
    ended = true;
    if (!runEnded) {
      ready.add(error);
    }
  }

  @Override
  public boolean isDone() {
    return ended && ready.isEmpty();
  }

  @Override
  public void close() {
    source.close();
  }

  private final class Output implements Middleware.Downstream {
    @Override
    public void accept(Event event) {
      runEnded = event instanceof RunFinishedEvent || event instanceof RunErrorEvent;
      ready.add(event);
    }

    @Override
    public void accept(JsonValue json) {
      Event event = Binder.DEFAULT.bind(json, Event.class, problem -> {});
      if (event == null) {
        throw new IllegalArgumentException("the middleware passed on JSON that is not an event");
      }
      accept(event);
    }
  }
}
