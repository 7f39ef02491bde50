package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Payments.YES;
import static dev.aguiwire.host.Payments.answering;
import static dev.aguiwire.host.Payments.bill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.testing.Logs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tools that need approval, with a key and no host. */
class ToolboxApprovalTest {
  private static final RunOptions SIGNING =
      RunOptions.defaults().withApprovalKey(new byte[32]).withErrorText(Throwable::getMessage);
  private static final RunAgentInput FIRST = request("r1", UserMessage.of("u1", "Pay"));

  @SuppressWarnings("UnusedVariable") // It keeps the expected warnings off the console.
  @AutoClose
  private final Logs log = Logs.of(RunWriter.class);

  private final Payments payments = new Payments();
  private final Agent agent = payments.withToolbox();

  private static Transcript turn(Agent agent, RunAgentInput request) {
    List<Event> events = new ArrayList<>();
    RunWriter.open(request, events::add, SIGNING).execute(agent);
    assertThat(Checker.producer().check(events).conforms()).isTrue();
    PipelineSession session =
        Pipeline.standard().open(Transcript.of(request), TranscriptListener.NONE);
    events.forEach(session::accept);
    return session.finish();
  }

  private static String lastResult(Transcript transcript) {
    return ((ToolMessage) last(transcript.messages())).content().text();
  }

  @Test
  void theOtherCallsRunAtOnceAndTheOneThatNeedsApprovalAfterIt() {
    Toolbox tools =
        payments.tools.with(
            Tool.of("echo", "Repeats."), (run, call, arguments) -> MessageContent.of("echoed"));
    List<ToolCall> calls =
        List.of(Payments.call("c1", bill(1, 1)), ToolCall.of("c2", FunctionCall.of("echo", "{}")));
    Transcript asking = turn(run -> assertThat(tools.call(run, calls)).isEmpty(), FIRST);

    assertThat(asking.openInterrupts())
        .map(Interrupt::message)
        .containsExactly("Pay " + bill(1, 1) + "?");
    assertThat(lastResult(asking)).isEqualTo("echoed");
    assertThat(payments.made).isEmpty();

    List<ToolMessage> results = new ArrayList<>();
    Agent resumingTwice =
        run -> {
          results.addAll(tools.resume(run).orElseThrow());
          results.addAll(tools.resume(run).orElseThrow());
        };
    assertThat(turn(resumingTwice, answering(asking, YES)).outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(results).map(result -> result.toolCallId().value()).containsExactly("c1");
    assertThat(payments.arguments()).containsExactly(bill(1, 1));
  }

  @Test
  void theHandlerGetsEditedArguments() {
    turn(agent, answering(turn(agent, FIRST), YES.with("editedArgs", bill(1, 5))));

    assertThat(payments.arguments()).containsExactly(bill(1, 5));
  }

  @Test
  void aRefusalBecomesAResultWithItsReason() {
    Transcript after =
        turn(
            agent,
            answering(turn(agent, FIRST), YES.with("approved", false).with("reason", "dear")));

    assertThat(lastResult(after)).isEqualTo("The user did not approve the call: dear");
    assertThat(payments.made).isEmpty();
  }

  @Test
  void anAlteredOrUnansweredCallIsNeitherRunNorPassedOver() {
    RunAgentInput resume = answering(turn(agent, FIRST), YES);

    assertThat(List.of(Payments.altered(resume), resume.withResume(null)))
        .map(request -> turn(agent, request).lastRun().orElseThrow().error().code())
        .containsOnly("approval_missing");
    assertThat(payments.made).isEmpty();
  }

  @Test
  void onlyAHostStopsAReplay() {
    RunAgentInput resume = answering(turn(agent, FIRST), YES);
    turn(agent, resume);
    turn(agent, resume.withRunId("again"));

    assertThat(payments.made).hasSize(2);
  }

  @Test
  void anApprovedHandlerMayNotBeLeftToRunASecondTime() {
    ChildAgent asker = ChildAgent.local("asker", run -> run.interrupt("input_required", "Which?"));
    Toolbox tools =
        Toolbox.empty()
            .withApproval(
                Payments.PAY,
                bill -> "Pay?",
                (run, call, bill) ->
                    MessageContent.of(
                        asker.withParentToolCall(call).runOrThrow(run, "Go").output()));
    Transcript after = turn(tools::resume, answering(turn(agent, FIRST), YES));

    assertThat(after.lastRun().orElseThrow().error().message()).contains("may not suspend");
  }
}
