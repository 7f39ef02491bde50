package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConversationTest {
  private static final Tool CLOCK = Tool.of("clock", "Tells the time.");

  private final List<RunAgentInput> requests = new CopyOnWriteArrayList<>();
  @AutoClose private final Logs logs = Logs.of(Conversation.class);
  @AutoClose private AgentServer server;

  private Conversation with(Agent agent) throws IOException {
    Agent recorded =
        run -> {
          requests.add(run.input());
          agent.run(run);
        };
    server = AgentEndpoint.of(recorded).withKeepAlive(Duration.ofMillis(10)).serve(0);
    return AgentClient.of(server.uri()).conversation();
  }

  @Test
  void itKeepsMessagesAndStateAnswersAToolAndResumesAnInterrupt() throws Exception {
    List<Context> context = List.of(Context.of("locale", "en"));
    Conversation conversation =
        with(new ShopAgent())
            .setState(JsonObject.EMPTY.with("customer", "c-7"))
            .setContext(context)
            .addTool(
                ShopAgent.PICK_COLOUR,
                arguments -> "green, for " + arguments.find("/item").orElseThrow());

    Transcript asked = conversation.send(ShopAgent.PICTURE);
    assertThat(asked.outcome()).isEqualTo(RunOutcome.INTERRUPTED);
    assertThat(asked.state().find("/order/colour")).contains(JsonString.of("green, for \"lamp\""));

    assertThatThrownBy(() -> conversation.send("Never mind"))
        .isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(conversation::resume).isInstanceOf(InvalidInputException.class);
    Transcript done =
        conversation.resume(
            ResumeEntry.of(asked.openInterrupts().get(0).id(), ResumeStatus.RESOLVED));

    assertThat(done.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(done.messages())
        .extracting(message -> message.role().value())
        .containsExactly("user", "assistant", "tool", "assistant", "tool", "assistant");
    assertThat(done.state().find("/customer")).contains(JsonString.of("c-7"));
    assertThat(done.state().find("/status")).contains(JsonString.of("placed"));
    assertThat(requests).hasSize(3).extracting(RunAgentInput::runId).doesNotHaveDuplicates();
    assertThat(requests).extracting(RunAgentInput::threadId).containsOnly(done.threadId());
    assertThat(requests).extracting(RunAgentInput::context).containsOnly(context);
  }

  @Test
  void aToolWithNoHandlerEndsTheTurnUntilItIsAnswered() throws Exception {
    Conversation conversation = with(new ShopAgent()).addTool(ShopAgent.PICK_COLOUR);

    Transcript waiting = conversation.send(ShopAgent.PICTURE);
    assertThat(waiting.outcome()).isEqualTo(RunOutcome.AWAITING_TOOLS);
    assertThatThrownBy(conversation::proceed).isInstanceOf(InvalidInputException.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> conversation.answer(ToolCallId.of("other"), "red"));

    Transcript next = conversation.answer(waiting.pendingToolCalls().get(0).id(), "red").proceed();
    assertThat(next.state().find("/order/colour")).contains(JsonString.of("red"));
  }

  @Test
  void parallelCallsAreAllAnsweredAndAFailureKeepsItsTextFromTheAgent() throws Exception {
    Agent caller =
        run -> {
          if (requests.size() == 1) {
            run.toolCall("clock", "{}");
            run.toolCall("clock", "{\"zone\":\"nowhere\"}");
            run.toolCall("clock", "{\"zone\":");
          }
        };
    Conversation.ToolHandler clock =
        arguments -> {
          if (arguments.find("/zone").isPresent()) {
            throw new IOException("cannot read the zone file");
          }
          return "noon";
        };

    with(caller).addTool(CLOCK, clock).send("What time is it?");

    assertThat(requests.get(1).messages().subList(2, 5))
        .extracting(message -> ((ToolMessage) message).content().text())
        .containsExactly(
            "noon",
            "The tool failed.",
            "The tool was not called, because its arguments are not valid JSON.");
    assertThat(logs.warnings()).containsExactly("The tool \"clock\" failed");
  }

  @Test
  void anAgentThatCallsToolsForeverIsStoppedAfterTheGivenRounds() throws Exception {
    Conversation conversation =
        with(run -> run.toolCall("clock", "{}"))
            .addTool(CLOCK, arguments -> "noon")
            .setMaxToolRounds(2);

    assertThat(conversation.send("Go").pendingToolCalls()).hasSize(1);
    assertThat(requests).hasSize(3);
    conversation.proceed();
    assertThat(requests).hasSize(6);
  }

  @Test
  void aCallThatAwaitsApprovalIsNotCarriedOut() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Agent asking =
        run ->
            run.interrupt(
                Interrupt.of("i", "approval").withToolCallId(run.toolCall("clock", "{}")));

    Transcript asked =
        with(asking).addTool(CLOCK, arguments -> "#" + calls.incrementAndGet()).send("Go");

    assertThat(asked.outcome()).isEqualTo(RunOutcome.INTERRUPTED);
    assertThat(calls).hasValue(0);
  }

  @Test
  void resumingAnswersTheCallsThatNoInterruptAsksAbout() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    Agent asking =
        run -> {
          if (requests.size() == 1) {
            run.toolCall("clock", "{}");
            run.interrupt(
                Interrupt.of("i", "approval").withToolCallId(run.toolCall("clock", "{}")));
          }
        };
    Conversation conversation =
        with(asking).addTool(CLOCK, arguments -> "#" + calls.incrementAndGet());
    conversation.send("Go");

    assertThatThrownBy(conversation::resume).isInstanceOf(InvalidInputException.class);
    assertThat(calls).hasValue(0);
    assertThat(conversation.resume(ResumeEntry.of("i", ResumeStatus.CANCELLED)).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
    assertThat(calls).hasValue(1);
  }

  @Test
  void cancellingTheRunDuringAHandlerStartsNoFurtherHandlerOrRun() throws Exception {
    Conversation conversation =
        with(
            run -> {
              if (requests.size() == 1) {
                run.toolCall("clock", "{}");
                run.toolCall("clock", "{}");
              }
            });
    conversation.addTool(
        CLOCK,
        arguments -> {
          conversation.cancelRun();
          return "noon";
        });

    assertThat(conversation.send("Go").outcome()).isEqualTo(RunOutcome.CANCELLED);
    assertThat(requests).hasSize(1);
    assertThat(conversation.send("Something else").outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(requests.get(1).messages())
        .filteredOn(ToolMessage.class::isInstance)
        .map(result -> ((ToolMessage) result).content().text())
        .containsExactly("noon", "The call was cancelled.");
  }

  @Test
  void cancellingTheRunDuringTheOnlyHandlerOfAResumeLeavesTheInterruptOpen() throws Exception {
    Conversation conversation =
        with(
            run -> {
              run.toolCall("clock", "{}");
              run.interrupt(Interrupt.of("i", "confirmation"));
            });
    conversation.addTool(
        CLOCK,
        arguments -> {
          conversation.cancelRun();
          return "noon";
        });
    conversation.send("Go");

    assertThat(conversation.resume(ResumeEntry.of("i", ResumeStatus.RESOLVED)).openInterrupts())
        .hasSize(1);
    assertThat(requests).hasSize(1);
  }

  @Test
  void aRefusedTurnLeavesTheConversationAsItWas() throws Exception {
    server = AgentEndpoint.of(HELLO).withAuthenticator(request -> null).serve(0);
    Conversation conversation = AgentClient.of(server.uri()).conversation();

    assertThat(failureOf(() -> conversation.send("Hi")).status()).hasValue(401);
    assertThat(conversation.transcript().messages()).isEmpty();
  }

  @Test
  void anEmptyAnswerDoesNotInheritTheSuccessOfTheTurnBefore() throws Exception {
    Transcript earlier = with(HELLO).send("Hi");

    try (RawServer empty = RawServer.streaming("")) {
      assertThat(AgentClient.of(empty.uri()).conversation(earlier).send("Again").outcome())
          .isEqualTo(RunOutcome.TRUNCATED);
    }
  }

  @Test
  void cancellingATurnKeepsWhatCameTellsTheAgentAndAllowsAnother() throws Exception {
    CountDownLatch told = new CountDownLatch(1);
    Conversation conversation =
        with(
            run -> {
              if (requests.size() == 1) {
                run.onCancel(told::countDown);
                run.text("Once");
                run.keepOpen();
              }
            });
    conversation.setListener(
        new TranscriptListener() {
          @Override
          public void onTextAppended(int index, MessageId id, String delta) {
            conversation.cancel();
          }
        });

    assertThat(failureOf(() -> conversation.send("A story")).kind()).isSameAs(Kind.CANCELLED);
    await(told);
    assertThat(conversation.transcript().outcome()).isEqualTo(RunOutcome.TRUNCATED);
    assertThat(conversation.send("Shorter").outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(((AssistantMessage) requests.get(1).messages().get(1)).content()).isEqualTo("Once");
  }
}
