package dev.aguiwire.http;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.EventReader;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.http.internal.client.Response;
import java.io.IOException;
import java.net.URI;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events of one answer, from {@link AgentClient#open} or {@link AgentClient#follow}, as the
 * server sent them: decoded, but neither verified nor expanded.
 *
 * <p>One thread reads it, once. Any thread may close it.
 */
public final class EventStream implements Iterable<Event>, AutoCloseable {
  private final Response answer;
  private final WireFormat format;
  private final EventReader reader;
  private final URI url;
  private volatile boolean closed;
  private boolean inRun;
  private @Nullable RuntimeException failure;

  EventStream(Response answer, WireFormat format, AgUiJson json, URI url) {
    this.answer = answer;
    this.format = format;
    this.reader = EventReader.of(answer, format, json);
    this.url = url;
  }

  /**
   * Waits for the next event, and returns null at the end of the answer. Every event before a
   * failure is returned before the failure is thrown.
   *
   * @throws TransportException if the answer breaks off, ends within a run or was cancelled
   * @throws DecodingException if a frame is not an event
   */
  public @Nullable Event read() {
    if (failure != null) {
      throw failure;
    }
    try {
      return next();
    } catch (CallFailure broken) {
      throw fail(new TransportException(broken, null));
    } catch (IOException e) {
      throw new AssertionError("an answer fails only with CallFailure", e);
    } catch (SyntaxException e) {
      throw fail(e.isCutOff() ? new TransportException(CallFailure.truncated(url), null) : e);
    } catch (RuntimeException e) {
      throw fail(e);
    }
  }

  private @Nullable Event next() throws IOException {
    if (closed) {
      throw CallFailure.cancelled(url);
    }
    Event event = reader.read();
    if (event == null && inRun) {
      throw CallFailure.truncated(url);
    }
    if (event != null) {
      inRun = !(event instanceof RunFinishedEvent || event instanceof RunErrorEvent);
    }
    return event;
  }

  private RuntimeException fail(RuntimeException thrown) {
    failure = thrown;
    answer.close();
    return thrown;
  }

  /** Returns the wire on which the server answered. */
  public WireFormat format() {
    return format;
  }

  /** Returns the SSE id of the event last read, which from a host is its sequence number. */
  public @Nullable String lastEventId() {
    return reader.lastEventId();
  }

  /** Returns an iterator over the events not yet read. It throws what {@link #read()} throws. */
  @Override
  public Iterator<Event> iterator() {
    return Stream.generate(this::read).takeWhile(Objects::nonNull).iterator();
  }

  /**
   * Drops the connection, which cancels the run unless a host keeps it. A thread that is reading
   * gets a {@link TransportException} of the kind {@code CANCELLED}.
   */
  @Override
  public void close() {
    closed = true;
    answer.close();
  }
}
