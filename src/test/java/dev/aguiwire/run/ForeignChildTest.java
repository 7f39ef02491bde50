package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.tokens;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.ChildResult.Status;
import dev.aguiwire.stream.Stages;
import dev.aguiwire.testing.LegalRuns;
import dev.aguiwire.testing.Logs;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Remote children whose streams our own writer would never produce. */
@Timeout(60)
class ForeignChildTest {
  private static final Event STARTED = RunStartedEvent.of("t", "r");
  private static final Event FINISHED = RunFinishedEvent.of("t", "r");

  @AutoClose private final Logs log = Logs.of(RunWriter.class);
  private ChildResult result;

  private Recorded call(Event... events) {
    return call(List.of(events), null);
  }

  private Recorded call(List<Event> events, Throwable failure) {
    RemoteAgent remote =
        input ->
            new BoundedPublisher<>(
                4,
                BoundedPublisher.newThread("remote"),
                outlet -> {
                  events.forEach(outlet::emit);
                  outlet.fail(failure);
                });
    return Recorded.run(run -> result = ChildAgent.remote("far", remote).run(run, "Go"));
  }

  @Test
  void aRemoteChildGetsBackItsOwnEncryptedValuesAndNoneOfTheParents() {
    ToolCall call =
        ToolCall.of("c", FunctionCall.of("search", "{}")).withEncryptedValue("parent's");
    List<Message> history =
        List.of(
            UserMessage.of("u", "Go").withEncryptedValue("parent's"),
            ReasoningMessage.of("r", "Hm")
                .withEncryptedValue("parent's")
                .withEncryptedValueType("parent's"),
            AssistantMessage.of("a").withToolCalls(List.of(call)).withEncryptedValue("parent's"),
            ToolMessage.of("t", "c", "found").withEncryptedValue("parent's"));
    List<RunAgentInput> requests = new CopyOnWriteArrayList<>();
    Agent asking =
        run -> {
          requests.add(run.input());
          MessageId id = run.openReasoning().id();
          run.send(
              ReasoningEncryptedValueEvent.of(
                  ReasoningEncryptedValueSubtype.MESSAGE, id.value(), "child's"));
          run.interrupt("input", "Which?");
        };
    ChildAgent remote =
        ChildAgent.remote("far", input -> RunWriter.publish(input, asking))
            .withSuspendingParent(false);

    Recorded.run(
        INPUT,
        RunOptions.defaults().withProtocolVersion(ProtocolVersion.V1_1),
        run -> {
          ChildResult asked = remote.run(run, history);
          remote.resume(
              run,
              asked.checkpoint(),
              List.of(ResumeEntry.of(asked.interrupts().get(0).id(), ResumeStatus.RESOLVED)));
          ChildAgent.local("near", asking).run(run, history);
        });

    assertThat(requests.get(0).messages()).hasSize(4).asString().doesNotContain("parent's");
    assertThat(requests.get(1).messages())
        .asString()
        .contains("child's")
        .doesNotContain("parent's");
    assertThat(requests.get(2).messages()).isEqualTo(history);
  }

  @Test
  void aCutStreamIsAFailureThatKeepsWhatCame() {
    var cut = new IOException("reset by 10.0.0.7");
    Recorded parent =
        call(List.of(STARTED, TextMessageChunkEvent.of().withMessageId("m").withDelta("Ha")), cut);
    assertThat(result.errorCode()).isEqualTo("truncated");
    assertThat(result.output()).isEqualTo("Ha");
    assertThat(result.cause()).isSameAs(cut);
    assertThat(parent.events().toString()).doesNotContain("10.0.0.7");
  }

