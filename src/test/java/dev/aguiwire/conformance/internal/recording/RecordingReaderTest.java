package dev.aguiwire.conformance.internal.recording;

import static dev.aguiwire.conformance.internal.recording.SavedForms.HEADERS;
import static dev.aguiwire.conformance.internal.recording.SavedForms.content;
import static dev.aguiwire.conformance.internal.recording.SavedForms.entry;
import static dev.aguiwire.conformance.internal.recording.SavedForms.gzip;
import static dev.aguiwire.conformance.internal.recording.SavedForms.har;
import static dev.aguiwire.conformance.internal.recording.SavedForms.sse;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RecordingReaderTest {
  private static final String STARTED =
      "{\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\"}";
  private static final String FINISHED = STARTED.replace("STARTED", "FINISHED");
  private static final List<JsonValue> EVENTS =
      Stream.of(
              STARTED,
              "{\"value\":{\"events\":[[],{}]},\"name\":\"é😀 \\\\\\\" ]}\\n"
                  + "{\",\"type\":\"CUSTOM\"}",
              FINISHED)
          .map(JsonValue::parse)
          .toList();
  private static final JsonValue REQUEST =
      JsonValue.parse("{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}");

  @TestFactory
  Stream<DynamicTest> everySavedFormGivesTheSameEventsWholeOrAByteAtATime() {
    return SavedForms.of(EVENTS).entrySet().stream()
        .map(
            form ->
                dynamicTest(
                    form.getKey(),
                    () -> {
                      assertThat(events(source(form.getValue()))).isEqualTo(EVENTS);
                      assertThat(events(trickling(form.getValue()))).isEqualTo(EVENTS);
                    }));
  }

  @TestFactory
  Stream<DynamicTest> aRequestSavedInTheFileIsKnownBeforeTheFirstEvent() {
    return SavedForms.withInput(REQUEST, EVENTS).entrySet().stream()
        .map(
            form ->
                dynamicTest(
                    form.getKey(),
                    () -> {
                      try (RecordingReader reader = trickling(utf8(form.getValue())).open()) {
                        assertThat(json(reader.request().frame())).isEqualTo(REQUEST);
                        List<JsonValue> events = new ArrayList<>();
                        reader.read(frame -> events.add(json(frame)));
                        assertThat(events).isEqualTo(EVENTS);
                      }
                    }));
  }

  @Test
  void aRequestIsFoundAfterMoreEventsThanAreKeptInMemory() {
    String event = "{\"type\":\"RAW\",\"event\":\"" + "x".repeat(1000) + "\"}";
    String events = String.join(",\n", Collections.nCopies(5000, event));
    try (RecordingReader reader =
        source("{\"events\":[" + events + "],\"request\":" + REQUEST + "}").open()) {
      assertThat(reader.request().frame().line()).isEqualTo(5000);
      List<Long> lines = new ArrayList<>();
      reader.read(frame -> lines.add(frame.line()));
      assertThat(lines).hasSize(5000).endsWith(5000L);
    }
  }

  @Test
  void linesAreThoseOfTheFile() {
    Map<String, byte[]> forms = SavedForms.of(EVENTS);
    assertThat(lines(forms.get("SSE"))).containsExactly(1L, 3L, 5L);
    assertThat(lines(forms.get("PowerShell"))).containsExactly(1L, 3L, 5L);
    assertThat(lines(forms.get("curl -i"))).containsExactly(5L, 7L, 9L);
    assertThat(lines(forms.get("SSE after blank lines"))).containsExactly(3L, 5L, 7L);
    assertThat(lines(forms.get("jq"))).startsWith(1L, 6L);
    assertThat(lines(forms.get("an indented array"))).startsWith(2L, 7L);
    List<String> har = new String(forms.get("HAR"), UTF_8).lines().toList();
    assertThat(lines(forms.get("HAR")))
        .allSatisfy(line -> assertThat(har.get(line.intValue() - 1)).contains("data: "));
  }

  @Test
  void onlyTheBodysOwnCarriageReturnsCountAgainstTheProducer() {
    Map<String, byte[]> forms = SavedForms.of(EVENTS);
    assertThat(frames(source(forms.get("SSE with CRLF")))).allMatch(Frame::sawCarriageReturn);
    for (String form : List.of("curl -i", "curl -i --raw", "curl -v", "PowerShell")) {
      assertThat(frames(source(forms.get(form)))).as(form).noneMatch(Frame::sawCarriageReturn);
    }
  }

  @Test
  void theFormIsToldFromTheContent() {
    assertThat(form(": only a comment\n\n")).isEqualTo(Form.SSE);
    assertThat(form("$ curl -N localhost:8000\n" + sse(EVENTS))).isEqualTo(Form.SSE);
    assertThat(form(STARTED)).isEqualTo(Form.JSON_LINES);
    assertThat(form("{\"type\":\"run_started\",\"run_id\":\"r\"}")).isEqualTo(Form.JSON_LINES);
    assertThat(form("{\"threadId\":\"t\",\"runId\":\"r\"}\n" + FINISHED))
        .isEqualTo(Form.JSON_LINES);
    assertThat(form("[]")).isEqualTo(Form.JSON);
    assertThat(form("\0\0\0\2b\0")).isEqualTo(Form.PROTOBUF);
    assertThat(form(HEADERS + "\0\0\0\nb\b12345678")).isEqualTo(Form.PROTOBUF);
    assertThat(form(REQUEST.toString())).isEqualTo(Form.REQUEST);
    assertThat(form("{\"thread_id\":\"t\"}")).isEqualTo(Form.REQUEST);
    assertThat(form("{\"messages\":[]}")).isEqualTo(Form.REQUEST);
    for (String nothing : List.of("", " \r\n", "\uFEFF", HEADERS, REQUEST + "\n" + HEADERS)) {
      assertThat(form(nothing)).isEqualTo(Form.EMPTY);
    }
  }

  @Test
  void whatIsNoRecordingIsNamedForWhatItIs() {
    Map.of(
            "Dear reader,\nhello.\n",
            "text with no SSE data lines",
            "{\n\"name\": \"app\",\n\"type\": \"module\"\n}",
            "JSON with no events",
            "```json\n[]\n```",
            "no JSON begins \"```json\"",
            "[1, 2, 3]",
            "a JSON array with no events",
            "<!DOCTYPE html><p>502",
            "HTML or XML",
            "\u0089PNG\r\n\u001A\n",
            "a PNG image",
            "\0".repeat(64),
            "binary",
            "HTTP/1.1 422 Unprocessable\r\n\r\n{\"detail\":[]}",
            "status 422",
            har(SavedForms.script()).toString(),
            "no AG-UI response",
            har(entry(REQUEST, content(""))).toString(),
            "export it with content")
        .forEach(
            (text, reason) ->
                assertThatThrownBy(() -> frames(source(text.getBytes(ISO_8859_1))))
                    .isInstanceOf(NotARecordingException.class)
                    .hasMessageContaining(reason));
  }

  @Test
  void aBrokenEventDoesNotSwallowThoseAfterIt() {
    for (String broken : List.of("{\"type\":\"RAW\",\"event\":\"open", "{\"type\":\"RAW\"")) {
      assertThat(frames(source(broken + "\n" + STARTED + "\n" + FINISHED)))
          .extracting(Frame::text)
          .containsExactly(broken, STARTED, FINISHED);
    }
    assertThat(frames(source("[" + STARTED + ",oops," + FINISHED + "]")))
        .extracting(Frame::text)
        .containsExactly(STARTED, "oops", FINISHED);
  }

  @Test
  void doneIsAFrameInEveryForm() {
    for (String text :
        List.of(
            sse(EVENTS) + "data: [DONE]\n\n",
            STARTED + "\n[DONE]\n",
            STARTED + FINISHED + "\n[DONE]",
            "[" + STARTED + ",\"[DONE]\"]")) {
      List<Frame> frames = frames(source(text));
      assertThat(frames).filteredOn(RecordingReader::isDone).hasSize(1);
      assertThat(frames).last().matches(RecordingReader::isDone);
    }
  }

  @Test
  void anArrayCutInsideAnEventEndsWithACutOffFrame() {
    assertThat(frames(source("[" + STARTED + ",{\"type\":\"RU")))
        .extracting(Frame::cutOff)
        .containsExactly(false, true);
  }

  @Test
  void aBrokenContainerIsReportedAfterTheEventsBeforeIt() {
    byte[] packed = gzip(utf8(sse(EVENTS)));
    byte[] corrupt = packed.clone();
    corrupt[corrupt.length - 6] ^= 1;
    for (byte[] bytes :
        List.of(
            utf8("[" + STARTED + "," + STARTED + "," + FINISHED),
            Arrays.copyOf(packed, packed.length - 4),
            corrupt)) {
      List<Frame> frames = new ArrayList<>();
      try (RecordingReader reader = source(bytes).open()) {
        assertThatThrownBy(() -> reader.read(frames::add)).isInstanceOf(SyntaxException.class);
      }
      assertThat(frames).hasSize(3);
    }
  }

  @Test
  void inputPastALimitIsRefusedByName() {
    Limits small = Limits.defaults().withMaxFrameBytes(1 << 16);
    Map.of(
            gzip(new byte[8 << 20]), "--max-gzip-expansion",
            gzip(gzip(utf8("\n".repeat(8 << 20)))), "--max-gzip-expansion",
            utf8("[".repeat(200_000)), "--max-depth",
            utf8("{\"a\":".repeat(10_000)), "--max-depth",
            utf8("{\"a\":\"" + "x".repeat(1 << 17)), "--max-frame-bytes",
            utf8("[" + STARTED + ",\"" + "x".repeat(1 << 17)), "--max-frame-bytes")
        .forEach(
            (bytes, flag) ->
                assertThatThrownBy(() -> frames(source(bytes).withLimits(small)))
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageContaining(flag));
    assertThatThrownBy(() -> frames(source(new byte[] {0x7F, -1, -1, -1, 10, 0})))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("--max-frame-bytes");
  }

  @Test
  void anEventIsDeliveredBeforeAnythingAfterItArrives() {
    for (String start : List.of("data: " + STARTED + "\n\n", STARTED + "\n", "[" + STARTED)) {
      InputStream silent =
          new InputStream() {
            @Override
            public int read() throws IOException {
              throw new IOException("would block");
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
              return read();
            }
          };
      InputStream live = new SequenceInputStream(new ByteArrayInputStream(utf8(start)), silent);
      List<String> seen = new ArrayList<>();
      try (RecordingReader reader = RecordingSource.ofStream("-", live).open()) {
        assertThatThrownBy(() -> reader.read(frame -> seen.add(frame.text())))
            .hasMessageContaining("would block");
      }
      assertThat(seen).containsExactly(STARTED);
    }
  }

  @Test
  void aDamagedFileThrowsNothingButOurOwnExceptions() {
    Random random = new Random(3);
    List<byte[]> forms = new ArrayList<>(SavedForms.of(EVENTS).values());
    SavedForms.withInput(REQUEST, EVENTS).values().forEach(text -> forms.add(utf8(text)));
    int refused = 0;
    for (int round = 0; round < 4000; round++) {
      byte[] form = forms.get(round % forms.size());
      byte[] damaged =
          Arrays.copyOf(form, random.nextBoolean() ? form.length : 1 + random.nextInt(form.length));
      damaged[random.nextInt(damaged.length)] = (byte) "{}[]\",:\\\n\0x".charAt(random.nextInt(11));
      try (RecordingReader reader = source(damaged).open()) {
        reader.request();
        reader.read(Frame::text);
      } catch (AgUiException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 3999);
  }

  private static Form form(String text) {
    try (RecordingReader reader = source(text).open()) {
      return reader.form();
    }
  }

  private static List<Long> lines(byte[] bytes) {
    return frames(source(bytes)).stream().map(Frame::line).toList();
  }

  private static List<JsonValue> events(RecordingSource source) {
    return frames(source).stream().map(RecordingReaderTest::json).toList();
  }

  private static JsonValue json(Frame frame) {
    return JsonValue.parse(frame.text());
  }

  private static List<Frame> frames(RecordingSource source) {
    List<Frame> frames = new ArrayList<>();
    try (RecordingReader reader = source.open()) {
      reader.read(frame -> frames.add(frame.copy()));
    }
    return frames;
  }

  private static RecordingSource trickling(byte[] bytes) {
    return RecordingSource.ofStream(
        "slow",
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1));
          }
        });
  }

  private static RecordingSource source(String text) {
    return source(utf8(text));
  }

  private static RecordingSource source(byte[] bytes) {
    return RecordingSource.ofBytes("test", bytes);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
