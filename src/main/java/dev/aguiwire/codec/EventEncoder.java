package dev.aguiwire.codec;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;

/**
 * Turns events into the bytes of their frames, for code that does its own I/O. For an {@code
 * OutputStream}, see {@link EventWriter}. No text in an event, an id or a comment can start a field
 * or a frame of its own.
 *
 * <p>An encoder is safe to share between threads. Give each protobuf stream its own all the same:
 * there, half of a surrogate pair that ends a delta is held back for the next.
 */
public final class EventEncoder {
  private final WireFormat format;
  private final Framer framer;

  private EventEncoder(WireFormat format) {
    this.format = format;
    this.framer = new Framer(format);
  }

  /** Returns an encoder for the format. */
  public static EventEncoder of(WireFormat format) {
    return new EventEncoder(format);
  }

  /** Returns the format, whose media type goes in the {@code Content-Type} header. */
  public WireFormat format() {
    return format;
  }

  /** Returns the event's whole frame. */
  public synchronized byte[] encode(Event event) {
    framer.buffer().reset();
    framer.event(requireNonNull(event, "event"));
    return take();
  }

  /**
   * Returns the event's whole frame with an SSE id. The other formats have no place for one.
   *
   * @throws IllegalArgumentException if the id holds a line break or NUL
   */
  public synchronized byte[] encode(Event event, String id) {
    framer.buffer().reset();
    framer.event(requireNonNull(event, "event"), id);
    return take();
  }

  /**
   * Returns the event's bare JSON, on one line, for a framework that frames by itself: Spring's
   * {@code SseEmitter}, a JAX-RS {@code SseEventSink} or a WebSocket.
   */
  public String encodeData(Event event) {
    return AgUiJson.tolerant().encode(event);
  }

  /** Returns an SSE comment, which consumers skip. In the other formats it is empty. */
  public synchronized byte[] comment(String text) {
    framer.buffer().reset();
    framer.comment(text);
    return take();
  }

  /** Returns a comment that keeps an idle SSE connection open. In the other formats it is empty. */
  public byte[] keepAlive() {
    return comment(Framer.KEEP_ALIVE);
  }

  private byte[] take() {
    byte[] bytes = framer.buffer().toByteArray();
    framer.buffer().reset();
    return bytes;
  }
}
