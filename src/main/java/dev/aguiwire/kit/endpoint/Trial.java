package dev.aguiwire.kit.endpoint;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.http.internal.live.LiveEndpoint;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Observations;
import dev.aguiwire.kit.Reproduction;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.kit.model.Script;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One scenario in progress: it makes requests, sends them and notes what is wrong. */
final class Trial {
  static final String QUESTION = "This is a test. Answer in one short sentence.";
  static final List<String> OPTIONAL_FIELDS =
      List.of("tools", "context", "state", "forwardedProps", "protocolVersion");

  private final Endpoint endpoint;
  private final Observations seen;
  private final boolean scripted;

  /** A scripted scenario depends on what the model says, so that {@code curl} cannot repeat it. */
  Trial(Endpoint endpoint, Observations seen, boolean scripted) {
    this.endpoint = endpoint;
    this.seen = seen;
    this.scripted = scripted;
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Answer plainRun() throws IOException {
    return endpoint.plainRun().require(this);
  }

  ScriptedModel model() {
    ScriptedModel model = endpoint.model();
    if (model == null) {
      throw new Skip("it needs the scripted model (--model-port)");
    }
    return model;
  }

  /** Says why the scripted model may not have been reached, after a semicolon. */
  String modelHint() {
    ScriptedModel model = endpoint.model();
    String path = model == null ? null : model.unknownPath();
    return path == null
        ? ""
        : "; it asked the model for " + Text.quote(path) + ", and only Chat Completions is served";
  }

  /** Returns a first turn on a new thread, in the form that is known to work. */
  Request request() {
    return request(QUESTION, prompt -> Reply.of("Hello, ", Request.word("tester"), "."));
  }

  /** Returns a first turn to which a scripted model gives this reply. */
  Request request(Reply reply) {
    return request(QUESTION, prompt -> reply);
  }

  Request request(String text, Function<Prompt, Reply> reply) {
    ScriptedModel model = endpoint.model();
    Script script = model == null ? null : model.script(reply);
    String marked = script == null ? text : text + " (" + script.marker() + ")";
    JsonObject json = (JsonObject) AgUiJson.tolerant().toJson(LiveEndpoint.greeting(marked));
    Request request = Request.of(json, script);
    return endpoint.plainRun().isBare() ? requiredOnly(request) : request;
  }

  static Request requiredOnly(Request request) {
    Request bare = request;
    for (String field : OPTIONAL_FIELDS) {
      bare = bare.without(field);
    }
    return bare;
  }

  /**
   * Returns a new user message as the next turn of a thread, as a client would send it. Waiting
   * calls get a result, and interrupts are cancelled.
   */
  Request after(Answer earlier, Request turn) {
    Transcript transcript = readable(earlier).transcript();
    List<ResumeEntry> resume =
        transcript.openInterrupts().stream()
            .map(interrupt -> ResumeEntry.of(interrupt.id(), ResumeStatus.CANCELLED))
            .toList();
    for (ToolCall call : resume.isEmpty() ? transcript.pendingToolCalls() : List.<ToolCall>of()) {
      transcript = transcript.withToolResult(call.id(), "ok");
    }
    Request next = continuing(earlier, transcript, resume);
    List<JsonValue> messages = new ArrayList<>(next.messages());
    messages.addAll(turn.messages());
    return turn.withJson(next.json().with("messages", JsonArray.of(messages)));
  }

  /** Returns the request that carries a thread on from this transcript, under the same script. */
  Request continuing(Answer earlier, Transcript transcript, List<ResumeEntry> resume) {
    JsonValue input;
    try {
      input = AgUiJson.tolerant().toJson(transcript.nextInput(RunId.random(), resume));
    } catch (AgUiException | IllegalArgumentException | IllegalStateException e) {
      throw new Skip("a client cannot go on from the earlier run: " + e.getMessage());
    }
    JsonObject json = earlier.request().json().without("resume");
    for (String field : List.of("runId", "messages", "state", "resume")) {
      JsonValue value = input.find("/" + field).orElse(null);
      boolean unwanted = !json.has(field) && JsonObject.EMPTY.equals(value);
      json = value == null || unwanted ? json : json.with(field, value);
    }
    return Request.of(json, earlier.request().script());
  }

  /** Returns the answer if a client gets through it to a finished run, and otherwise skips. */
  Answer readable(Answer answer) {
    if (!answer.finished()) {
      throw new Skip("a run did not finish: " + answer.ending());
    }
    Finding rejection = answer.transcript().rejection().orElse(null);
    if (rejection != null) {
      throw new Skip("a client rejects the stream, for " + rejection.rule());
    }
    return answer;
  }

  /** Sends the request, and notes what the checker finds in its answer but for provoked rules. */
  Answer send(Request request, Rule... provoked) throws IOException {
    Answer answer = sendUnchecked(request);
    note(answer, provoked);
    return answer;
  }

  /** Sends the request, and leaves it to the caller to {@link #note} the answer. */
  Answer sendUnchecked(Request request) throws IOException {
    Answer answer;
    try {
      answer = endpoint.send(request, !scripted);
    } catch (CallFailure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      Finding finding =
          Finding.of(Rule.of("base-support-required"), "the endpoint has gone")
              .withMend(
                  "Its log should say why. This scenario or the one before may have crashed it.");
      seen.add(finding, "a connection", failure.description(), Reproduction.NONE);
      throw endpoint.plainRun().lost();
    }
    if (answer.status() == 429) {
      throw new Skip("the endpoint limits its rate: status 429");
    }
    return answer;
  }

  void note(Answer answer, Rule... provoked) {
    for (Finding finding : answer.findings()) {
      if (!List.of(provoked).contains(finding.rule())) {
        seen.add(finding, answer.reproduction());
      }
    }
  }

  /** Sends a request that has to be served, and ends the scenario if it is not. */
  Answer serve(Request request, Rule rule, String what) throws IOException {
    Answer answer = send(request);
    if (!requireFinished(answer, rule, what)) {
      throw new Skip("the run did not finish");
    }
    return answer;
  }

  /** Returns whether the run finished, and notes a breach of the rule if it did not. */
  boolean requireFinished(Answer answer, Rule rule, String what) {
    return requireFinished(answer, Finding.of(rule, what + " is not served"));
  }

  boolean requireFinished(Answer answer, Finding otherwise) {
    if (!answer.finished()) {
      fault(answer, otherwise, "a run that ends with RUN_FINISHED", answer.ending());
    }
    return answer.finished();
  }

  void fault(Answer answer, Rule rule, String message, String expected, String got) {
    fault(answer, Finding.of(rule, message), expected, got);
  }

  /** Notes what may be a breach of a requirement, but has an innocent explanation too. */
  void doubt(Answer answer, Rule rule, String message, String expected, String got) {
    fault(answer, Finding.of(rule, message).withSeverity(Severity.WARNING), expected, got);
  }

  void fault(Answer answer, Finding finding, String expected, String got) {
    seen.add(finding, expected, got, answer.reproduction());
  }

  void fault(Endpoint.Page page, Rule rule, String message, String expected, String got) {
    seen.add(rule, message, expected, got, page.reproduction());
  }
}
