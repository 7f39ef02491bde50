package dev.aguiwire.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgentTesterTest {
  private static final Agent ASSERTING =
      run -> {
        throw wrong();
      };

  private static AssertionError wrong() {
    return new AssertionError("wrong");
  }

  private static Conversation chatWith(Agent agent) {
    return AgentTester.of(agent).conversation();
  }

  static Stream<Agent> agentsWithAFailedAssertion() {
    return Stream.of(
        ASSERTING,
        run -> {
          run.text("Done.");
          run.finish();
          throw wrong();
        },
        run -> {
          run.cancel();
          throw wrong();
        },
        run -> {
          run.keepOpen();
          var unused = CompletableFuture.runAsync(() -> run.fail(wrong()));
        },
        run -> run.openSubagent("helper").start(ASSERTING),
        run -> run.openSubagent("helper").fail(new CompletionException(wrong())),
        run -> ChildAgent.local("helper", ASSERTING).run(run, "Help"));
  }

  @ParameterizedTest
  @MethodSource("agentsWithAFailedAssertion")
  void aFailedAssertionFailsTheTurnWhereverItIs(Agent agent) {
    assertThatThrownBy(() -> chatWith(agent).send("Hi"))
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessage("wrong");
  }

  @Test
  void aListenersFailedAssertionFailsTheTurn() {
    var listener =
        new TranscriptListener() {
          @Override
          public void onEvent(Event event) {
            throw wrong();
          }
        };

    assertThatThrownBy(() -> chatWith(run -> run.text("Hi")).setListener(listener).send("Hi"))
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessage("wrong");
  }

  @Test
  void aCheckedExceptionIsThrownAsItIsButNotOneThatTheAgentDealtWith() {
    var down = new IOException("down");
    Agent failing =
        run -> {
          throw down;
        };
    Agent coping =
        run -> {
          ChildAgent.local("helper", failing).run(run, "Help");
          run.fail("No help today.");
        };

    assertThatThrownBy(() -> chatWith(failing).send("Hi")).isSameAs(down);
    assertThat(chatWith(coping).send("Hi").outcome()).isEqualTo(RunOutcome.FAILED);
  }

  @Test
  void aTurnThatThrowsKeepsItsMessagesAsOneOverHttpWould() {
    Conversation chat =
        chatWith(
            run -> {
              run.text("Half an answer");
              throw new InterruptedException();
            });

    assertThatThrownBy(() -> chat.send("Hi")).isInstanceOf(InterruptedException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(chat.transcript().lastReply()).isEqualTo("Half an answer");
  }

  @Test
  void aWarningFailsTheTurnUnlessTheCheckerAllowsIt() {
    Agent agent = run -> run.toolResult(run.toolCall("weather", "{city"), "cold");

    assertThatThrownBy(() -> chatWith(agent).send("Hi"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("tool-args-are-json");
    assertThat(
            AgentTester.of(agent)
                .withChecker(Checker.producer())
                .conversation()
                .send("Hi")
                .outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void clientToolsAndApprovalsWorkFromTurnToTurnOnTheTestsThread() {
    Thread test = Thread.currentThread();
    Agent agent =
        run -> {
          assertThat(Thread.currentThread()).isSameAs(test);
          if (!run.approvals().isEmpty()) {
            run.toolResult(run.approvals().get(0).call().id(), "ordered");
            run.text("It is ordered.");
          } else if (run.history().get(run.history().size() - 1) instanceof ToolMessage colour) {
            run.askApproval(run.toolCall("order", "{}"), "In " + colour.content().text() + "?");
          } else {
            run.toolCall("colour", "{}");
          }
        };
    Conversation chat =
        chatWith(agent).addTool(Tool.of("colour", "Picks one."), arguments -> "green");

    var question = chat.send("A lamp").openInterrupts().get(0);
    Transcript after =
        chat.resume(
            ResumeEntry.of(question.id(), ResumeStatus.RESOLVED)
                .withPayload(JsonValue.parse("{\"approved\":true}")));

    assertThat(question.message()).isEqualTo("In green?");
    assertThat(after.lastReply()).isEqualTo("It is ordered.");
    assertThat(after.runs()).hasSize(3);
  }

  @Test
  void aTurnCanBeStoppedInBothWays() {
    var chat = new AtomicReference<Conversation>();

    chat.set(chatWith(run -> chat.get().cancelRun()));
    assertThat(chat.get().send("Hi").outcome()).isEqualTo(RunOutcome.CANCELLED);

    chat.set(chatWith(run -> chat.get().cancel()));
    assertThatThrownBy(() -> chat.get().send("Hi")).isInstanceOf(TransportException.class);
  }

  @Test
  void theLastReplyIsTheAgentsOwnLatestTextOfThisTurn() {
    Conversation chat =
        chatWith(
            run -> {
              if (run.input().messages().size() == 1) {
                run.text("Let me see.");
                run.toolResult(run.toolCall("weather", "{}"), "4");
                run.text("It is cold.");
                run.reasoning("Was it?");
                run.openSubagent("critic").start(critic -> critic.text("Too short."));
              }
              run.toolResult(run.toolCall("log", "{}"), "logged");
            });

    assertThat(chat.send("Weather?").lastReply()).isEqualTo("It is cold.");
    assertThat(chat.send("Thanks").lastReply()).isEmpty();
  }
}
