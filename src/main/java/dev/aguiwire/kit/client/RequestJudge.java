package dev.aguiwire.kit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Observations;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.client.ScriptedServer.ReceivedRequest;
import dev.aguiwire.kit.client.ScriptedServer.ServedTurn;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the requests that a client made in one turn, against the input that it was given. */
record RequestJudge(ClientScript script, JsonObject input, Observations seen, Reproduction saved) {
  private static final Rule SHAPE = Rule.of("http-request-shape");

  void judge(ServedTurn exchange) {
    List<ReceivedRequest> runs = exchange.runs();
    for (ReceivedRequest request : exchange.requests()) {
      if (request.path.equals(exchange.path() + ClientUnderTest.FILE)) {
        String message = "the client fetched the handle of a file";
        seen.add(script.finding(message), "no request for it", request.method, saved);
      }
    }
    if (runs.isEmpty()) {
      seen.add(script.finding("the client sent no request"), "a POST to the url", "none", saved);
      return;
    }
    ReceivedRequest first = runs.get(0);
    headers(first);
    JsonObject body = body(first);
    if (body == null) {
      String got = Text.quote(new String(first.body, UTF_8));
      seen.add(SHAPE, "the request's body is no JSON object", "a RunAgentInput", got, saved);
      return;
    }
    Checker.producer()
        .check(Recording.ofBytes("request.json", first.body))
        .findings()
        .forEach(finding -> seen.add(finding, saved));
    history(body);
    exchange.turn().sent.forEach((pointer, wanted) -> sent(body, pointer, wanted));
    if (exchange.turn().status == 200) {
      runs.stream().skip(1).forEach(again -> repeated(again, body, exchange.turn()));
    }
  }

  private void headers(ReceivedRequest request) {
    if (!request.method.equals("POST")) {
      seen.add(SHAPE, "the request has the wrong method", "POST", request.method, saved);
    }
    String type = request.header("Content-Type");
    if (!type.toLowerCase(Locale.ROOT).matches("application/json\\s*(;.*)?")) {
      String message = "the request has the wrong Content-Type";
      seen.add(SHAPE, message, "application/json", Text.quote(type), saved);
    }
    String accept = request.header("Accept");
    String sse = WireFormat.SSE.mediaType();
    if (!accept.toLowerCase(Locale.ROOT).contains(sse)) {
      seen.add(SHAPE, "the request's Accept does not list SSE", sse, Text.quote(accept), saved);
    }
  }

  private void history(JsonObject body) {
    JsonArray wanted = MessagePattern.of(conversation(input), "id", "role", "content");
    JsonValue got = MessagePattern.project(JsonArray.of(conversation(body)), wanted);
    if (!got.equals(wanted)) {
      Finding finding =
          Finding.of(
                  Rule.of("input-messages-are-whole-history"),
                  "the request does not hold the conversation that the client was given")
              .withMend("Send every message but the activities, in order and unchanged.");
      seen.add(finding, wanted.toString(), got.toString(), saved);
    }
  }

  /** Activities are left out, since the checker reports one that is sent. */
  private static List<JsonValue> conversation(JsonObject request) {
    Optional<JsonValue> activity = Optional.of(JsonString.of("activity"));
    return request.get("messages") instanceof JsonArray messages
        ? messages.elements().stream().filter(m -> !m.find("/role").equals(activity)).toList()
        : List.of();
  }

  private void sent(JsonObject body, String pointer, JsonValue wanted) {
    JsonValue got = body.find(pointer).orElse(JsonValue.from(null));
    if (!got.equals(wanted)) {
      Finding finding = script.finding("the request has the wrong value at " + pointer);
      seen.add(finding, wanted.toString(), got.toString(), saved);
    }
  }

  /** Trying again is allowed, as a new run. */
  private void repeated(ReceivedRequest again, JsonObject first, Turn turn) {
    JsonObject body = body(again);
    boolean rejoins = !again.header("Last-Event-ID").isEmpty();
    if (rejoins || body == null || body.find("/runId").equals(first.find("/runId"))) {
      Finding finding =
          Finding.of(
                  Rule.of(rejoins || turn.cut ? "sse-no-resumption" : "transport-input-first"),
                  "the client asked for the same run again")
              .withMend("Send an input once. To try again, start a new run with a new `runId`.");
      String got = again.method + (rejoins ? " with Last-Event-ID" : " without a new runId");
      seen.add(finding, "one request for a run", "another " + got, saved);
    }
  }

  private static @Nullable JsonObject body(ReceivedRequest request) {
    try {
      return JsonValue.parse(new String(request.body, UTF_8)) instanceof JsonObject json
          ? json
          : null;
    } catch (AgUiException notJson) {
      return null;
    }
  }
}
