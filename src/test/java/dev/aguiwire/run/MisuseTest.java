package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.object;
import static dev.aguiwire.run.Recorded.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.RemoveOperation;
import java.util.List;
import org.junit.jupiter.api.Test;

class MisuseTest {
  private final Recorded sink = new Recorded(INPUT);
  private final RunWriter run = RunWriter.open(INPUT, sink);

  @Test
  void aFrontendToolIsNotAnswered() {
    ToolCallScope call = run.openToolCall("confirm");
    refused(() -> run.toolResult(call.id(), "yes"), "\"confirm\" is a front-end tool");
  }

  @Test
  void anUnknownCallIsNotAnswered() {
    refused(() -> run.toolResult("ghost", "x"), "no tool call \"ghost\"");
  }

  @Test
  void aCallIsNotAnsweredTwice() {
    run.toolResult(run.toolCall("c", "search", "{}"), "one");
    refused(() -> run.toolResult("c", "two"), "has a result already");
  }

  @Test
  void aPendingCallIsNotMadeAgain() {
    run.toolCall("c", "search", "{}");
    refused(() -> run.toolCall("c", "search", "{}"), "was made already");
  }

  @Test
  void aClosedMessageTakesNoText() {
    MessageScope message = run.openMessage();
    message.close();
    refused(() -> message.append("late"), "text-content-needs-open-message");
  }

  @Test
  void aSubagentsMessageIsNotEndedByItsParent() {
    MessageScope message = run.openSubagent("helper").openMessage();
    refused(() -> run.send(TextMessageEndEvent.of(message.id())), "the writer that opened");
  }

  @Test
  void anOpenStepIsNotOpenedAgain() {
    run.openStep("plan");
    refused(() -> run.openStep("plan"), "step-start-needs-closed-step");
  }

  @Test
  void aMessageIdOfTheThreadIsNotReused() {
    refused(() -> run.activity(MessageId.of("u1"), "plan", JsonObject.EMPTY), "\"u1\" belongs");
  }

  @Test
  void interruptsDoNotShareAnId() {
    run.interrupt(Interrupt.of("i", "input"));
    refused(() -> run.interrupt(Interrupt.of("i", "approval")), "has an interrupt \"i\" already");
  }

  @Test
  void aShareOfTheTokensDoesNotExceedItsWhole() {
    refused(() -> run.usage(tokens("m", 1, 1).withCachedInputTokens(2)), "add them to inputTokens");
  }

  @Test
  void aPatchThatDoesNotApplyIsNotSent() {
    var patch = JsonPatch.of(List.of(RemoveOperation.of("/missing")));
    refused(() -> run.send(StateDeltaEvent.of(patch)), "/missing");
  }

  @Test
  void unknownMembersAreNotSent() {
    var event = RawEvent.of(JsonObject.EMPTY).withExtensions(object("{'extra':1}"));
    refused(() -> run.send(event), "extra");
  }

  @Test
  void aTerminalEventIsNotSentByHand() {
    refused(() -> run.send(RunFinishedEvent.of("thread", "run")), "RUN_FINISHED cannot be sent");
  }

  @Test
  void writingAfterTheEndPointsToKeepOpen() {
    run.start(writer -> {});
    assertThatThrownBy(() -> run.text("late")).hasMessageContaining("keepOpen()");
    assertThat(sink.types()).isEqualTo("RUN_STARTED RUN_FINISHED");
  }

  /** Requires that the call throws, does not even end the running text, and spoils nothing. */
  private void refused(Runnable call, String message) {
    run.text("running");
    List<Event> before = sink.events();
    assertThatThrownBy(call::run)
        .isInstanceOfAny(IllegalArgumentException.class, IllegalStateException.class)
        .hasMessageContaining(message);
    assertThat(sink.events()).isEqualTo(before);
    run.finish();
    sink.conforming();
  }
}
