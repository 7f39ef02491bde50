package dev.aguiwire.http.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.conformance.Check;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.id.RunId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.io.OutputStream;

/** Checks a live endpoint: its stream, and the rules that only an HTTP exchange can show. */
final class EndpointCheck {
  private final LiveEndpoint endpoint;
  private final Checker checker;

  EndpointCheck(LiveEndpoint endpoint, Checker checker) {
    this.endpoint = endpoint;
    this.checker = checker;
  }

  Report run(boolean probe) throws IOException {
    Check check;
    try (Call call = endpoint.post(endpoint.requestBody())) {
      check = checker.withInput(endpoint.inputWithoutSecrets(call)).start(endpoint.name());
      call.send();
      try {
        call.requireSuccess();
      } catch (CallFailure refusal) {
        String reason = "no run was started: " + refusal.description();
        return Report.unreadable(endpoint.name(), reason, AnswerCheck.fixFor(refusal.status()));
      }
      endpoint.answerCheck().check(call, check, OutputStream.nullOutputStream());
    }
    if (probe) {
      JsonObject request = (JsonObject) AgUiJson.tolerant().toJson(endpoint.input());
      String wrongType =
          request.with("runId", RunId.random().value()).with("messages", 1).toString();
      probe("a body that is not JSON", "{\"threadId\":", Rule.HTTP_REFUSAL_IS_STATUS, check);
      probe("a number for messages", wrongType, Rule.INPUT_MALFORMED_REFUSED, check);
    }
    return check.finish();
  }

  private void probe(String what, String body, Rule rule, Check check) throws IOException {
    String answer;
    try (Call call = endpoint.post(body.getBytes(UTF_8))) {
      int status = call.send();
      if (status >= 400) {
        return;
      }
      answer = "got status " + status;
    } catch (CallFailure failure) {
      if (failure.kind() == TransportException.Kind.UNREACHABLE) {
        throw failure;
      }
      answer = "got no answer";
    }
    check.add(Finding.of(rule, "a request with " + what + " " + answer + ", not an error status"));
  }
}
