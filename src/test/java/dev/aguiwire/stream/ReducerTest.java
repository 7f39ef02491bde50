package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.consume;
import static dev.aguiwire.stream.Streams.ids;
import static dev.aguiwire.stream.Streams.json;
import static dev.aguiwire.stream.Streams.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The corners of reducing that the official streams leave out. */
class ReducerTest {
  private static final String ACTIVITY =
      "ACTIVITY_SNAPSHOT 'messageId':'act','activityType':'plan','content':{'n':1}";
  private static final String REASONING = "REASONING_MESSAGE_CHUNK 'messageId':'rs','delta':'hm'";

  private static String call(String id, String parent, String delta) {
    return "TOOL_CALL_CHUNK 'toolCallId':'%s','toolCallName':'f','parentMessageId':'%s','delta':'%s'"
        .formatted(id, parent, delta);
  }

  private static String result(String id, String call) {
    return "TOOL_CALL_RESULT 'messageId':'%s','toolCallId':'%s','content':'ok'".formatted(id, call);
  }

  private static String text(String id) {
    return "TEXT_MESSAGE_CHUNK 'messageId':'%s','delta':'x'".formatted(id);
  }

  /** {@code a[c]} holds call c, {@code t>c} answers it, and a bare id is a user's message. */
  private static String snapshot(String... messages) {
    return Stream.of(messages)
        .map(
            message ->
                message
                    .replaceFirst("^(\\w+)$", "{'id':'$1','role':'user','content':''}")
                    .replaceFirst(
                        "^(\\w+)>(\\w+)$",
                        "{'id':'$1','role':'tool','toolCallId':'$2','content':''}")
                    .replaceFirst(
                        "^(\\w+)\\[(\\w+)]$",
                        "{'id':'$1','role':'assistant','toolCalls':[{'id':'$2','type':'function','function':{'name':'f','arguments':''}}]}"))
        .collect(Collectors.joining(",", "MESSAGES_SNAPSHOT 'messages':[", "]"));
  }

  private static List<String> order(String... events) {
    return ids(consume(run(events)).messages());
  }

  @Test
  void aResultLandsAfterItsCallAndTheResultsAndActivitiesThatFollowIt() {
    assertThat(
            order(
                call("c1", "m", ""),
                call("c2", "m", ""),
                ACTIVITY,
                REASONING,
                text("n"),
                result("r2", "c2"),
                result("r1", "c1"),
                result("r9", "c9")))
        .containsExactly("m", "act", "r2", "r1", "rs", "n", "r9");
  }

  @Test
  void aResultPassesOverAMessageThatBecameAnActivity() {
    assertThat(order(call("c", "m", ""), text("act"), text("n"), ACTIVITY, result("r", "c")))
        .containsExactly("m", "act", "r", "n");
  }

  @Test
  void aResultGoesToTheLastUnansweredHolderOfAReusedCallId() {
    assertThat(
            order(snapshot("a[c]", "u", "b[c]", "t>c", "v"), result("r1", "c"), result("r2", "c")))
        .containsExactly("a", "r1", "u", "b", "t", "r2", "v");
  }

  @Test
  void aRepeatedResultUpdatesItsMessageEvenWhenAnotherMessageHasThatId() {
    assertThat(order(call("c", "m", ""), result("m", "c"), result("m", "c")))
        .containsExactly("m", "m");
  }

  @Test
  void aSnapshotKeepsPositionsAndSparesReasoningAndActivities() {
    assertThat(order(snapshot("a", "gone", "b"), REASONING, ACTIVITY, snapshot("n", "b", "a")))
        .containsExactly("a", "b", "rs", "act", "n");
  }

  @Test
  void aSnapshotMovesResultsNextToTheirCalls() {
    assertThat(order(snapshot("t>c", "u", "a[c]", "b"))).containsExactly("u", "a", "t", "b");
    assertThat(order(snapshot("a[c]"), ACTIVITY, REASONING, snapshot("a[c]", "b", "t>c")))
        .containsExactly("a", "act", "t", "rs", "b");
  }

  @Test
  void aReopenedCallKeepsItsArguments() {
    Transcript transcript =
        consume(run(call("c", "m", "A"), call("d", "m", "?"), call("c", "m", "B")));

    assertThat(transcript.pendingToolCalls())
        .extracting(call -> call.function().arguments())
        .containsExactly("AB", "?");
  }

  @Test
  void aCallAnsweredInASnapshotIsNotPending() {
    assertThat(consume(run(call("c", "a", ""), snapshot("a[c]", "t>c"))).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aPatchThatWouldLeaveAnActivityNoObjectIsSkipped() {
    Transcript transcript =
        consume(
            run(
                ACTIVITY,
                "ACTIVITY_DELTA"
                    + " 'messageId':'act','activityType':'x','patch':[{'op':'replace','path':'','value':1}]"));

    assertThat(transcript.activities())
        .containsExactly(ActivityMessage.of("act", "plan", (JsonObject) json("{'n':1}")));
    assertThat(transcript.warnings())
        .extracting(Finding::rule)
        .containsExactly(Rule.ACTIVITY_CONTENT_STAYS_OBJECT);
  }

  @Test
  void aNewEncryptedValueWithNoTypeClearsTheOldType() {
    String sealed =
        "REASONING_ENCRYPTED_VALUE 'subtype':'message','entityId':'rs','encryptedValue':";
    Pipeline pipeline = Pipeline.standard().withProtocolVersion(ProtocolVersion.V1_1);
    ReasoningMessage plain = ReasoningMessage.of("rs", "hm");
    String typed = sealed + "'1','encryptedValueType':'k'";

    assertThat(pipeline.replay(Streams.typed(run(REASONING, typed))).messages())
        .containsExactly(plain.withEncryptedValue("1").withEncryptedValueType("k"));
    assertThat(pipeline.replay(Streams.typed(run(REASONING, typed, sealed + "'2'"))).messages())
        .containsExactly(plain.withEncryptedValue("2"));
    assertThat(consume(run(REASONING, typed)).messages())
        .containsExactly(plain.withEncryptedValue("1"));
  }

  @Test
  void aTranscriptDoesNotChangeWhenItsReducerGoesOn() {
    Reducer reducer = Reducer.of(Transcript.empty());
    reducer.accept(TextMessageStartEvent.of("m"));
    reducer.accept(TextMessageContentEvent.of("m", "a"));
    Transcript early = reducer.transcript();
    reducer.accept(TextMessageContentEvent.of("m", "b"));

    assertThat(early.messages()).containsExactly(AssistantMessage.of("m").withContent("a"));
    assertThat(reducer.transcript().messages())
        .containsExactly(AssistantMessage.of("m").withContent("ab"));
    assertThatThrownBy(() -> early.messages().clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> reducer.accept(TextMessageChunkEvent.of()))
        .hasMessageContaining("expandChunks");
  }

  @Test
  void resultsAreAnnouncedAtTheirPositionsInALongHistory() {
    List<Integer> positions = new ArrayList<>();
    Reducer reducer =
        Reducer.of(
            Transcript.empty(),
            new TranscriptListener() {
              @Override
              public void onMessageAdded(int index, Message message) {
                if (message instanceof ToolMessage) {
                  positions.add(index);
                }
              }
            });
    IntStream.range(0, 300).forEach(i -> reducer.accept(ToolCallStartEvent.of("c" + i, "f")));
    IntStream.range(0, 300)
        .forEach(i -> reducer.accept(ToolCallResultEvent.of("r" + i, "c" + i, "")));

    assertThat(positions).isEqualTo(IntStream.range(0, 300).mapToObj(i -> 2 * i + 1).toList());
  }
}
