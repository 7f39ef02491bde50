package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SplitPairsTest {
  private static final String FIRST = "\ud83d";
  private static final String SECOND = "\ude00";

  private static List<String> deltas(Event... events) {
    return Wire.carry(List.of(events)).stream()
        .map(Wire::json)
        .filter(json -> json.has("delta"))
        .map(json -> JsonMapping.text(json, "delta"))
        .toList();
  }

  private static TextMessageChunkEvent chunk(String delta) {
    return TextMessageChunkEvent.of().withDelta(delta);
  }

  @Test
  void aFirstHalfWaitsForTheNextDeltaOfItsOwnItem() {
    assertThat(
            deltas(
                TextMessageContentEvent.of("1", "a" + FIRST),
                ToolCallArgsEvent.of("1", "b" + FIRST),
                ReasoningMessageContentEvent.of("1", FIRST),
                TextMessageContentEvent.of("2", "c"),
                ToolCallArgsEvent.of("1", SECOND + FIRST),
                TextMessageContentEvent.of("1", SECOND + "!"),
                ReasoningMessageContentEvent.of("1", SECOND),
                ToolCallArgsEvent.of("1", SECOND)))
        .containsExactly("a", "b", "", "c", "😀", "😀!", "😀", "😀");
  }

  @Test
  void aChunkNeedNotNameTheItemThatItCompletes() {
    assertThat(
            deltas(
                chunk("a" + FIRST).withMessageId("1"),
                chunk("b" + FIRST).withMessageId("2").withSubagentRunId("s"),
                chunk(SECOND + "a"),
                StepStartedEvent.of("ends the parent's message"),
                chunk(SECOND + "b")))
        .containsExactly("a", "b", "😀a", "😀b");
  }

  @Test
  void aChunkThatNamesNothingContinuesTheOldestOpenItemOfItsType() {
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      events.add(chunk(i == 1 ? FIRST : "a").withMessageId("m" + i).withSubagentRunId("s" + i));
    }
    events.add(StepStartedEvent.of("ends the oldest").withSubagentRunId("s0"));
    events.add(ToolCallChunkEvent.of().withDelta("b"));
    events.add(chunk(SECOND));

    assertThat(deltas(events.toArray(Event[]::new))).endsWith("b", "😀");
  }

  @Test
  void aHalfThatIsNeverCompletedIsReplacedBeforeItsItemEnds() {
    assertThat(
            Wire.carry(
                List.of(TextMessageContentEvent.of("1", "a" + FIRST), TextMessageEndEvent.of("1"))))
        .containsExactly(
            TextMessageContentEvent.of("1", "a"),
            TextMessageContentEvent.of("1", "\ufffd"),
            TextMessageEndEvent.of("1"));
  }

  @Test
  void aHalfDoesNotOutliveItsRun() {
    assertThat(
            deltas(
                TextMessageContentEvent.of("1", "a" + FIRST),
                RunErrorEvent.of("failed"),
                TextMessageContentEvent.of("1", "b")))
        .containsExactly("a", "b");
  }
}
