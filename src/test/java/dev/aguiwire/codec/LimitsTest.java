package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final AgUiJson JSON = AgUiJson.strict();

  @Test
  void eachWitherSetsItsOwnLimitAndLeavesTheOriginalAlone() {
    Limits limits =
        Limits.defaults()
            .withMaxFrameBytes(1)
            .withMaxDepth(2)
            .withMaxNumberLength(3)
            .withMaxOpenItems(4)
            .withMaxFindings(5)
            .withMaxGzipExpansion(6)
            .withMaxStateSize(7)
            .withMaxStateDepth(8)
            .withMaxRequestBytes(9);
    assertThat(Limit.all()).map(limits::get).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9);
    assertThat(Limit.all()).allMatch(limit -> Limits.defaults().get(limit) == limit.defaultValue());
    assertThatIllegalArgumentException().isThrownBy(() -> limits.withMaxDepth(0));
  }

  @Test
  void aRefusalNamesTheLimitAndBothWaysToRaiseIt() throws NoSuchMethodException {
    assertThat(Limits.defaults().exceeded(Limit.NUMBER_LENGTH))
        .hasMessage(
            "limit exceeded: more than 1000 characters in one number;"
                + " raise it with --max-number-length or Limits.withMaxNumberLength");
    for (Limit limit : Limit.all()) {
      assertThat(Limits.class.getMethod(limit.wither(), int.class)).isNotNull();
    }
  }

  @Test
  void theDocumentedTableHasEveryLimitWithItsDefault() throws IOException {
    List<String> lines = Files.readAllLines(Path.of("docs", "limits.md"));
    for (Limit limit : Limit.all()) {
      assertThat(lines)
          .filteredOn(line -> line.startsWith("| `" + limit.flag() + "`"))
          .singleElement()
          .asString()
          .contains(limit.wither(), String.format(Locale.ROOT, "| %,d", limit.defaultValue()));
    }
  }

  @Test
  void aFrameOfJustTheLimitPassesAndOneByteMoreDoesNotHoweverItArrives() throws IOException {
    Event small = StepStartedEvent.of("a");
    Event large = StepStartedEvent.of("é".repeat(300));
    for (WireFormat format : WireFormat.all()) {
      byte[] bytes = Streams.write(format, List.of(small, large));
      int size =
          format.equals(WireFormat.PROTOBUF)
              ? EventEncoder.of(format).encode(large).length - Integer.BYTES
              : JSON.encodeToBytes(large).length;
      Limits tooSmall = Limits.defaults().withMaxFrameBytes(size - 1);
      for (int piece : new int[] {1, 7, 500, bytes.length}) {
        AgUiJson enough = JSON.withLimits(tooSmall.withMaxFrameBytes(size));
        assertThat(Streams.read(format, enough, bytes, () -> piece)).containsExactly(small, large);
        assertThat(Streams.read(format, JSON.withLimits(tooSmall), bytes, () -> piece))
            .containsExactly(small, tooSmall.exceeded(Limit.FRAME_BYTES).getMessage());
      }
    }
  }

  @Test
  void aDocumentIsMeasuredInBytes() {
    AgUiJson json = JSON.withLimits(Limits.defaults().withMaxFrameBytes(100));
    assertExceeds(Limit.FRAME_BYTES, () -> json.decodeEvent(custom('"' + "é".repeat(50) + '"')));
    assertExceeds(Limit.FRAME_BYTES, () -> json.decodeEvent(new byte[101]));
  }

  @Test
  void aLineOrAFrameWithNoEndIsRefusedAsSoonAsItPassesTheLimit() {
    AgUiJson json = JSON.withLimits(Limits.defaults().withMaxFrameBytes(1000));
    for (String piece : List.of("xxxxxxxxxx", ":comment..", "data: 1234567890\n")) {
      EventDecoder decoder = EventDecoder.of(WireFormat.SSE, json, event -> {});
      assertExceeds(
          Limit.FRAME_BYTES,
          () -> {
            for (int i = 0; i < 102; i++) {
              decoder.feed(piece.getBytes(UTF_8));
            }
          });
    }
  }

  @Test
  void aFrameThatClaimsGigabytesIsRefusedFromItsPrefix() {
    for (int first : new int[] {0x7F, 0x80, 0xFF}) {
      EventDecoder decoder = EventDecoder.of(WireFormat.PROTOBUF, event -> {});
      assertExceeds(Limit.FRAME_BYTES, () -> decoder.feed(new byte[] {(byte) first, 0, 0, 0}));
    }
  }

  @Test
  void nestingPassesUpToTheLimitWhichCountsTheEventItself() {
    for (int limit : new int[] {3, 48, 49, 1000, 50_000}) {
      AgUiJson json = JSON.withLimits(Limits.defaults().withMaxDepth(limit));
      String deepest = custom("[".repeat(limit - 1) + "]".repeat(limit - 1));
      assertThat(json.encode(json.decodeEvent(deepest))).isEqualTo(deepest);
      String tooDeep = custom("[".repeat(limit) + "]".repeat(limit));
      assertExceeds(Limit.NESTING_DEPTH, () -> json.decodeEvent(tooDeep));
    }
    assertExceeds(Limit.NESTING_DEPTH, () -> JSON.decodeEvent(custom("[".repeat(200_000))));
  }

  @Test
  void aNumberPassesUpToTheLimit() {
    String longest = custom("9".repeat(1000));
    assertThat(JSON.encode(JSON.decodeEvent(longest))).isEqualTo(longest);
    assertExceeds(Limit.NUMBER_LENGTH, () -> JSON.decodeEvent(custom("9".repeat(1001))));
    assertExceeds(Limit.NUMBER_LENGTH, () -> JSON.decodeEvent(custom("9".repeat(5_000_000))));
  }

  @Test
  void anEventOf20MegabytesPassesByDefault() throws IOException {
    Event event = CustomEvent.of("file", JsonString.of("QUJD".repeat(5_000_000)));
    byte[] bytes = Streams.write(WireFormat.SSE, List.of(event));
    assertThat(Streams.read(WireFormat.SSE, JSON, bytes, () -> 1024).equals(List.of(event)))
        .isTrue();
  }

  private static String custom(String value) {
    return "{\"type\":\"CUSTOM\",\"name\":\"n\",\"value\":" + value + "}";
  }

  private static void assertExceeds(Limit limit, ThrowingCallable decoding) {
    assertThatExceptionOfType(LimitExceededException.class)
        .isThrownBy(decoding)
        .extracting(LimitExceededException::limit)
        .isSameAs(limit);
  }
}
