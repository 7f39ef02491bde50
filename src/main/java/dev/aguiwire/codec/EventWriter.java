package dev.aguiwire.codec;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.json.internal.JsonOutput;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes events to an output stream, in the frames of {@link EventEncoder}. It gathers whole frames
 * in a buffer: on a live connection, {@link #flush()} after each event that should show at once.
 *
 * <p>A writer holds the state of its stream, so calls on it must not overlap.
 */
public final class EventWriter implements Flushable, Closeable {
  private static final int BUFFER_BYTES = 8192;

  private final OutputStream out;
  private final Framer framer;
  private final JsonOutput buffer;
  private boolean closed;

  private EventWriter(OutputStream out, WireFormat format) {
    this.out = requireNonNull(out, "out");
    this.framer = new Framer(format);
    this.buffer = framer.buffer();
  }

  /** Returns a writer for the format. */
  public static EventWriter of(OutputStream out, WireFormat format) {
    return new EventWriter(out, format);
  }

  /** Writes the event's frame. */
  public void write(Event event) throws IOException {
    checkOpen();
    framer.event(requireNonNull(event, "event"));
    drainIfFull();
  }

  /**
   * Writes the event's frame with an SSE id. The other formats have no place for one.
   *
   * @throws IllegalArgumentException if the id holds a line break or NUL
   */
  public void write(Event event, String id) throws IOException {
    checkOpen();
    framer.event(requireNonNull(event, "event"), id);
    drainIfFull();
  }

  /** Writes an SSE comment, which consumers skip. In the other formats it writes nothing. */
  public void comment(String text) throws IOException {
    checkOpen();
    framer.comment(text);
    drainIfFull();
  }

  /** Writes a comment that keeps an idle SSE connection open, and flushes. */
  public void keepAlive() throws IOException {
    comment(Framer.KEEP_ALIVE);
    flush();
  }

  /** Sends everything written so far, and flushes the output stream. */
  @Override
  public void flush() throws IOException {
    checkOpen();
    drain();
    out.flush();
  }

  /** Flushes, and closes the output stream. Closing again does nothing. */
  @Override
  public void close() throws IOException {
    if (!closed) {
      try (out) {
        flush();
      } finally {
        closed = true;
      }
    }
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the writer is closed");
    }
  }

  private void drainIfFull() throws IOException {
    if (buffer.size() >= BUFFER_BYTES) {
      drain();
    }
  }

  private void drain() throws IOException {
    try {
      buffer.writeTo(out);
    } finally {
      // Part of it may have gone out, and must not go twice.
      buffer.reset();
    }
  }
}