  @Test
  void aStreamThatBreaksTheProtocolFailsOnlyTheChild() {
    Recorded parent = call(STARTED, TextMessageContentEvent.of("m", "x"), FINISHED);
    assertThat(result.errorCode()).isEqualTo("rejected");
    assertThat(result.cause()).hasMessageContaining("not open");
    assertThat(parent.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
  }

  @Test
  void aLateErrorFailsTheChildAndItsUsageCountsOnce() {
    var finished = RunFinishedEvent.of("t", "r").withUsage(List.of(tokens("m", 1, 1)));
    Recorded parent = call(STARTED, finished, RunErrorEvent.of("Saving failed"));
    assertThat(result.errorMessage()).isEqualTo("Saving failed");
    assertThat(parent.one(RunFinishedEvent.class).usage())
        .containsExactly(tokens("m", 1, 1).withTotalTokens(2));
  }

  @Test
  void aMessagesSnapshotAddsItsNewsAndRemovesNothingOfTheParents() {
    Recorded parent =
        call(
            STARTED,
            TextMessageChunkEvent.of().withMessageId("streamed").withDelta("One"),
            MessagesSnapshotEvent.of(
                List.of(
                    AssistantMessage.of("renamed").withContent("One"),
                    AssistantMessage.of("new").withContent("Two"))),
            FINISHED);
    assertThat(parent.all(TextMessageContentEvent.class))
        .extracting(TextMessageContentEvent::delta)
        .containsExactly("One", "Two");
    assertThat(parent.transcript().messages()).hasSize(3).startsWith(INPUT.messages().get(0));
    assertThat(result.output()).isEqualTo("Two");
  }

  @Test
  void aChildsToolIsNotMistakenForTheParentsFrontendTool() {
    Recorded parent =
        call(
            STARTED,
            ToolCallStartEvent.of("c", "confirm"),
            ToolCallEndEvent.of("c"),
            ToolCallResultEvent.of("m", "c", "ok"),
            FINISHED);
    assertThat(parent.one(ToolCallStartEvent.class).toolCallName()).isEqualTo("far_confirm");
    assertThat(parent.one(ToolCallResultEvent.class).content().text()).isEqualTo("ok");
  }

  @Test
  void subagentsMayBeUnannouncedOrEndBeforeTheirMessages() {
    Recorded parent =
        call(
            STARTED,
            SubagentStartedEvent.of("early", "early"),
            TextMessageStartEvent.of("m").withSubagentRunId("early"),
            SubagentFinishedEvent.of("early"),
            StepStartedEvent.of("s"),
            StepStartedEvent.of("s").withSubagentRunId("silent"),
            TextMessageContentEvent.of("m", "untagged"),
            TextMessageEndEvent.of("m"),
            StepFinishedEvent.of("s").withSubagentRunId("silent"),
            StepFinishedEvent.of("s"),
            FINISHED);
    assertThat(parent.one(TextMessageContentEvent.class).subagentRunId())
        .isEqualTo(parent.all(SubagentStartedEvent.class).get(1).subagentRunId());
    assertThat(parent.all(StepFinishedEvent.class)).hasSize(2);
    assertThat(parent.all(SubagentFinishedEvent.class)).hasSize(3);
    assertThat(log.warnings()).isEmpty();
  }

  @Test
  void everyRecordedProducerCanBeAChild() {
    List<Recording> recordings = Recording.find(Shared.path("recordings"));
    int completed = 0;
    for (Recording recording : recordings) {
      List<Event> events = new ArrayList<>();
      AgUiException failure = null;
      try {
        recording.forEachEvent(events::add);
      } catch (AgUiException e) {
        failure = e;
      }
      Recorded parent = call(events, failure);
      assertThat(parent.outcome()).as(recording.name()).isNotNull();
      assertThat(texts(parent.transcript().messages()))
          .as(recording.name())
          .contains(result.output());
      completed += result.status() == Status.COMPLETED ? 1 : 0;
    }
    assertThat(completed).isGreaterThan(recordings.size() / 2);
  }

  @Test
  void anyLegalStreamIsRelayedWithAllItsText() {
    for (int seed = 0; seed < 40; seed++) {
      List<Event> events = LegalRuns.of(seed);
      Recorded parent = call(events, null);
      assertThat(result.errorCode()).as("seed %d", seed).isNotIn("rejected", "truncated");
      assertThat(deltas(parent.events()))
          .as("seed %d", seed)
          .containsSubsequence(deltas(Stages.apply(events, Stages.expandChunks())));
    }
    assertThat(log.warnings())
        .filteredOn(warning -> warning.startsWith("Left out"))
        .allMatch(warning -> warning.endsWith("has a result already"));
  }

  private static List<String> deltas(List<Event> events) {
    List<String> deltas = new ArrayList<>(List.of("start"));
    for (Event event : events) {
      if (event instanceof TextMessageContentEvent text) {
        deltas.add(text.delta());
      }
    }
    return deltas;
  }

  private static String texts(List<Message> messages) {
    return messages.stream()
        .filter(AssistantMessage.class::isInstance)
        .map(message -> requireNonNullElse(((AssistantMessage) message).content(), ""))
        .collect(Collectors.joining());
  }
}
