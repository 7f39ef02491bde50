package dev.aguiwire.kit.endpoint;

import static dev.aguiwire.kit.endpoint.TextScenarios.COMPLETE;
import static dev.aguiwire.kit.endpoint.ThreadScenarios.WHOLE_HISTORY;

import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Calls to a front-end tool that the kit brings, so that the agent needs none for the test. */
final class ToolScenarios {
  static final String TOOL = "agui_kit_weather";
  static final Rule NO_MID_RUN_INPUT = Rule.of("no-mid-run-input");

  private static final Rule PROMPTLY = Rule.of("frontend-call-finishes-promptly");
  private static final Rule ARGS_ARE_TEXT = Rule.of("tool-args-are-text");
  private static final Rule UNUSABLE_PART = Rule.of("tool-result-unusable-part");
  private static final Duration LINGERING = Duration.ofSeconds(3);
  private static final String BROKEN_ARGUMENTS = "{\"city\": \"Os";
  private static final JsonObject DEFINITION =
      Json.object(
              """
              {"description": "Shows the weather of a city. Use it only when asked to.",
               "parameters": {"type": "object", "properties": {"city": {"type": "string"}},
                              "required": ["city"]}}
              """)
          .with("name", TOOL);

  private ToolScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "model-call",
        "a call to a front-end tool, and then its result",
        2,
        trial -> roundTrip(trial, 1),
        PROMPTLY,
        NO_MID_RUN_INPUT,
        Rule.FRONTEND_CALL_NOT_ANSWERED,
        WHOLE_HISTORY);
    list.add(
        "model-parallel-calls",
        "two calls in one reply, and then their results",
        2,
        trial -> roundTrip(trial, 2),
        COMPLETE,
        Rule.PENDING_IDS_EXACT,
        WHOLE_HISTORY);
    list.add(
        "model-text-around-call",
        "text before and after a call",
        1,
        ToolScenarios::textAround,
        COMPLETE);
    list.add(
        "model-broken-arguments",
        "a call whose arguments are not JSON",
        2,
        ToolScenarios::brokenArguments,
        ARGS_ARE_TEXT);
    list.add(
        "model-repeated-call-id",
        "a model that gives a call the same id in each turn",
        2,
        ToolScenarios::repeatedId,
        Rule.TOOL_REOPEN_AGREES);
    list.add(
        "model-media-result",
        "tool results with media in them",
        1,
        ToolScenarios::mediaResult,
        UNUSABLE_PART);
  }

  static Request withTools(Request request) {
    return request.with("tools", JsonArray.of(DEFINITION));
  }

  static String arguments(String city) {
    return JsonObject.EMPTY.with("city", city).toString();
  }

  /** Returns a turn with the kit's tool, in which the model calls it only if it was offered. */
  static Request calling(Trial trial, Reply reply) {
    return withTools(
            trial.request(
                Trial.QUESTION,
                prompt -> prompt.tool(TOOL).isPresent() ? reply : Reply.of("No tool.")))
        .asUrgent();
  }

  static Answer requireOffered(Answer answer, String tool) {
    if (answer.prompts().stream().allMatch(prompt -> prompt.tool(tool).isEmpty())) {
      throw new Skip("the agent does not offer the model the tool " + Text.quote(tool));
    }
    return answer;
  }

  /** Ends the scenario if the run is still waiting for what only another request can bring. */
  static void requireEnded(Trial trial, Answer answer, String awaited) {
    if (answer.timedOut() && !answer.finished()) {
      trial.fault(
          answer,
          NO_MID_RUN_INPUT,
          "the run waits for " + awaited,
          "RUN_FINISHED",
          answer.ending());
      throw new Skip("the run did not end");
    }
  }

  private static Answer call(Trial trial, Request request) throws IOException {
    Answer answer = requireOffered(trial.send(request), TOOL);
    requireEnded(trial, answer, "the result of a front-end call");
    trial.requireFinished(
        answer, Rule.FRONTEND_CALL_ENDS_IN_SUCCESS, "a reply with a front-end call");
    return trial.readable(answer);
  }

  private static void roundTrip(Trial trial, int count) throws IOException {
    List<String> cities = Stream.generate(() -> Request.word("city")).limit(count).toList();
    Reply reply = new Reply();
    cities.forEach(city -> reply.call(Request.word("call"), TOOL, arguments(city)));
    AtomicLong lastCall = new AtomicLong();
    AtomicLong lingered = new AtomicLong();
    Predicate<JsonObject> watch =
        event -> {
          if (Json.text(event, "/type").startsWith("TOOL_CALL_")) {
            lastCall.set(System.nanoTime());
          } else if (Answer.is(event, EventType.RUN_FINISHED) && lastCall.get() != 0) {
            lingered.set(System.nanoTime() - lastCall.get());
          }
          return true;
        };
    Answer first = call(trial, calling(trial, reply).readingWhile(watch));
    expectCalls(trial, first, cities);
    if (first.prompts().stream().anyMatch(prompt -> !prompt.messagesOf("tool").isEmpty())) {
      trial.fault(
          first,
          PROMPTLY,
          "the model is called again before the client has answered",
          "RUN_FINISHED after the call",
          "a prompt with a made-up result");
    } else if (lingered.get() > LINGERING.toNanos()) {
      trial.fault(
          first,
          PROMPTLY,
          "the run lingers after a front-end call",
          "RUN_FINISHED at once",
          "RUN_FINISHED after more than " + LINGERING.toSeconds() + " s");
    }
    Transcript answered = first.transcript();
    List<String> results = new ArrayList<>();
    for (ToolCall call : first.transcript().pendingToolCalls()) {
      results.add(Request.word("result"));
      answered = answered.withToolResult(call.id(), results.get(results.size() - 1));
    }
    if (results.isEmpty()) {
      throw new Skip("no call is left for the client to answer");
    }
    Answer second =
        trial.serve(
            trial.continuing(first, answered, List.of()),
            WHOLE_HISTORY,
            "a request with the result of a front-end call");
    for (String result : results) {
      PromptScenarios.expectInPrompt(
          trial, second, WHOLE_HISTORY, "the prompt lacks a call's result", List.of(result));
    }
  }

  private static void expectCalls(Trial trial, Answer answer, List<String> cities) {
    List<String> got = callsOf(answer);
    if (got.isEmpty()) {
      TextScenarios.explainAbsence(trial, answer, TOOL, "call");
    }
    List<String> expected = cities.stream().map(ToolScenarios::arguments).toList();
    if (!got.stream().sorted().toList().equals(expected.stream().sorted().toList())) {
      trial.fault(
          answer,
          COMPLETE,
          "the client does not end with the model's calls",
          "calls with " + expected,
          "calls with " + got);
    }
  }

  /** Returns the arguments of the calls to the kit's tool, less the spaces that JSON allows. */
  private static List<String> callsOf(Answer answer) {
    return answer.calls().stream()
        .filter(call -> call.function().name().equals(TOOL))
        .map(call -> call.function().arguments().replaceAll("\\s", ""))
        .toList();
  }

  private static void textAround(Trial trial) throws IOException {
    String before = Request.word("before");
    String after = Request.word("after");
    String city = Request.word("city");
    Reply reply = Reply.of(before).call(Request.word("call"), TOOL, arguments(city)).text(after);
    Answer answer = call(trial, calling(trial, reply));
    expectCalls(trial, answer, List.of(city));
    TextScenarios.expectText(trial, answer, before, before);
    if (!answer.text().contains(after)) {
      // An agent may stop reading its model at the first front-end call.
      trial.doubt(answer, COMPLETE, "the text after a call is lost", before + after, answer.text());
    }
  }

  private static void brokenArguments(Trial trial) throws IOException {
    Request request =
        calling(trial, new Reply().call(Request.word("call"), TOOL, BROKEN_ARGUMENTS));
    Answer answer = requireOffered(trial.send(request, Rule.TOOL_ARGS_ARE_JSON), TOOL);
    requireEnded(trial, answer, "the result of a front-end call");
    if (!answer.finished()) {
      // An agent may take its own model's broken call for a failure, but not a client's history.
      trial.doubt(
          answer,
          ARGS_ARE_TEXT,
          "a call with broken arguments fails the run",
          "the call, passed on",
          answer.ending());
    }
    String id = Request.word("call");
    List<JsonObject> history =
        List.of(
            Request.message("user", "What is the weather?"),
            Request.call(id, TOOL, BROKEN_ARGUMENTS),
            Request.result(id, "The arguments are not JSON."));
    Answer next =
        trial.send(withTools(trial.request()).withHistory(history), Rule.TOOL_ARGS_ARE_JSON);
    trial.requireFinished(next, ARGS_ARE_TEXT, "a history with broken arguments");
  }

  private static void repeatedId(Trial trial) throws IOException {
    String id = "call_0";
    String city = Request.word("city");
    Answer first = call(trial, calling(trial, new Reply().call(id, TOOL, arguments("Oslo"))));
    expectCalls(trial, first, List.of("Oslo"));
    Answer second =
        call(
            trial, trial.after(first, calling(trial, new Reply().call(id, TOOL, arguments(city)))));
    boolean reported =
        second.findings().stream()
            .anyMatch(finding -> finding.rule().equals(Rule.TOOL_REOPEN_AGREES));
    if (!reported && !callsOf(second).contains(arguments(city))) {
      Finding finding =
          Finding.of(
                  Rule.TOOL_REOPEN_AGREES,
                  "a new call has the id of an earlier one, and the client does not get it as a call")
              .withMend("Give a call a new id on the wire if the thread has used the model's.");
      trial.fault(
          second,
          finding,
          "a second call, with " + arguments(city),
          "new calls with " + callsOf(second));
    }
  }

  private static void mediaResult(Trial trial) throws IOException {
    String text = Request.word("result");
    String mixed = Request.word("call");
    String mediaOnly = Request.word("call");
    Request request = withTools(trial.request());
    List<JsonValue> messages =
        List.of(
            request.messages().get(0),
            Request.call(mixed, TOOL, arguments("Oslo")),
            Request.result(mixed, "")
                .with("content", JsonArray.of(Request.textPart(text), Media.IMAGE.inline())),
            Request.call(mediaOnly, TOOL, arguments("Bergen")),
            Request.result(mediaOnly, "").with("content", JsonArray.of(Media.VIDEO.inline())));
    Answer answer =
        trial.serve(
            request.with("messages", JsonArray.of(messages)),
            UNUSABLE_PART,
            "a tool result with media");
    if (!String.join("\n", PromptScenarios.prompts(answer)).contains("Oslo")) {
      throw new Skip("the agent does not give the model the history's calls");
    }
    if (PromptScenarios.expectInPrompt(
            trial, answer, UNUSABLE_PART, "the prompt lacks a result's text", List.of(text))
        && answer.prompts().stream().allMatch(prompt -> prompt.messagesOf("tool").size() == 1)) {
      trial.fault(
          answer,
          UNUSABLE_PART,
          "a call whose result is all media has no answer in the prompt",
          "two tool messages",
          "one");
    }
  }
}
