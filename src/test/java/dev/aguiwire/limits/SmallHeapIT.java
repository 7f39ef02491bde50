package dev.aguiwire.limits;

import static dev.aguiwire.limits.LargeRecordings.FINISH;
import static dev.aguiwire.limits.LargeRecordings.START;
import static dev.aguiwire.limits.LargeRecordings.delta;
import static dev.aguiwire.limits.LargeRecordings.snapshot;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.limits.LargeRecordings.Form;
import dev.aguiwire.testing.CollidingNames;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The command in a heap of 256 MB: what is past a limit is refused, and what is large passes. */
@Timeout(120)
class SmallHeapIT {
  private static final int MEGABYTE = 1 << 20;

  private Path file;
  private Path converted;

  @BeforeEach
  void nameFiles(@TempDir Path folder) {
    file = folder.resolve("recording");
    converted = folder.resolve("converted");
  }

  @Test
  void aLineOf400MegabytesIsRefused() throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      repeat("data: {\"type\":\"RAW\",\"event\":\"", "a", 400, out);
    }
    assertRefused(Limit.FRAME_BYTES, "check");
    assertRefused(Limit.FRAME_BYTES, "convert", "--to=jsonl");
  }

  @ParameterizedTest
  @EnumSource
  void twoHundredThousandOpenBracketsAreRefused(Form form) throws IOException {
    form.write(file, Stream.of(START, snapshot("[".repeat(200_000))));
    assertRefused(Limit.NESTING_DEPTH, "check");
  }

  @Test
  void aNumberOfFiveMegabytesIsRefused() throws IOException {
    writeRun(Stream.of(snapshot("7".repeat(5 * MEGABYTE))));
    assertRefused(Limit.NUMBER_LENGTH, "check");
  }

  @Test
  void aFrameThatClaimsTwoGigabytesIsRefused() throws IOException {
    Files.write(file, new byte[] {(byte) 0x80, 0, 0, 0, 0x62, 0x0a, 0x0a, 0x02, 0x08, 0x0b});
    assertRefused(Limit.FRAME_BYTES, "check");
  }

  @Test
  void aGzipBombIsRefused() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      repeat("data: " + START + "\n", "\n", 100, out);
    }
    // Members of a gzip file add up, so this one expands to 10 GB.
    byte[] member = Files.readAllBytes(file);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < 100; i++) {
        out.write(member);
      }
    }
    assertRefused(Limit.GZIP_EXPANSION, "check");
  }

  @Test
  void aStateThatDoublesTwoHundredTimesIsRefusedInOnePatchOrMany() throws IOException {
    List<String> copies =
        Collections.nCopies(200, "{\"op\":\"copy\",\"from\":\"\",\"path\":\"/-\"}");
    writeRun(Stream.of(snapshot("[1]"), delta(String.join(",", copies))));
    assertRefused(Limit.STATE_SIZE, "check");
    writeRun(
        Stream.concat(Stream.of(snapshot("[1]")), copies.stream().map(LargeRecordings::delta)));
    assertRefused(Limit.STATE_SIZE, "replay", "--format=json");
  }

  @Test
  void aStateThatDeepensByCopiesIsRefused() throws IOException {
    String wrap = "{\"op\":\"copy\",\"from\":\"\",\"path\":\"/a\"}";
    writeRun(Stream.of(delta(String.join(",", Collections.nCopies(20_000, wrap)))));
    assertRefused(Limit.STATE_DEPTH, "check");
  }

  @Test
  void anEventWithAFileOfTwentyMegabytesPasses() throws IOException {
    String event =
        """
        {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"m","role":"user","content":[{"type":\
        "document","source":{"type":"data","value":"%s","mimeType":"application/pdf"}}]}]}\
        """;
    writeRun(Stream.of(event.formatted("QUJD".repeat(5 * MEGABYTE))));
    assertConforms(3);
    assertThat(output("replay", "--format=json")).isGreaterThan(20L * MEGABYTE);
    assertThat(output("convert", "--to=protobuf")).isGreaterThan(20L * MEGABYTE);
    file = Files.move(converted, converted.resolveSibling("binary"));
    assertConforms(3);
  }

  @Test
  void nineHundredLevelsPass() throws IOException {
    String replace = "{\"op\":\"replace\",\"path\":\"" + "/a/0".repeat(450) + "\",\"value\":2}";
    writeRun(Stream.of(snapshot("{\"a\":[".repeat(450) + 1 + "]}".repeat(450)), delta(replace)));
    assertConforms(4);
    assertThat(output("convert", "--to=sse")).isEqualTo(Files.size(file));
    assertThat(output("replay", "--format=json")).isGreaterThan(900);
  }

  @Test
  void aStateOfAMillionKeysOrElementsPasses() throws IOException {
    writeRun(
        Stream.of(
            snapshot("{" + commas(1_000_000, i -> "\"key" + i + "\":" + i) + "}"),
            delta("{\"op\":\"test\",\"path\":\"/key765432\",\"value\":765432}"),
            snapshot("[" + commas(1_000_000, Integer::toString) + "]"),
            delta("{\"op\":\"remove\",\"path\":\"/999999\"}")));
    assertConforms(6);
  }

  @Test
  void twoHundredThousandMessagesPassThoughTheirIdsHaveOneHashCode() throws IOException {
    writeRun(
        IntStream.range(0, 200_000)
            .mapToObj(CollidingNames::name)
            .flatMap(id -> LargeRecordings.message(id, 1)));
    assertConforms(600_002);
  }

  @Test
  void twoHundredThousandCallsPassThoughTheirIdsHaveOneHashCode() throws IOException {
    writeRun(
        IntStream.range(0, 200_000).mapToObj(CollidingNames::name).flatMap(LargeRecordings::call));
    assertConforms(800_002);
  }

  @Test
  void twoHundredThousandKeysWithOneHashCodePass() throws IOException {
    String members = commas(200_000, i -> '"' + CollidingNames.name(i) + "\":1");
    writeRun(Stream.of(snapshot("{" + members + "}")));
    assertConforms(3);
  }

  @ParameterizedTest
  @EnumSource
  void threeMillionEventsAreCheckedAndConvertedAsAStream(Form form) throws IOException {
    Stream<String> messages =
        IntStream.range(0, 3000).boxed().flatMap(i -> LargeRecordings.message("message-" + i, 998));
    writeRun(form, messages);
    assertThat(Files.size(file)).isGreaterThan(300_000_000);
    assertConforms(3_000_002);
    assertThat(output("convert", "--to=jsonl")).isGreaterThan(300_000_000);
    try (Stream<String> lines = Files.lines(converted)) {
      assertThat(lines.count()).isEqualTo(3_000_002);
    }
  }

  private void writeRun(Stream<String> events) throws IOException {
    writeRun(Form.SSE, events);
  }

  private void writeRun(Form form, Stream<String> events) throws IOException {
    form.write(file, Stream.concat(Stream.concat(Stream.of(START), events), Stream.of(FINISH)));
  }

  private static String commas(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(","));
  }

  private static void repeat(String start, String filler, int megabytes, OutputStream out)
      throws IOException {
    out.write(start.getBytes(UTF_8));
    byte[] block = filler.repeat(MEGABYTE).getBytes(UTF_8);
    for (int i = 0; i < megabytes; i++) {
      out.write(block);
    }
  }

  private Programs.Result agui(String... arguments) {
    ProcessBuilder command = Programs.java("-Xmx256m", "-jar", Programs.cliJar().toString());
    command.command().addAll(List.of(arguments));
    command.command().add(file.toString());
    return Programs.run(command);
  }

  /** Returns the size of what a command writes, which is too much to hold in a string. */
  private long output(String command, String option) throws IOException {
    agui(command, option, "-o", converted.toString()).successfulOutput();
    return Files.size(converted);
  }

  private void assertConforms(long events) {
    assertThat(agui("check", "--format=json").successfulOutput())
        .containsIgnoringWhitespaces("\"conforms\":true", "\"events\":" + events);
  }

  private void assertRefused(Limit limit, String... arguments) {
    Programs.Result result = agui(arguments);
    assertThat(result.out() + result.err())
        .contains(limit.flag())
        .doesNotContain("OutOfMemory", "StackOverflow");
    assertThat(result.status()).isEqualTo(2);
  }
}
