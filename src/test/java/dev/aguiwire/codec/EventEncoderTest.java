package dev.aguiwire.codec;

import static dev.aguiwire.codec.WireFormat.JSON_LINES;
import static dev.aguiwire.codec.WireFormat.PROTOBUF;
import static dev.aguiwire.codec.WireFormat.SSE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventEncoderTest {
  private static final Event STEP = StepStartedEvent.of("a");
  private static final String JSON = "{\"type\":\"STEP_STARTED\",\"stepName\":\"a\"}";

  private final EventEncoder sse = EventEncoder.of(SSE);

  @Test
  void anEncoderGivesTheWholeFrameOrTheBareJson() {
    assertThat(sse.encode(STEP)).asString(UTF_8).isEqualTo("data: " + JSON + "\n\n");
    assertThat(sse.encode(STEP, "é")).asString(UTF_8).isEqualTo("id: é\ndata: " + JSON + "\n\n");
    assertThat(sse.keepAlive()).asString(UTF_8).isEqualTo(": keep-alive\n\n");
    assertThat(sse.encodeData(STEP)).isEqualTo(JSON);
    assertThat(EventEncoder.of(JSON_LINES).encode(STEP)).asString(UTF_8).isEqualTo(JSON + "\n");
  }

  @Test
  void formatsWithoutIdsAndCommentsLeaveThemOut() {
    for (WireFormat format : List.of(JSON_LINES, PROTOBUF)) {
      EventEncoder encoder = EventEncoder.of(format);
      assertThat(encoder.encode(STEP, "1")).isEqualTo(encoder.encode(STEP));
      assertThat(encoder.keepAlive()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r", "\r\n"})
  void noTextCanForgeAFieldOrAFrame(String lineBreak) throws IOException {
    String forgery = String.join(lineBreak, "x", "", "id: 9", "data: " + JSON, "", "");
    Event event = TextMessageContentEvent.of(forgery, forgery);
    var out = new ByteArrayOutputStream();
    try (EventWriter writer = EventWriter.of(out, SSE)) {
      writer.comment(forgery);
      assertThatIllegalArgumentException().isThrownBy(() -> writer.write(STEP, forgery));
      writer.write(event);
    }
    assertThat(Streams.read(SSE, AgUiJson.strict(), out.toByteArray())).containsExactly(event);
    assertThat(out.toString(UTF_8).lines().filter(line -> !line.matches("(:.*)?"))).hasSize(1);
  }

  @Test
  void anIdThatAReaderWouldIgnoreIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> sse.encode(STEP, "1\0"));
  }

  @Test
  void aWriterSendsOnFlushKeepAliveAndClose() throws IOException {
    var out = new ByteArrayOutputStream();
    EventWriter writer = EventWriter.of(out, SSE);
    writer.write(STEP, "1");
    writer.flush();
    assertThat(out.toByteArray()).isEqualTo(sse.encode(STEP, "1"));
    out.reset();
    writer.keepAlive();
    assertThat(out.toByteArray()).isEqualTo(sse.keepAlive());
    out.reset();
    writer.write(STEP);
    writer.close();
    writer.close();
    assertThat(out.toByteArray()).isEqualTo(sse.encode(STEP));
    assertThatIOException().isThrownBy(() -> writer.write(STEP));
  }

  @Test
  void aSurrogatePairSplitOverTwoDeltasSurvivesEveryFormat() throws IOException {
    List<Event> halves =
        List.of(
            TextMessageContentEvent.of("m", "a\ud83d"), TextMessageContentEvent.of("m", "\ude00"));
    for (WireFormat format : WireFormat.all()) {
      StringBuilder text = new StringBuilder();
      Streams.read(format, AgUiJson.strict(), Streams.write(format, halves))
          .forEach(event -> text.append(((TextMessageContentEvent) event).delta()));
      assertThat(text).hasToString("a😀");
    }
  }
}
