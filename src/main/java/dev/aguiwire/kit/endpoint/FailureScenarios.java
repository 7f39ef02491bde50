package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;

/** A model that fails. */
final class FailureScenarios {
  /** The rule that has a failure travel as {@code RUN_ERROR} once the stream is open. */
  private static final Rule FAILURE_IS_ERROR = Rule.HTTP_REFUSAL_IS_STATUS;

  private static final Rule EXPOSED = Rule.of("provider-error-not-exposed");

  private FailureScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "model-error",
        "a model that answers 500",
        1,
        FailureScenarios::error,
        FAILURE_IS_ERROR,
        EXPOSED);
    list.add(
        "model-cut",
        "a model that is cut off in the middle of a call",
        1,
        FailureScenarios::cut,
        FAILURE_IS_ERROR);
  }

  private static void error(Trial trial) throws IOException {
    String account = Request.word("account");
    Answer answer =
        trial.send(
            trial.request(Reply.failing("The server failed for " + account + ".")).asUrgent(),
            Rule.ANSWER_NOT_EMPTY);
    expectFailure(trial, answer, "the model answers 500");
    if (answer.mentions(account) || answer.ending().contains(account)) {
      trial.fault(
          answer,
          EXPOSED,
          "the provider's error text reaches the client",
          "a message of the endpoint's own",
          "the provider's, with " + account);
    }
  }

  private static void cut(Trial trial) throws IOException {
    Reply reply =
        new Reply()
            .call(Request.word("call"), ToolScenarios.TOOL, "{\"city\": \"Os")
            .pause(50)
            .thenCut();
    Answer answer =
        trial.send(
            ToolScenarios.calling(trial, reply), Rule.TOOL_ARGS_ARE_JSON, Rule.ANSWER_NOT_EMPTY);
    expectFailure(
        trial, ToolScenarios.requireOffered(answer, ToolScenarios.TOOL), "the model is cut off");
  }

  private static void expectFailure(Trial trial, Answer answer, String cause) {
    int attempts = PromptScenarios.prompts(answer).size();
    if (answer.timedOut()
        && !Answer.is(answer.lastRunEvent(), EventType.RUN_ERROR)
        && !answer.finished()) {
      if (attempts > 1) {
        throw new Skip("the agent was still retrying: " + answer.ending());
      }
      trial.fault(
          answer,
          Rule.RUN_ENDS_WITH_TERMINAL_EVENT,
          "the run hangs when " + cause,
          "RUN_ERROR",
          answer.ending());
    } else if (answer.status() == 0) {
      trial.fault(
          answer,
          Rule.of("transport-has-error-path"),
          "there is no answer when " + cause,
          "RUN_ERROR or an error status",
          answer.ending());
    } else if (answer.succeeded()) {
      // An agent that tells the user something may have dealt with the failure.
      boolean dealtWith =
          !answer.text().isBlank() && answer.transcript().pendingToolCalls().isEmpty();
      Finding finding =
          Finding.of(FAILURE_IS_ERROR, "the run is a success although " + cause)
              .withSeverity(dealtWith ? Severity.WARNING : Severity.ERROR)
              .withMend("Once the stream is open, end a run that failed with `RUN_ERROR`.");
      trial.fault(answer, finding, "RUN_ERROR", answer.ending());
    }
  }
}
