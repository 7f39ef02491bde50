package dev.aguiwire.codec;

import static dev.aguiwire.codec.AgUiJsonTest.json;
import static dev.aguiwire.codec.WireFormat.JSON_LINES;
import static dev.aguiwire.codec.WireFormat.PROTOBUF;
import static dev.aguiwire.codec.WireFormat.SSE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventDecoderTest {
  private static final Event A = StepStartedEvent.of("a");
  private static final Event B = StepStartedEvent.of("b\u2028é😀");

  /** Puts the JSON of the two events in place of $A and $B. */
  static byte[] bytes(String template) {
    return json(template)
        .replace("$A", AgUiJson.strict().encode(A))
        .replace("$B", AgUiJson.strict().encode(B))
        .getBytes(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data: $A\n\ndata: $B\n\n",
        "data:$A\n\ndata:   $B\n\n",
        "data: $A\r\n\r\ndata: $B\r\n\r\n",
        "data: $A\r\rdata: $B\r\r",
        "data: $A\n\rdata: $B\r\n\n",
        "\uFEFFdata: $A\n\ndata: $B\n\n",
        "\n\n: ping\n\ndata: $A\n: ping\n\n:\n\n\ndata: $B\n\n: bye",
        "event: RAW\nid: 1\nretry: 5\ndata: $A\nother: x\n\nevent: ping\n\ndata: $B\n\n",
        "Data: 1\ndata : 2\n data: 3\ndatum\ndata: $A\n\n\uFEFFdata: 4\n\ndata: $B\n\n",
        "data: {\rdata\r\n:\rdata: 'type':'STEP_STARTED',\rdata:'stepName':'a'}\r\rdata: $B\r\r",
        "data: $A\n\ndata: $B\n",
        "data: $A\n\ndata: $B"
      })
  void sseIsReadByTheWhatwgRulesWhereverItIsSplit(String stream) {
    assertThat(readInAllPieceSizes(SSE, bytes(stream))).containsExactly(A, B);
  }

  @ParameterizedTest
  @ValueSource(strings = {"$A\n$B\n", "$A\r\n$B", "\uFEFF$A\n\n \t\n$B\n\n", " $A \r$B\r"})
  void jsonLinesAreReadHoweverTheyWereSaved(String stream) {
    assertThat(readInAllPieceSizes(JSON_LINES, bytes(stream))).containsExactly(A, B);
  }

  @Test
  void bytesThatAreNotUtf8ReadAsTheReplacementCharacter() {
    byte[] latin1 = json("data: {'type':'STEP_STARTED','stepName':'é'}\n\n").getBytes(ISO_8859_1);
    assertThat(readInAllPieceSizes(SSE, latin1)).containsExactly(StepStartedEvent.of("\uFFFD"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"data: {oops}", "data: [DONE]", "data:", "data: {}", "data: $A\ndata: $A"})
  void everyEventBeforeABadFrameIsDelivered(String frame) {
    List<Object> results =
        readInAllPieceSizes(
            SSE, bytes("data: $A\n\ndata: $B\r\n\r\n" + frame + "\n\ndata: $A\n\n"));
    assertThat(results).hasSize(3).startsWith(A, B);
    assertThat((String) results.get(2)).contains("(event 2, line 5)");
  }

  @Test
  void aStreamCutInsideAnEventSaysSoInEveryFormat() throws IOException {
    Event last = B.withTimestamp(-12).withRawEvent(JsonValue.parse("[true,1.5e3,\"\\u0000\"]"));
    for (WireFormat format : WireFormat.all()) {
      int first = Streams.write(format, List.of(A)).length;
      byte[] whole = Streams.write(format, List.of(A, last));
      int terminator = format.equals(SSE) ? 2 : format.equals(JSON_LINES) ? 1 : 0;
      for (int length = first + 1; length < whole.length - terminator; length++) {
        List<Event> events = new ArrayList<>();
        EventDecoder decoder = EventDecoder.of(format, events::add);
        decoder.feed(Arrays.copyOf(whole, length));
        assertThatExceptionOfType(SyntaxException.class)
            .as("%s cut at %d", format, length)
            .isThrownBy(decoder::finish)
            .matches(SyntaxException::isCutOff);
        assertThat(events).containsExactly(A);
      }
    }
  }

  @Test
  void protobufFramesAreReadWhereverTheyAreSplit() throws IOException {
    assertThat(readInAllPieceSizes(PROTOBUF, Streams.write(PROTOBUF, List.of(A, B))))
        .containsExactly(A, B);
  }

  @Test
  void otherTextIsNotTakenForAnEmptySseStream() {
    assertThat(readInAllPieceSizes(SSE, bytes(": ping\n\n"))).isEmpty();
    assertThat(readInAllPieceSizes(SSE, bytes("$A\n$B\n")))
        .singleElement()
        .asString()
        .contains("expected SSE data", "(line 1)", "JSON Lines");
    assertThat(readInAllPieceSizes(SSE, "data: {}\n\n".getBytes(UTF_16)))
        .singleElement()
        .asString()
        .contains("UTF-16");
  }

  @Test
  void anIdStaysInForceUntilAnotherReplacesOrClearsIt() throws IOException {
    byte[] stream =
        bytes(
            "data: $A\n\nid: 1\ndata: $A\n\ndata: $A\n\nid: 2\0\ndata: $A\n\n"
                + "data: $A\nid:  3\n\nid\ndata: $A\n\nid: 4\n\ndata: $A\nid: 5");
    List<String> ids = new ArrayList<>();
    try (EventReader reader = EventReader.of(new ByteArrayInputStream(stream), SSE)) {
      while (reader.read() != null) {
        ids.add(reader.lastEventId());
      }
    }
    assertThat(ids).containsExactly(null, "1", "1", "1", " 3", null, "4");
  }

  @Test
  void anyKindOfBufferIsConsumed() {
    byte[] frame = bytes("data: $A\n\n");
    List<Event> events = new ArrayList<>();
    EventDecoder decoder = EventDecoder.of(SSE, events::add);
    for (ByteBuffer buffer :
        List.of(
            ByteBuffer.wrap(bytes("..data: $A\n\n")).position(1).slice().position(1),
            ByteBuffer.wrap(frame).asReadOnlyBuffer(),
            ByteBuffer.allocateDirect(frame.length).put(frame).flip())) {
      decoder.feed(buffer);
      assertThat(buffer.hasRemaining()).isFalse();
    }
    assertThat(events).containsExactly(A, A, A);
  }

  @Test
  void aDecoderThatHasFailedOrFinishedTakesNoMore() {
    EventDecoder failed = EventDecoder.of(SSE, event -> {});
    assertThatExceptionOfType(ShapeException.class)
        .isThrownBy(() -> failed.feed(bytes("data: 1\n\n")));
    assertThatIllegalStateException().isThrownBy(() -> failed.feed(bytes("data: $A\n\n")));
    EventDecoder finished = EventDecoder.of(SSE, event -> {});
    finished.finish();
    assertThatIllegalStateException().isThrownBy(finished::finish);
  }

  private static List<Object> readInAllPieceSizes(WireFormat format, byte[] bytes) {
    List<Object> whole = Streams.read(format, AgUiJson.strict(), bytes);
    for (int size = 1; size < bytes.length; size++) {
      int pieceSize = size;
      assertThat(Streams.read(format, AgUiJson.strict(), bytes, () -> pieceSize))
          .as("in pieces of %d", size)
          .isEqualTo(whole);
    }
    return whole;
  }
}
