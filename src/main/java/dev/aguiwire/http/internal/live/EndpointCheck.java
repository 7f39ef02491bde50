package dev.aguiwire.http.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Check;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.id.RunId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.TextEncoding;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks a live endpoint: its stream, and the rules that only an HTTP exchange can show. */
final class EndpointCheck {
  private static final int SNIFFED_BYTES = 64;
  private static final Pattern SSE_START =
      Pattern.compile("\\s*(data|event|id|retry)?:.*", Pattern.DOTALL);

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
        return Report.unreadable(endpoint.name(), reason, fixFor(refusal.status()));
      }
      checkHead(call, check);
      checkBody(call, check);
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

  private static String fixFor(int status) {
    return switch (status) {
      case 400, 422 ->
          "The endpoint refused the request's body. Send one that it takes with --input; if 'agui check' passes that file, the endpoint demands more than the protocol does.";
      case 401, 403 -> "The endpoint wants credentials. Send them with --header.";
      case 404, 405 -> "Give the URL of the route that takes the agent's POST requests.";
      default ->
          status / 100 == 3
              ? "Give the URL that it redirects to."
              : "The endpoint was reached, and would not run the agent. Its own log should say why.";
    };
  }

  private void checkHead(Call call, Check check) {
    if (call.status() != 200) {
      check.add(
          Finding.of(Rule.SSE_RESPONSE_SHAPE, "expected status 200 but was " + call.status()));
    }
    String type = call.contentType().orElse("");
    Optional<WireFormat> format = call.format();
    if (format.isEmpty()) {
      String found = type.isEmpty() ? "absent" : Text.quote(type);
      check.add(
          Finding.of(
              Rule.SSE_RESPONSE_SHAPE,
              "expected Content-Type: text/event-stream but was " + found));
    } else if (format.get().equals(WireFormat.PROTOBUF)) {
      if (!endpoint.asksForProtobuf()) {
        check.add(
            Finding.of(
                Rule.PROTO_OTHERWISE_SSE, "the answer is protobuf, but Accept named only SSE"));
      }
      if (!type.equals(WireFormat.PROTOBUF.mediaType())) {
        check.add(
            Finding.of(
                Rule.PROTO_CONTENT_TYPE_EXACT,
                "expected the bare media type but Content-Type was " + Text.quote(type)));
      }
    }
  }

  private void checkBody(Call call, Check check) throws IOException {
    WireFormat format = call.format().orElse(WireFormat.SSE);
    LiveBody body = endpoint.body(call, format);
    InputStream in = new BufferedInputStream(call.secrets().hide(body));
    // Under a wrong content type, a page of HTML is one fault rather than one on each line.
    if (call.format().isPresent() || startsLikeSse(in)) {
      check.readResponse(in, format);
    }
    if (body.wasHeldOpen()) {
      check.add(
          Finding.of(
              Rule.SSE_CLOSED_AFTER_LAST_RUN, "the response stayed open after its last run"));
    } else if (body.cut() != null && body.runHasEnded()) {
      check.add(
          Finding.of(
              Rule.SSE_CLOSED_AFTER_LAST_RUN,
              "after the last run the connection was cut, and the response never ended"));
    }
  }

  private static boolean startsLikeSse(InputStream in) throws IOException {
    in.mark(SNIFFED_BYTES);
    String start = TextEncoding.decode(in.readNBytes(SNIFFED_BYTES));
    in.reset();
    return SSE_START.matcher(start).matches();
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
