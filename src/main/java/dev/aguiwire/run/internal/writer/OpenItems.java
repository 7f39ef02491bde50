package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The messages, calls, spans and steps that one agent has open, each known by its closing event.
 */
final class OpenItems {

  /** Comparable, so that ids with one hash code stay cheap. */
  private record Key(String type, String id) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      int byType = type.compareTo(other.type);
      return byType != 0 ? byType : id.compareTo(other.id);
    }
  }

  private final Map<Key, AttributableEvent<?>> closers = new LinkedHashMap<>();

  /** Takes note of an event that was sent. */
  void track(Event event) {
    AttributableEvent<?> closer = closerOf(event);
    if (closer != null) {
      closers.put(requireNonNull(keyOf(closer)), closer);
    } else {
      Key closed = keyOf(event);
      if (closed != null) {
        closers.remove(closed);
      }
    }
  }

  boolean awaits(AttributableEvent<?> closer) {
    return closers.containsKey(keyOf(closer));
  }

  /** Tells whether the event closes an item that is not among these. */
  boolean closesAnothers(Event event) {
    Key key = keyOf(event);
    return key != null && !closers.containsKey(key);
  }

  boolean isEmpty() {
    return closers.isEmpty();
  }

  /** Returns the events that close everything, innermost first. */
  List<AttributableEvent<?>> closers() {
    List<AttributableEvent<?>> events = new ArrayList<>(closers.values());
    Collections.reverse(events);
    return events;
  }

  private static @Nullable AttributableEvent<?> closerOf(Event event) {
    if (event instanceof TextMessageStartEvent e) {
      return TextMessageEndEvent.of(e.messageId());
    } else if (event instanceof ToolCallStartEvent e) {
      return ToolCallEndEvent.of(e.toolCallId());
    } else if (event instanceof ReasoningStartEvent e) {
      return ReasoningEndEvent.of(e.messageId());
    } else if (event instanceof ReasoningMessageStartEvent e) {
      return ReasoningMessageEndEvent.of(e.messageId());
    } else if (event instanceof StepStartedEvent e) {
      return StepFinishedEvent.of(e.stepName());
    }
    return null;
  }

  private static @Nullable Key keyOf(Event closer) {
    String type = closer.type().value();
    if (closer instanceof TextMessageEndEvent e) {
      return new Key(type, e.messageId().value());
    } else if (closer instanceof ToolCallEndEvent e) {
      return new Key(type, e.toolCallId().value());
    } else if (closer instanceof ReasoningEndEvent e) {
      return new Key(type, e.messageId().value());
    } else if (closer instanceof ReasoningMessageEndEvent e) {
      return new Key(type, e.messageId().value());
    } else if (closer instanceof StepFinishedEvent e) {
      return new Key(type, e.stepName().value());
    }
    return null;
  }
}
