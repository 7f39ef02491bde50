package dev.aguiwire.codec;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.AgUiException;
import dev.aguiwire.event.Event;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Reads events from an input stream, by the rules of {@link EventDecoder}. It waits for more bytes
 * only when it has no event to give, so it suits a live response as well as a file.
 *
 * <pre>{@code
 * try (EventReader events = EventReader.of(Files.newInputStream(path), WireFormat.SSE)) {
 *   for (Event event : events) {
 *     System.out.println(event.type());
 *   }
 * }
 * }</pre>
 *
 * <p>A reader holds the state of its stream, so calls on it must not overlap.
 */
public final class EventReader implements Iterable<Event>, Closeable {
  private final InputStream in;
  private final EventDecoder decoder;
  private final byte[] buffer = new byte[8192];
  private final List<Event> ready = new ArrayList<>();
  private final List<@Nullable String> readyIds = new ArrayList<>();
  private int next;
  private boolean ended;
  private @Nullable AgUiException failure;
  private @Nullable String lastEventId;

  private EventReader(InputStream in, WireFormat format, AgUiJson json) {
    this.in = requireNonNull(in, "in");
    this.decoder = EventDecoder.of(format, json, this::hold);
  }

  /** Returns a reader that reads events as {@link AgUiJson#tolerant()} does. */
  public static EventReader of(InputStream in, WireFormat format) {
    return of(in, format, AgUiJson.tolerant());
  }

  /** Returns a reader with the mode and limits of the given codec, for any format. */
  public static EventReader of(InputStream in, WireFormat format, AgUiJson json) {
    return new EventReader(in, format, json);
  }

  /**
   * Returns the next event, or null at the end of the stream.
   *
   * @throws DecodingException from the first bad frame on
   * @throws LimitExceededException from the first frame past a limit on
   * @throws IOException if the input stream fails
   */
  public @Nullable Event read() throws IOException {
    while (next == ready.size()) {
      if (failure != null) {
        throw failure;
      }
      if (ended) {
        return null;
      }
      fill();
    }
    lastEventId = readyIds.get(next);
    return ready.get(next++);
  }

  /** Returns the events that remain, as a list that cannot be changed. See {@link #read()}. */
  public List<Event> readAll() throws IOException {
    List<Event> events = new ArrayList<>();
    for (Event event = read(); event != null; event = read()) {
      events.add(event);
    }
    return Collections.unmodifiableList(events);
  }

  /**
   * Returns the events that remain, read as they are needed. A failure of the input is thrown as an
   * {@link UncheckedIOException}. Closing the stream closes this reader.
   */
  public Stream<Event> stream() {
    int traits = Spliterator.ORDERED | Spliterator.NONNULL;
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), traits), false)
        .onClose(this::closeUnchecked);
  }

  /** Returns an iterator over the events that remain, which behaves as {@link #stream()} does. */
  @Override
  public Iterator<Event> iterator() {
    return new Iterator<>() {
      private @Nullable Event upcoming;

      @Override
      public boolean hasNext() {
        upcoming = upcoming != null ? upcoming : readUnchecked();
        return upcoming != null;
      }

      @Override
      public Event next() {
        Event event = upcoming != null ? upcoming : readUnchecked();
        upcoming = null;
        if (event == null) {
          throw new NoSuchElementException("the stream has ended");
        }
        return event;
      }
    };
  }

  /** Returns the SSE id in force for the event last read, or null if there is none. */
  public @Nullable String lastEventId() {
    return lastEventId;
  }

  /** Closes the input stream. */
  @Override
  public void close() throws IOException {
    in.close();
  }

  private void fill() throws IOException {
    ready.clear();
    readyIds.clear();
    next = 0;
    int count = in.read(buffer);
    try {
      if (count < 0) {
        ended = true;
        decoder.finish();
      } else {
        decoder.feed(buffer, 0, count);
      }
    } catch (AgUiException fault) {
      failure = fault;
    }
  }

  private void hold(Event event) {
    ready.add(event);
    readyIds.add(decoder.lastEventId());
  }

  private @Nullable Event readUnchecked() {
    try {
      return read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void closeUnchecked() {
    try {
      close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
