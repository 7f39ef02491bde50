package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.object;
import static dev.aguiwire.run.Recorded.tokens;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.ReplaceOperation;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunWriterTest {
  @Test
  void aRunEchoesItsIdsAndDeclaresItsOwnVersion() {
    var input = INPUT.withProtocolVersion("1.7").withParentRunId(RunId.of("launcher"));
    Recorded run = Recorded.run(input, writer -> writer.finish(JsonString.of("done")));
    assertThat(run.events())
        .containsExactly(
            RunStartedEvent.of("thread", "run")
                .withProtocolVersion("1.0")
                .withParentRunId(RunId.of("launcher")),
            RunFinishedEvent.of("thread", "run")
                .withResult(JsonString.of("done"))
                .withOutcome(RunFinishedSuccessOutcome.of()));
  }

  @Test
  void theEchoedInputHasNothingThatTheVersionLacks() {
    var sink = new Recorded(INPUT);
    try (var log = Logs.of(RunWriter.class)) {
      var options = RunOptions.defaults().withInputEcho(true);
      RunWriter.open(INPUT.withExtensions(object("{'x':1}")), sink, options).finish();
      assertThat(log.warnings()).hasSize(1);
    }
    assertThat(sink.conforming().one(RunStartedEvent.class).input()).isEqualTo(INPUT);
  }

  @Test
  void runningTextAndReasoningOpenAndCloseTheirOwnMessages() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.text("");
              writer.reasoning("Hm");
              writer.text("Hel");
              writer.text("lo");
              writer.endMessage();
              writer.text("Again");
            });
    assertThat(run.types())
        .isEqualTo(
            "RUN_STARTED REASONING_START REASONING_MESSAGE_START REASONING_MESSAGE_CONTENT"
                + " REASONING_MESSAGE_END REASONING_END TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT"
                + " TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT"
                + " TEXT_MESSAGE_END RUN_FINISHED");
    assertThat(run.report().findings()).isEmpty();
  }

  @Test
  void scopesMayOverlapAndCloseTwice() {
    Recorded run =
        Recorded.run(
            writer -> {
              try (var step = writer.openStep("plan");
                  var first = writer.openMessage();
                  var second = writer.openMessage();
                  var call = writer.openToolCall("search")) {
                first.append("a");
                call.append("{");
                second.append("b");
                first.close();
                call.append("}");
                assertThat(step.name().value()).isEqualTo("plan");
              }
            });
    assertThat(run.all(TextMessageEndEvent.class)).hasSize(2);
    assertThat(run.transcript().messages().subList(1, 3))
        .extracting(message -> ((AssistantMessage) message).content())
        .containsExactly("a", "b");
  }

  @Test
  void aStaleStepScopeDoesNotCloseALaterStepOfItsName() {
    var sink = new Recorded(INPUT);
    RunWriter writer = RunWriter.open(INPUT, sink);
    StepScope first = writer.openStep("s");
    first.close();
    writer.openStep("s");
    first.close();
    assertThat(sink.all(StepFinishedEvent.class)).hasSize(1);
  }

  @Test
  void theCallsOfOneReplyShareItsMessageAndTheAnswerGetsANewOne() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.text("Looking");
              writer.toolCall("a", "search", "{}");
              writer.toolCall("b", "search", "");
              writer.toolResult("a", "1");
              writer.toolResult("b", "2");
              writer.text("Found");
            });
    List<Message> messages = run.transcript().messages();
    assertThat(messages)
        .extracting(message -> message.role().value())
        .containsExactly("user", "assistant", "tool", "tool", "assistant");
    assertThat(((AssistantMessage) messages.get(1)).toolCalls())
        .extracting(call -> call.id().value(), call -> call.function().arguments())
        .containsExactly(tuple("a", "{}"), tuple("b", "{}"));
  }

  @Test
  void aSecondTurnSurvivesAModelAndASupplierThatRepeatTheirIds() {
    var options = RunOptions.defaults().withIds(() -> "same");
    Agent agent =
        writer -> {
          writer.toolCall("call_0", "search", "{}");
          writer.toolResult("call_0", "found");
          writer.text("Here");
        };
    Transcript first = Recorded.run(INPUT, options, agent).transcript();
    Recorded second = Recorded.run(first.nextInput(RunId.of("run-2")), options, agent);
    assertThat(second.transcript().messages()).hasSize(7);
    assertThat(second.transcript().messages()).extracting(Message::id).doesNotHaveDuplicates();
    assertThat(second.one(ToolCallResultEvent.class).toolCallId())
        .isEqualTo(second.one(ToolCallStartEvent.class).toolCallId())
        .isNotEqualTo(ToolCallId.of("call_0"));
  }

  @Test
  void unansweredCallsAreListedInOrder() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.toolCall("z", "confirm", "{}");
              writer.toolResult(writer.toolCall("search", "{}"), "found");
              writer.openToolCall("a", "confirm").append("{}");
            });
    assertThat(((RunFinishedSuccessOutcome) run.outcome()).pendingToolCallIds())
        .containsExactly(ToolCallId.of("z"), ToolCallId.of("a"));
  }

  @Test
  void anApprovedCallIsAnsweredInTheRunThatResumes() {
    Recorded asking =
        Recorded.run(
            writer -> {
              ToolCallId call = writer.toolCall("c", "pay", "{}");
              writer.interrupt(Interrupt.of("approve", "approval").withToolCallId(call));
            });
    var answer = ResumeEntry.of("approve", ResumeStatus.RESOLVED);
    Recorded resumed =
        Recorded.run(
            asking.transcript().nextInput(RunId.of("run-2"), List.of(answer)),
            writer -> {
              assertThat(writer.resumeEntry("approve")).contains(answer);
              assertThat(writer.resumeEntry("other")).isEmpty();
              writer.toolResult("c", "paid");
            });
    assertThat(resumed.types()).isEqualTo("RUN_STARTED TOOL_CALL_RESULT RUN_FINISHED");
  }

  @Test
  void stateGoesOutAsASnapshotAndThenAsDeltas() {
    Recorded run =
        Recorded.run(
            INPUT.withState(object("{'title':'Shopping for the weekend','count':1}")),
            writer -> {
              writer.updateState(state -> state.with("count", 2));
              writer.updateState(state -> state.with("count", 3));
              writer.state(writer.state());
            });
    assertThat(run.types()).isEqualTo("RUN_STARTED STATE_SNAPSHOT STATE_DELTA RUN_FINISHED");
    assertThat(run.one(StateDeltaEvent.class).delta().operations())
        .containsExactly(ReplaceOperation.of("/count", JsonNumber.of(3)));
  }

  @Test
  void aChangeThatAJavaScriptClientWouldRefuseAsAPatchIsASnapshot() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.state(object("{'title':'Shopping for the weekend'}"));
              writer.updateState(state -> state.with("__proto__", 1));
            });
    assertThat(run.all(StateSnapshotEvent.class)).hasSize(2);
  }

  @Test
  void noUpdateOfTheStateIsLostBetweenThreads() {
    Recorded run =
        Recorded.run(
            writer ->
                IntStream.range(0, 200)
                    .parallel()
                    .forEach(i -> writer.updateState(state -> state.with("k" + i, i))));
    assertThat(((JsonObject) run.transcript().state()).size()).isEqualTo(200);
  }

  @Test
  void anActivityChangesByDeltas() {
    Recorded run =
        Recorded.run(
            writer -> {
              JsonObject plan = object("{'title':'Shopping for the weekend','done':0}");
              writer.activity(writer.activity("plan", plan), "plan", plan.with("done", 1));
            });
    assertThat(run.types()).isEqualTo("RUN_STARTED ACTIVITY_SNAPSHOT ACTIVITY_DELTA RUN_FINISHED");
  }

  @Test
  void usageIsSummedForEachProviderAndModelWithItsTotalWorkedOut() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.usage(tokens("m", 10, 1).withTotalTokens(999));
              writer.usage(tokens("m", 1, 1).withProvider("other"));
              writer.openSubagent("helper").usage(tokens("m", 20, 2).withCachedInputTokens(5));
            });
    assertThat(run.one(RunFinishedEvent.class).usage())
        .containsExactly(
            tokens("m", 30, 3).withCachedInputTokens(5).withTotalTokens(33),
            tokens("m", 1, 1).withProvider("other").withTotalTokens(2));
  }

  @Test
  void aSumThatIsKnownToBePartialIsLeftOut() {
    Recorded run =
        Recorded.run(
            writer -> {
              writer.usage(tokens("m", 1, 1));
              writer.usage(TokenUsage.of().withModel("m").withTotalTokens(100));
            });
    assertThat(run.one(RunFinishedEvent.class).usage())
        .containsExactly(TokenUsage.of().withModel("m").withTotalTokens(102));
  }

  @Test
  void anInterruptInASubagentSuspendsItAndThoseAboveIt() {
    Recorded run =
        Recorded.run(
            writer ->
                writer
                    .openSubagent("outer")
                    .start(
                        outer ->
                            outer
                                .openSubagent("inner")
                                .start(inner -> inner.interrupt(Interrupt.of("i", "input")))));
    assertThat(run.all(SubagentFinishedEvent.class))
        .extracting(SubagentFinishedEvent::outcome)
        .containsExactly(
            SubagentFinishedSuspendedOutcome.of().withInterruptIds(List.of(InterruptId.of("i"))),
            SubagentFinishedSuspendedOutcome.of());
    assertThat(((RunFinishedInterruptOutcome) run.outcome()).interrupts())
        .extracting(Interrupt::subagentRunId)
        .containsExactly(run.all(SubagentStartedEvent.class).get(1).subagentRunId());
  }

  @Test
  void aFailedSubagentLeavesNoInterruptAndNoCallForTheClient() {
    Recorded run =
        Recorded.run(
            writer -> {
              try (RunWriter helper = writer.openSubagent("helper")) {
                helper.toolCall("search", "{}");
                helper.interrupt("input", "Which?");
              }
            });
    assertThat(run.one(SubagentErrorEvent.class).code()).isEqualTo("unfinished");
    assertThat(run.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
  }

  @Test
  void historyLeavesOutSubagentsAndCancelsAbandonedCalls() {
    Recorded first =
        Recorded.run(
            writer -> {
              writer.openSubagent("helper").start(helper -> helper.text("Private"));
              writer.toolCall("c", "search", "{}");
              writer.cancel();
            });
    RunAgentInput next =
        first.transcript().withMessage(UserMessage.of("u2", "Stop")).nextInput(RunId.of("r2"));
    List<Message> history = RunWriter.open(next, event -> {}).history();
    assertThat(history)
        .extracting(message -> message.role().value())
        .containsExactly("user", "assistant", "tool", "user");
    assertThat(((ToolMessage) history.get(2)).error()).isEqualTo("cancelled");
  }

  @Test
  void historyCancelsAParallelCallThatTheClientSkippedButNotOneThatAwaitedApproval() {
    Recorded first =
        Recorded.run(
            writer -> {
              writer.toolCall("skipped", "confirm", "{}");
              writer.toolCall("approved", "pay", "{}");
            });
    RunAgentInput next = INPUT.withMessages(first.transcript().messages());
    assertThat(RunWriter.open(next, event -> {}).history()).hasSize(4);
    RunAgentInput resuming = next.withResume(List.of(ResumeEntry.of("i", ResumeStatus.RESOLVED)));
    assertThat(RunWriter.open(resuming, event -> {}).history())
        .filteredOn(ToolMessage.class::isInstance)
        .extracting(message -> ((ToolMessage) message).toolCallId().value())
        .containsExactly("skipped");
  }

  @Test
  void anOutputStreamGetsEachEventAsAFlushedFrame() {
    var bytes = new ByteArrayOutputStream();
    var clock = Clock.fixed(Instant.ofEpochMilli(7), ZoneOffset.UTC);
    var out = new BufferedOutputStream(bytes);
    RunWriter writer = RunWriter.open(INPUT, out, RunOptions.defaults().withClock(clock));
    writer.text("Hi");
    assertThat(bytes.toString(UTF_8))
        .startsWith("data: {\"type\":\"RUN_STARTED\"")
        .contains("\"delta\":\"Hi\"", "\"timestamp\":7")
        .endsWith("}\n\n");
    writer.finish();
    assertThat(Checker.producer().checkText(bytes.toString(UTF_8)).findings()).isEmpty();
  }
}
