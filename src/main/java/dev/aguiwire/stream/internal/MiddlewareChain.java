package dev.aguiwire.stream.internal;

import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Middleware;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Middleware in a row. JSON reaches each as an event if it binds, and as malformed if not. */
public final class MiddlewareChain implements Middleware.Downstream {
  private record Link(Middleware stage, Binder binder, Middleware.Downstream next)
      implements Middleware.Downstream {
    @Override
    public void accept(Event event) {
      stage.onEvent(event, next);
    }

    @Override
    public void accept(JsonValue json) {
      offer(json, binder, stage, next);
    }
  }

  private final Deque<Link> links = new ArrayDeque<>();
  private final Middleware.Downstream head;

  public MiddlewareChain(List<Middleware> stages, Binder binder, Middleware.Downstream last) {
    Middleware.Downstream next = last;
    for (int i = stages.size() - 1; i >= 0; i--) {
      links.addFirst(new Link(stages.get(i), binder, next));
      next = links.getFirst();
    }
    this.head = next;
  }

  public static void offer(
      JsonValue json, Binder binder, Middleware stage, Middleware.Downstream next) {
    Event event = binder.bind(json, Event.class, problem -> {});
    if (event != null) {
      stage.onEvent(event, next);
    } else {
      stage.onMalformed(json, next);
    }
  }

  public boolean isEmpty() {
    return links.isEmpty();
  }

  @Override
  public void accept(Event event) {
    head.accept(event);
  }

  @Override
  public void accept(JsonValue json) {
    head.accept(json);
  }

  public boolean dropsUnreadable(String frame) {
    return links.stream().anyMatch(link -> link.stage().dropsUnreadable(frame));
  }

  /** Flushes each stage into the next, the first one first. */
  public void end() {
    links.forEach(link -> link.stage().onEnd(link.next()));
  }
}
