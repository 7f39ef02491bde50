package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.await;
import static dev.aguiwire.run.Recorded.object;
import static dev.aguiwire.run.Recorded.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.ChildResult.Status;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ChildAgentTest {
  private static final Agent FAILING =
      run -> {
        run.text("Half");
        run.toolCall("search", "{}");
        throw new IOException("secret");
      };

  /** Asks before it pays, and remembers the amount only in its state. */
  private static final Agent PAYER =
      run -> {
        Optional<ResumeEntry> answer = run.resumeEntry("approve");
        if (answer.isEmpty()) {
          run.updateState(state -> state.with("amount", 42));
          ToolCallId call = run.toolCall("pay-1", "pay", "{}");
          run.interrupt(Interrupt.of("approve", "approval").withToolCallId(call));
        } else {
          run.toolResult("pay-1", "paid");
          run.text(run.state() + " " + answer.get().payload());
        }
      };

  @AutoClose private final Logs log = Logs.of(RunWriter.class);
  private ChildResult result;

  private Recorded call(ChildAgent child) {
    return Recorded.run(run -> result = child.run(run, "Go"));
  }

  @Test
  void aChildReturnsItsOutputAndStateAndLeavesTheParentsStateAlone() {
    ChildAgent child =
        ChildAgent.local(
                "counter",
                run -> {
                  run.updateState(state -> state.with("done", true));
                  run.text("Got " + ((UserMessage) run.history().get(0)).content().text());
                  run.finish(JsonNumber.of(7));
                })
            .withDescription("Counts")
            .withState(object("{'seed':1}"));
    Recorded parent =
        Recorded.run(
            INPUT.withState(object("{'mine':1}")),
            run -> {
              ToolCallId call = run.toolCall("c", "delegate", "{}");
              result = child.withParentToolCall(call).runOrThrow(run, "Go");
              run.toolResult(call, result.output());
            });
    assertThat(result.output()).isEqualTo("Got Go");
    assertThat(result.result()).isEqualTo(JsonNumber.of(7));
    assertThat(result.state()).isEqualTo(object("{'seed':1,'done':true}"));
    assertThat(parent.transcript().state()).isEqualTo(object("{'mine':1}"));
    assertThat(parent.one(SubagentStartedEvent.class))
        .isEqualTo(
            SubagentStartedEvent.of(result.subagentRunId(), "counter")
                .withDescription("Counts")
                .withParentToolCallId(ToolCallId.of("c")));
    assertThat(parent.one(TextMessageContentEvent.class).subagentRunId())
        .isEqualTo(result.subagentRunId());
    assertThat(parent.report().findings()).isEmpty();
  }

  @Test
  void aSeedThatNoRequestCanCarryIsRefused() {
    assertThatThrownBy(() -> ChildAgent.local("c", run -> {}).withState(JsonNull.INSTANCE))
        .hasMessageContaining("null cannot be sent");
  }

  @Test
  void idsAndStepsDoNotClashAndUsageRollsUpOnceAtAnyDepth() {
    var options = RunOptions.defaults().withIds(() -> "same");
    Recorded parent = Recorded.run(INPUT, options, nesting(4));
    List<SubagentStartedEvent> started = parent.all(SubagentStartedEvent.class);
    assertThat(started).hasSize(4);
    for (int depth = 1; depth < 4; depth++) {
      assertThat(started.get(depth).parentSubagentRunId())
          .isEqualTo(started.get(depth - 1).subagentRunId());
    }
    assertThat(parent.all(StepFinishedEvent.class)).hasSize(5);
    assertThat(parent.all(ToolCallResultEvent.class)).hasSize(5);
    assertThat(parent.one(RunFinishedEvent.class).usage())
        .containsExactly(tokens("m", 50, 5).withTotalTokens(55));
    assertThat(parent.report().findings()).isEmpty();
    assertThat(log.warnings()).isEmpty();
  }

  private static Agent nesting(int depth) {
    return run -> {
      try (var unused = run.openStep("work")) {
        ToolCallId call = run.toolCall("call_0", "delegate", "{}");
        run.usage(tokens("m", 10, 1));
        if (depth > 0) {
          Agent below = nesting(depth - 1);
          ChildAgent child =
              depth % 2 == 0
                  ? ChildAgent.local("local", below)
                  : ChildAgent.remote("remote", input -> RunWriter.publish(input, below));
          child.withParentToolCall(call).runOrThrow(run, "Go");
        }
        run.toolResult(call, "done");
      }
    };
  }

  @Test
  void childrenRunSideBySide() {
    var both = new CyclicBarrier(2);
    ChildAgent child =
        ChildAgent.local(
            "twin",
            run -> {
              run.text("a");
              both.await();
              run.text("b");
            });
    Recorded.run(
        run -> {
          var other =
              CompletableFuture.supplyAsync(
                  () -> child.run(run, "Go"), BoundedPublisher.newThread("other"));
          assertThat(child.run(run, "Go").output()).isEqualTo("ab");
          assertThat(other.get().output()).isEqualTo("ab");
        });
  }

  @Test
  void byDefaultAChildsFailureSparesTheParentAndLeavesNothingPending() {
    Recorded parent = call(ChildAgent.local("c", FAILING));
    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.output()).isEqualTo("Half");
    assertThat(result.cause()).hasMessage("secret");
    assertThat(parent.one(SubagentErrorEvent.class).message()).isEqualTo("The agent failed.");
    assertThat(parent.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
    assertThatThrownBy(result::orThrow)
        .isInstanceOf(ChildRunException.class)
        .hasMessageContaining("\"c\" ended as FAILED");
  }

  @Test
  void aChildsFailureFailsTheParentIfTheCallerChooses() {
    ChildAgent child = ChildAgent.local("c", run -> run.fail("No quota", "quota"));
    Recorded parent = call(child.withFailingParent(true));
    assertThat(parent.one(RunErrorEvent.class))
        .isEqualTo(RunErrorEvent.of("No quota").withCode("quota"));
  }

  @Test
  void aChildThatTakesTooLongIsStoppedAndItsTokensStillCount() throws Exception {
    var stopped = new CountDownLatch(1);
    Agent stuck =
        run -> {
          run.onCancel(stopped::countDown);
          run.usage(tokens("m", 1, 1));
          run.text("Half");
          new CountDownLatch(1).await();
        };
    // The executor returns only when the child is stuck, and the time runs from then.
    Executor untilStuck =
        task -> {
          var thread = new Thread(task);
          thread.start();
          while (thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
          }
        };
    Recorded parent =
        call(ChildAgent.local("c", stuck, untilStuck).withTimeout(Duration.ofMillis(1)));
    await(stopped);
    assertThat(result.status()).isEqualTo(Status.TIMED_OUT);
    assertThat(result.output()).isEqualTo("Half");
    assertThat(parent.one(SubagentErrorEvent.class).code()).isEqualTo("timeout");
    assertThat(parent.one(RunFinishedEvent.class).usage()).isEqualTo(result.usage()).hasSize(1);
  }

  @Test
  void cancellingTheParentCancelsChildAndGrandchild() throws Exception {
    var stopped = new CountDownLatch(1);
    Recorded parent =
        Recorded.run(
            run -> {
              Agent leaf =
                  grandchild -> {
                    grandchild.onCancel(stopped::countDown);
                    grandchild.keepOpen();
                    run.cancel();
                  };
              ChildAgent remote = ChildAgent.remote("g", input -> RunWriter.publish(input, leaf));
              result = ChildAgent.local("c", child -> remote.run(child, "Go")).run(run, "Go");
            });
    await(stopped);
    assertThat(result.status()).isEqualTo(Status.CANCELLED);
    assertThat(parent.outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
  }

  @Test
  void cancellingTheParentCancelsAChildOnAHost() throws Exception {
    var stopped = new CountDownLatch(1);
    var parent = new CompletableFuture<RunWriter>();
    AgentHost host =
        AgentHost.of(
            run -> {
              run.onCancel(stopped::countDown);
              run.keepOpen();
              parent.get().cancel();
            });
    try (AgentServer server = AgentEndpoint.of(host).serve(0)) {
      AgentClient client = AgentClient.of(server.uri());
      Recorded.run(
          run -> {
            parent.complete(run);
            result = ChildAgent.remote("hosted", client, client::cancel).run(run, "Go");
          });
      await(stopped);
    }
    assertThat(result.status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void anExecutorThatWouldDeadlockIsRefused() {
    call(ChildAgent.local("c", run -> {}, Runnable::run));
    assertThat(result.cause()).hasMessageContaining("its parent's thread");
  }

  @Test
  void aChildsInterruptSuspendsTheParentAndTheNextRunResumesIt() {
    ChildAgent payer = ChildAgent.local("payer", PAYER);
    Recorded first = call(payer);
    assertThat(result.status()).isEqualTo(Status.SUSPENDED);
    assertThat(first.transcript().openInterrupts()).isEqualTo(result.interrupts());
    Interrupt asked = result.interrupts().get(0);
    assertThat(asked.toolCallId()).isEqualTo(first.one(ToolCallStartEvent.class).toolCallId());
    JsonValue stored = JsonValue.parse(result.checkpoint().toString());

    Recorded second = Recorded.run(approving(first), run -> result = payer.resume(run, stored));
    assertThat(result.output()).isEqualTo("{\"amount\":42} \"yes\"");
    assertThat(result.subagentRunId()).isEqualTo(asked.subagentRunId());
    assertThat(second.one(ToolCallResultEvent.class).toolCallId()).isEqualTo(asked.toolCallId());
    assertThat(second.report().findings()).isEmpty();
  }

  @Test
  void aGrandchildsInterruptIsResumedThroughItsParent() {
    ChildAgent payer = ChildAgent.local("payer", PAYER);
    ChildAgent middle =
        ChildAgent.local(
            "middle",
            run -> {
              Optional<JsonValue> paused = run.state().find("/paused");
              if (paused.isEmpty()) {
                JsonObject checkpoint = payer.run(run, "Pay").checkpoint();
                run.updateState(state -> state.with("paused", checkpoint));
              } else {
                run.text(payer.resume(run, paused.get()).orThrow().output());
              }
            });
    Recorded first = call(middle);
    assertThat(result.interrupts().get(0).subagentRunId())
        .isEqualTo(first.all(SubagentStartedEvent.class).get(1).subagentRunId());
    JsonObject stored = result.checkpoint();

    Recorded second = Recorded.run(approving(first), run -> result = middle.resume(run, stored));
    assertThat(result.output()).endsWith("\"yes\"");
    assertThat(second.all(SubagentStartedEvent.class))
        .isEqualTo(first.all(SubagentStartedEvent.class));
    assertThat(second.all(ToolCallResultEvent.class)).hasSize(1);
    assertThat(log.warnings()).isEmpty();
  }

  @Test
  void anUnansweredInterruptIsRaisedAgainWithoutRunningTheChild() {
    call(ChildAgent.local("payer", PAYER));
    ChildResult suspended = result;
    ChildAgent neverRun = ChildAgent.local("payer", FAILING);
    Recorded again = Recorded.run(run -> result = neverRun.resume(run, suspended.checkpoint()));
    assertThat(again.transcript().openInterrupts()).isEqualTo(suspended.interrupts());
    assertThat(result.checkpoint()).isEqualTo(suspended.checkpoint());
  }

  @Test
  void theCallerMayAnswerAChildItself() {
    ChildAgent payer = ChildAgent.local("payer", PAYER).withSuspendingParent(false);
    Recorded parent =
        Recorded.run(
            run -> {
              ChildResult asking = payer.run(run, "Pay");
              result = payer.resume(run, asking.checkpoint(), yes(asking.interrupts()));
            });
    assertThat(result.status()).isEqualTo(Status.COMPLETED);
    assertThat(parent.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
  }

  @Test
  void aDamagedCheckpointIsRefusedBeforeAnythingIsSent() {
    ChildAgent payer = ChildAgent.local("payer", PAYER);
    call(payer);
    JsonObject whole = result.checkpoint();
    Recorded parent =
        Recorded.run(
            run -> {
              for (String member : whole.members().keySet()) {
                assertThatThrownBy(() -> payer.resume(run, whole.with(member, true)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("/" + member);
              }
            });
    assertThat(parent.types()).isEqualTo("RUN_STARTED RUN_FINISHED");
  }

  private static RunAgentInput approving(Recorded asking) {
    Transcript transcript = asking.transcript();
    return transcript.nextInput(RunId.of("run-2"), yes(transcript.openInterrupts()));
  }

  private static List<ResumeEntry> yes(List<Interrupt> interrupts) {
    return interrupts.stream()
        .map(i -> ResumeEntry.of(i.id(), ResumeStatus.RESOLVED).withPayload(JsonString.of("yes")))
        .toList();
  }
}
