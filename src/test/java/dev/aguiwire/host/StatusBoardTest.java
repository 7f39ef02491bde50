package dev.aguiwire.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.host.RunStatus.Phase;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.testing.Generators;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StatusBoardTest {
  private static final RunAgentInput INPUT = RunAgentInput.of("thread", "run", List.of());
  private static final TokenUsage TOKENS = TokenUsage.of().withInputTokens(9).withOutputTokens(1);

  private Instant now = Instant.EPOCH;
  private final StatusBoard board =
      StatusBoard.create(((InstantSource) () -> now).withZone(ZoneOffset.UTC));
  private final List<RunStatus> published = new CopyOnWriteArrayList<>();
  private final StatusBoard.Subscription subscription = board.subscribeAll(published::add);

  private List<String> story() {
    return published.stream()
        .map(
            s ->
                Stream.of(
                        s.name(), s.phase(), s.subject(), s.round(), s.hasEnded() ? "ended" : null)
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  private RunStatus only() {
    assertThat(board.snapshotAll()).hasSize(1);
    return board.snapshotAll().get(0);
  }

  @Test
  void aHundredThousandDeltasPublishOnlyTheStartAndTheEnd() {
    RunWriter.open(INPUT, board.track("ada"))
        .execute(run -> IntStream.range(0, 100_000).forEach(i -> run.text("x")));
    assertThat(story()).containsExactly("THINKING 1", "THINKING 1 ended");
    assertThat(board.snapshotAll()).isEmpty();
  }

  @Test
  void theWriterReportsRoundsToolsAndWaitsAsTheyHappen() {
    RunWriter.open(INPUT, board.track("ada"))
        .execute(
            run -> {
              run.nextRound();
              run.toolResult(run.toolCall("search", "{}"), "found");
              run.toolResult(run.toolCall("read", "{}"), "text");
              run.waitingOn("rate limit");
              run.nextRound();
              run.text("Answer");
              run.interrupt("approval", "Send it?");
            });
    assertThat(story())
        .containsExactly(
            "THINKING 1",
            "IN_TOOL search 1",
            "THINKING 1",
            "IN_TOOL read 1",
            "THINKING 1",
            "WAITING rate limit 1",
            "THINKING 2",
            "WAITING approval 2 ended");
  }

  @Test
  void tokensShowInTheSnapshotWithoutPublishing() {
    RunWriter run = RunWriter.open(INPUT, board.track("ada"));
    assertThat(only().usage()).isNull();
    now = Instant.ofEpochSecond(5);
    run.usage(TOKENS);
    run.usage(TOKENS);
    assertThat(only().usage().totalTokens()).isEqualTo(20);
    assertThat(only().startedAt()).isEqualTo(Instant.EPOCH);
    assertThat(only().changedAt()).isEqualTo(now);
    assertThat(published).hasSize(1);
  }

  @Test
  void anotherProducersRoundsAreInferredAndItsTokensComeAtTheEnd() throws IOException {
    EventSink sink = board.track("ada");
    for (Event event :
        List.of(
            RunStartedEvent.of("t", "r"),
            ToolCallChunkEvent.of().withToolCallId("a").withToolCallName("search"),
            ToolCallChunkEvent.of().withToolCallId("a").withDelta("{}"),
            ToolCallChunkEvent.of().withToolCallId("b").withToolCallName("read"),
            ToolCallResultEvent.of("ra", "a", ""),
            ToolCallResultEvent.of("rb", "b", ""),
            TextMessageChunkEvent.of().withMessageId("m").withDelta("x"),
            TextMessageChunkEvent.of().withMessageId("m").withDelta("y"))) {
      sink.accept(event);
      assertThat(only().usage()).isNull();
    }
    sink.accept(RunFinishedEvent.of("t", "r").withUsage(List.of(TOKENS)));
    assertThat(story())
        .containsExactly(
            "THINKING 1",
            "IN_TOOL search 1",
            "IN_TOOL read 1",
            "THINKING 1",
            "THINKING 2",
            "THINKING 2 ended");
    assertThat(published.get(5).usage()).isEqualTo(TOKENS);
  }

  @Test
  void aLocalChildHasItsOwnLiveStatusAndItsParentWaitsOnIt() {
    Agent researcher =
        run -> {
          run.nextRound();
          run.usage(TOKENS);
          run.nextRound();
        };
    RunWriter.open(INPUT, board.track("ada"))
        .execute(run -> ChildAgent.local("researcher", researcher).run(run, "Go"));
    assertThat(story())
        .containsExactly(
            "THINKING 1",
            "researcher THINKING 1",
            "WAITING researcher 1",
            "researcher THINKING 2",
            "researcher THINKING 2 ended",
            "THINKING 1",
            "THINKING 1 ended");
    assertThat(published.get(3).usage().totalTokens()).isEqualTo(10);
    assertThat(published.get(5).usage().totalTokens()).isEqualTo(10);
  }

  @Test
  void aCallerSeesItsOwnAndAnOperatorAll() {
    List<RunStatus> adas = new ArrayList<>();
    board.subscribe("ada", adas::add);
    RunWriter.open(INPUT, board.track("ada"));
    RunWriter.open(INPUT, board.track("bob"));
    assertThat(board.snapshot("ada")).isEqualTo(adas).hasSize(1);
    assertThat(board.snapshot("eve")).isEmpty();
    assertThat(board.snapshotAll()).extracting(RunStatus::principal).containsExactly("ada", "bob");
  }

  @Test
  void aStreamThatIsCutOffLeavesTheBoard() throws IOException {
    EventSink sink = board.track("ada");
    sink.accept(RunStartedEvent.of("t", "r"));
    sink.accept(TextMessageStartEvent.of("m").withSubagentRunId("unannounced"));
    assertThat(board.snapshotAll()).hasSize(2);
    sink.close();
    assertThat(board.snapshotAll()).isEmpty();
    assertThat(published).filteredOn(RunStatus::hasEnded).hasSize(2);
  }

  @Test
  void aClosedSubscriptionHearsNoMore() {
    RunWriter run = RunWriter.open(INPUT, board.track("ada"));
    subscription.close();
    run.finish();
    assertThat(published).extracting(RunStatus::phase).containsExactly(Phase.THINKING);
  }

  @Test
  void statusesSentAsActivitiesConformAndReplaceEachOther() {
    List<Event> events = new ArrayList<>();
    RunWriter.open(INPUT, board.trackAsActivities("ada", events::add))
        .execute(
            run -> {
              run.openSubagent("helper").start(helper -> helper.text("Hi"));
              run.toolCall("confirm", "{}");
            });
    assertThat(events).filteredOn(ActivitySnapshotEvent.class::isInstance).hasSameSizeAs(published);
    assertThat(Checker.producer().check(events).findings()).isEmpty();
    List<ActivityMessage> shown = Pipeline.standard().replay(events).activities();
    assertThat(shown).hasSize(2);
    assertThat(shown.get(0).content())
        .isEqualTo(
            JsonValue.parse(
                """
                {"threadId":"thread","runId":"run","phase":"waiting","subject":"confirm","round":1,
                 "startedAt":"1970-01-01T00:00:00Z","changedAt":"1970-01-01T00:00:00Z","ended":true}
                """));
  }

  @Test
  void anyEventsInAnyOrderLeaveNothingBehind() throws IOException {
    EventSink sink = board.track("ada");
    for (Event event : Generators.sample(Generators.of(ProtocolVersion.V1_0).events(), 7, 2000)) {
      sink.accept(event);
    }
    sink.close();
    assertThat(published).filteredOn(RunStatus::hasEnded).isNotEmpty();
    assertThat(board.snapshotAll()).isEmpty();
  }
}
