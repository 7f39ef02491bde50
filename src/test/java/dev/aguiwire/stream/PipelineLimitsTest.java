package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineLimitsTest {
  private static void assertRefusedFor(Limit limit, Limits limits, List<JsonValue> events) {
    PipelineSession session = Pipeline.standard().withLimits(limits).open(new Streams.Recorder());

    assertThatThrownBy(() -> events.forEach(session::accept))
        .isInstanceOfSatisfying(
            LimitExceededException.class, thrown -> assertThat(thrown.limit()).isEqualTo(limit))
        .hasMessageContaining(limit.flag());
    assertThat(session.finish().outcome()).isEqualTo(RunOutcome.TRUNCATED);
  }

  private static String copies(int count, IntFunction<String> fromAndPath) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{'op':'copy'," + fromAndPath.apply(i) + "}")
        .collect(Collectors.joining(",", "[", "]"));
  }

  @Test
  void aStateOrActivityThatDoublesTwoHundredTimesIsRefused() {
    String doubling = copies(200, i -> "'from':'','path':'/k" + i + "'");

    assertRefusedFor(Limit.STATE_SIZE, Limits.defaults(), run("STATE_DELTA 'delta':" + doubling));
    assertRefusedFor(
        Limit.STATE_SIZE,
        Limits.defaults(),
        run(
            "ACTIVITY_SNAPSHOT 'messageId':'a','activityType':'t','content':{}",
            "ACTIVITY_DELTA 'messageId':'a','activityType':'t','patch':" + doubling));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 8192})
  void aLongFrameIsRefusedUnlessItFollowsARejectionWhereverTheBytesAreSplit(int piece) {
    String longFrame = "data: " + "x".repeat(2_000) + "\n\n";

    assertThat(readInPieces("data: {oops}\n\n" + longFrame, piece)).isEqualTo(RunOutcome.REJECTED);
    assertThatThrownBy(() -> readInPieces(longFrame, piece))
        .isInstanceOf(LimitExceededException.class);
  }

  private static RunOutcome readInPieces(String sse, int piece) {
    Limits limits = Limits.defaults().withMaxFrameBytes(1_000);
    PipelineSession session = Pipeline.standard().withLimits(limits).open(new Streams.Recorder());
    byte[] bytes = sse.getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at += piece) {
      session.acceptBytes(WireFormat.SSE, bytes, at, Math.min(piece, bytes.length - at));
    }
    return session.finish().outcome();
  }

  @Test
  void aStateThatDeepensThroughCopiesIsRefused() {
    assertRefusedFor(
        Limit.STATE_DEPTH,
        Limits.defaults(),
        run("STATE_DELTA 'delta':" + copies(2_000, i -> "'from':'','path':'/k'")));
  }

  @Test
  void openItemsOfAllKindsCountTowardsOneLimitAndClosedOnesDoNot() {
    Limits two = Limits.defaults().withMaxOpenItems(2);
    String step = "STEP_STARTED 'stepName':'s'";
    String chunk = "TEXT_MESSAGE_CHUNK 'messageId':";

    assertRefusedFor(
        Limit.OPEN_ITEMS,
        two,
        run(step, "SUBAGENT_STARTED 'subagentRunId':'a','name':'n'", chunk + "'m'"));
    assertThat(
            Pipeline.standard()
                .withLimits(two)
                .replay(
                    Streams.typed(
                        run(step, chunk + "'m'", chunk + "'n'", "STEP_FINISHED 'stepName':'s'")))
                .outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void onlySoManyWarningsAreKept() {
    PipelineSession session =
        Pipeline.standard()
            .withLimits(Limits.defaults().withMaxFindings(2))
            .open(new Streams.Recorder());

    assertThat(Streams.consume(session, run("ONE", "TWO", "THREE")).warnings()).hasSize(2);
  }

  @Test
  void twoHundredThousandCallsMayBeOpenAtOnceUnderOneMessage() {
    PipelineSession session = Pipeline.standard().open(TranscriptListener.NONE);
    session.accept(RunStartedEvent.of("t", "r"));
    IntStream.range(0, 200_000)
        .forEach(i -> session.accept(ToolCallStartEvent.of("c" + i, "f").withParentMessageId("m")));

    assertThat(((AssistantMessage) session.finish().messages().get(0)).toolCalls())
        .hasSize(200_000);
  }
}
