package dev.aguiwire.http.internal.server;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.RunErrorEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Writes a feed as the body of a response, with keep-alives while it is silent. */
final class StreamResponse {
  private final Exchange exchange;
  private final EndpointSettings settings;
  private boolean begun;

  StreamResponse(Exchange exchange, EndpointSettings settings) {
    this.exchange = exchange;
    this.settings = settings;
  }

  /** Returns whether it is too late for an error status. */
  boolean hasBegun() {
    return begun;
  }

  /** Sends a new run. The head waits for the first event, so a failure to start is a status. */
  void start(EventFeed feed) throws IOException, InterruptedException {
    send(
        feed.poll(settings.keepAlive),
        feed,
        settings.protobuf ? WireFormat.negotiate(exchange.header("Accept")) : WireFormat.SSE);
  }

  /** Sends the rest of a run in SSE, the wire with ids; or 204, which stops an EventSource. */
  void follow(EventFeed feed) throws IOException, InterruptedException {
    EventFeed.Item first = feed.poll(Duration.ZERO);
    if (first == null && feed.isDone()) {
      exchange.setHeader("Cache-Control", "no-store");
      exchange.respond(204, new byte[0]);
    } else {
      send(first, feed, WireFormat.SSE);
    }
  }

  private void send(EventFeed.@Nullable Item first, EventFeed feed, WireFormat format)
      throws IOException, InterruptedException {
    EventEncoder encoder = EventEncoder.of(format);
    exchange.setHeader("Content-Type", format.mediaType());
    exchange.setHeader("Cache-Control", "no-store, no-transform");
    exchange.setHeader("X-Accel-Buffering", "no");
    begun = true;
    OutputStream out = exchange.openStream();
    for (EventFeed.Item item = first;
        item != null || !feed.isDone();
        item = feed.isDone() ? null : feed.poll(settings.keepAlive)) {
      byte[] frame;
      try {
        frame = item == null ? encoder.keepAlive() : encode(item, encoder);
      } catch (AgUiException | IllegalArgumentException unwritable) {
        Responder.log().log(Level.ERROR, "An event could not be encoded", unwritable);
        write(out, encoder.encode(RunErrorEvent.of("An event could not be encoded.")));
        return;
      }
      write(out, frame);
    }
  }

  private static byte[] encode(EventFeed.Item item, EventEncoder encoder) {
    String id = item.id();
    return id != null ? encoder.encode(item.event(), id) : encoder.encode(item.event());
  }

  private static void write(OutputStream out, byte[] frame) throws ClientGoneException {
    try {
      out.write(frame);
      out.flush();
    } catch (IOException e) {
      throw new ClientGoneException(e);
    }
  }
}
