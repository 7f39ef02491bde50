package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.await;
import static dev.aguiwire.run.Recorded.object;
import static dev.aguiwire.run.Recorded.tokens;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.run.ChildResult.Status;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ChildAgentsIT {
  private static final Agent RESEARCHER =
      run -> {
        try (var unused = run.openStep("work")) {
          run.reasoning("Where to look");
          run.toolResult(run.toolCall("call_0", "search", "{}"), "3 hits");
          JsonObject progress = object("{'label':'Reading the sources','done':0}");
          run.activity(run.activity("progress", progress), "progress", progress.with("done", 3));
          run.updateState(state -> state.with("owner", "researcher"));
          run.usage(tokens("m", 9, 1));
          run.text("It costs 42");
        }
      };

  private static final Agent PAYER =
      run -> {
        run.openStep("work");
        run.usage(tokens("m", 90, 10));
        if (run.resumeEntry("approve").isEmpty()) {
          ToolCallId call = run.toolCall("call_0", "pay", "{}");
          run.interrupt(Interrupt.of("approve", "approval").withToolCallId(call));
        } else {
          run.toolResult("call_0", "receipt");
          run.text("Paid " + run.state().find("/amount").orElseThrow());
        }
      };

  @Test
  void theReferenceClientReadsAParentWithALocalAndARemoteChildWithoutAWarning() throws IOException {
    try (AgentServer remote = AgentEndpoint.of(PAYER).serve(0);
        AgentServer parent = AgentEndpoint.of(parentOf(remote)).serve(0)) {
      String seen =
          Programs.run(Programs.node("child-agents.mjs", parent.uri().toString()))
              .successfulOutput();
      assertThat(JsonValue.parse(seen))
          .isEqualTo(
              object(
                  """
                  {"warnings": [],
                   "subagents": ["researcher", "payer"],
                   "outcomes": ["interrupt", "success"],
                   "tokens": [110, 100],
                   "state": {"owner": "parent"},
                   "said": [
                     "parent tool: It costs 42",
                     "researcher reasoning: Where to look",
                     "researcher tool: 3 hits",
                     "researcher assistant: It costs 42",
                     "parent tool: Paid 42",
                     "payer tool: receipt",
                     "payer assistant: Paid 42",
                     "parent assistant: Done"]}
                  """));
    }
  }

  @Test
  void cancellingTheParentCancelsARemoteChildOnItsServer() throws Exception {
    var stopped = new CountDownLatch(1);
    var parent = new CompletableFuture<RunWriter>();
    Agent endless =
        run -> {
          run.keepOpen();
          run.onCancel(stopped::countDown);
          parent.get().cancel();
        };
    var endpoint = AgentEndpoint.of(endless).withKeepAlive(Duration.ofMillis(20));
    try (AgentServer remote = endpoint.serve(0)) {
      ChildAgent child = ChildAgent.remote("far", AgentClient.of(remote.uri()));
      Recorded.run(
          run -> {
            parent.complete(run);
            assertThat(child.run(run, "Go").status()).isEqualTo(Status.CANCELLED);
          });
      await(stopped);
    }
  }

  private static Agent parentOf(AgentServer remote) {
    ChildAgent researcher = ChildAgent.local("researcher", RESEARCHER);
    ChildAgent payer =
        ChildAgent.remote("payer", AgentClient.of(remote.uri())).withState(object("{'amount':42}"));
    var paused = new AtomicReference<JsonObject>();
    return run -> {
      run.openStep("work");
      if (paused.get() == null) {
        ToolCallId research = run.toolCall("call_0", "research", "{}");
        run.toolResult(
            research, researcher.withParentToolCall(research).runOrThrow(run, "Price?").output());
        ToolCallId settle = run.toolCall("call_1", "settle", "{}");
        paused.set(payer.withParentToolCall(settle).run(run, "Pay").checkpoint());
      } else {
        run.toolResult("call_1", payer.resume(run, paused.get()).orThrow().output());
        run.text("Done");
      }
    };
  }
}
