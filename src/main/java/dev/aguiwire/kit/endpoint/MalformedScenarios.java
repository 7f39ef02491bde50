package dev.aguiwire.kit.endpoint;

import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Requests that an endpoint has to refuse. */
final class MalformedScenarios {
  private static final Rule ERROR_PATH = Rule.of("transport-has-error-path");

  private MalformedScenarios() {}

  static void addTo(EndpointScenarios list) {
    add(list, "broken-json", "a body that is not JSON", Request::asBrokenJson);
    for (String field : List.of("threadId", "runId", "messages")) {
      String id = field.replace("Id", "-id");
      add(list, "missing-" + id, "a request without " + field, request -> request.without(field));
      add(
          list,
          "mistyped-" + id,
          "a request with a number for " + field,
          request -> request.with(field, JsonNumber.of(7)));
    }
  }

  private static void add(
      EndpointScenarios list, String id, String what, UnaryOperator<Request> damage) {
    list.add(
        id,
        what,
        1,
        trial -> expectRefusal(trial, damage.apply(trial.request()), what),
        Rule.INPUT_MALFORMED_REFUSED,
        Rule.HTTP_REFUSAL_IS_STATUS,
        ERROR_PATH);
  }

  private static void expectRefusal(Trial trial, Request request, String what) throws IOException {
    Answer answer = trial.send(request.asUrgent());
    String expected = "an HTTP error status";
    if (answer.status() == 0) {
      trial.fault(answer, ERROR_PATH, what + " gets no answer", expected, answer.ending());
    } else if (answer.status() < 400 && answer.started()) {
      String got = "status " + answer.status() + " and RUN_STARTED";
      trial.fault(answer, Rule.INPUT_MALFORMED_REFUSED, what + " starts a run", expected, got);
    } else if (answer.status() < 400) {
      String got = "status " + answer.status();
      trial.fault(
          answer, Rule.HTTP_REFUSAL_IS_STATUS, what + " gets no error status", expected, got);
    }
  }
}
