package dev.aguiwire.http.internal.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.internal.flow.Threads;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes a feed as the body of a response, with keep-alives while it is silent. */
final class StreamResponse {
  private final Exchange exchange;
  private final EventFeed feed;
  private final WireFormat format;
  private final long keepAlive;
  private final AtomicBoolean woken = new AtomicBoolean();
  private @Nullable EventEncoder encoder;
  private @Nullable Future<?> timer;
  private long quietSince = System.nanoTime();
  private boolean writing;

  private StreamResponse(
      Exchange exchange, EventFeed feed, WireFormat format, EndpointSettings settings) {
    this.exchange = exchange;
    this.feed = feed;
    this.format = format;
    this.keepAlive = NANOSECONDS.convert(settings.keepAlive);
  }

  /** Sends a new run. The head waits for the first event, so a failure to start is a status. */
  static void start(Exchange exchange, EventFeed feed, EndpointSettings settings) {
    exchange.onEnd(feed::close);
    WireFormat format =
        settings.protobuf
            ? WireFormat.negotiate(exchange.request().header("Accept"))
            : WireFormat.SSE;
    new StreamResponse(exchange, feed, format, settings).listen().advance();
  }

  /** Sends the rest of a run in SSE, the wire with ids; or 204, which stops an EventSource. */
  static void follow(Exchange exchange, EventFeed feed, EndpointSettings settings) {
    exchange.onEnd(feed::close);
    StreamResponse response = new StreamResponse(exchange, feed, WireFormat.SSE, settings).listen();
    EventFeed.Item first = feed.poll();
    if (first == null && feed.isDone()) {
      exchange.setHeader("Cache-Control", "no-store");
      exchange.respond(204, new byte[0]);
    } else {
      response.send(first);
    }
  }

  private StreamResponse listen() {
    exchange.onEnd(this::stop);
    feed.onAvailable(this::wake);
    return this;
  }

  private void stop() {
    writing = true;
    if (timer != null) {
      timer.cancel(false);
    }
  }

  private void wake() {
    if (woken.compareAndSet(false, true)) {
      exchange.execute(
          () -> {
            woken.set(false);
            advance();
          });
    }
  }

  private void advance() {
    if (writing) {
      return;
    }
    EventFeed.Item item;
    try {
      item = feed.isDone() ? null : feed.poll();
    } catch (Refusal refusal) {
      if (encoder == null) {
        throw refusal;
      }
      // A keep-alive has taken the status with it.
      endWith(String.valueOf(refusal.getMessage()));
      return;
    }
    long left = keepAlive - (System.nanoTime() - quietSince);
    if (item == null && feed.isDone()) {
      begin();
      exchange.end();
    } else if (item != null || left <= 0) {
      send(item);
    } else if (timer == null) {
      timer = Threads.schedule(left, () -> exchange.execute(this::timeIsUp));
    }
  }

  private void timeIsUp() {
    timer = null;
    advance();
  }

  /** Sends an event, or for null a keep-alive. */
  private void send(EventFeed.@Nullable Item item) {
    EventEncoder frames = begin();
    writing = true;
    byte[] frame;
    try {
      frame = item == null ? frames.keepAlive() : encode(item, frames);
    } catch (AgUiException | IllegalArgumentException unwritable) {
      Responder.log().log(Level.ERROR, "An event could not be encoded", unwritable);
      endWith("An event could not be encoded.");
      return;
    }
    exchange.write(frame, this::sent);
  }

  private void endWith(String error) {
    writing = true;
    exchange.write(begin().encode(RunErrorEvent.of(error)), exchange::end);
  }

  private void sent() {
    writing = false;
    quietSince = System.nanoTime();
    advance();
  }

  private EventEncoder begin() {
    if (encoder == null) {
      encoder = EventEncoder.of(format);
      // Without the charset Chromium saves the text garbled. Protobuf's type must stand alone.
      String charset = format.equals(WireFormat.SSE) ? ";charset=utf-8" : "";
      exchange.setHeader("Content-Type", format.mediaType() + charset);
      // With no-store Chromium logs the stream as aborted, and keeps no body.
      exchange.setHeader("Cache-Control", "no-cache, no-transform");
      exchange.setHeader("X-Accel-Buffering", "no");
      exchange.begin(200);
    }
    return encoder;
  }

  private static byte[] encode(EventFeed.Item item, EventEncoder encoder) {
    String id = item.id();
    return id != null ? encoder.encode(item.event(), id) : encoder.encode(item.event());
  }
}
