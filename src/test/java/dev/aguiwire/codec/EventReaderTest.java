package dev.aguiwire.codec;

import static dev.aguiwire.codec.EventDecoderTest.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventReaderTest {
  private static final Event A = StepStartedEvent.of("a");

  @Test
  void aBadFrameIsThrownInItsTurnAndFromThenOn() throws IOException {
    var in = new ByteArrayInputStream(bytes("$A\n$A\n{}\n$A\n"));
    EventReader reader = EventReader.of(in, WireFormat.JSON_LINES);
    assertThat(reader.read()).isEqualTo(A);
    assertThat(reader.read()).isEqualTo(A);
    assertThatExceptionOfType(ShapeException.class).isThrownBy(reader::read);
    assertThatExceptionOfType(ShapeException.class).isThrownBy(reader::readAll);
  }

  @Test
  void anEventIsGivenWithoutAskingForFurtherBytes() throws IOException {
    InputStream broken =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public void close() throws IOException {
            throw new IOException("lost");
          }
        };
    var in = new SequenceInputStream(new ByteArrayInputStream(bytes("data: $A\r\r")), broken);
    EventReader reader = EventReader.of(in, WireFormat.SSE);
    Iterator<Event> events = reader.iterator();
    assertThat(events.next()).isEqualTo(A);
    assertThatExceptionOfType(UncheckedIOException.class).isThrownBy(events::hasNext);
  }

  @Test
  void closingTheStreamOfEventsClosesTheInput() {
    var closed = new AtomicBoolean();
    InputStream in =
        new ByteArrayInputStream(bytes("data: $A\n\n".repeat(1000))) {
          @Override
          public void close() {
            closed.set(true);
          }
        };
    try (Stream<Event> events = EventReader.of(in, WireFormat.SSE).stream()) {
      assertThat(events.toList()).hasSize(1000).containsOnly(A);
      assertThat(closed).isFalse();
    }
    assertThat(closed).isTrue();
  }
}
