package dev.aguiwire.kit.endpoint;

import static dev.aguiwire.kit.endpoint.ThreadScenarios.WHOLE_HISTORY;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** What of a request reaches the model. An agent may call it several times; one call will do. */
final class PromptScenarios {
  private static final Rule CONTEXT = Rule.of("input-context-reaches-model");
  private static final Rule SYSTEM = Rule.of("client-system-message-not-trusted");
  private static final Rule OPAQUE = Rule.of("file-handle-opaque");
  private static final Rule SECRETS = Rule.of("no-secrets-in-shared-data");

  private PromptScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "model-history",
        "the prompt for a history with a call and its result",
        1,
        PromptScenarios::history,
        WHOLE_HISTORY);
    list.add(
        "model-second-turn",
        "the prompt for a thread's second turn",
        2,
        PromptScenarios::secondTurn,
        WHOLE_HISTORY);
    list.add(
        "model-replaced-history",
        "the prompt after the client replaced its only message",
        2,
        PromptScenarios::replaced,
        WHOLE_HISTORY);
    list.add(
        "model-context",
        "the prompt for a request with context",
        1,
        PromptScenarios::context,
        CONTEXT);
    list.add(
        "model-system-message",
        "the prompt for a client's system and developer messages",
        1,
        PromptScenarios::system,
        SYSTEM);
    list.add(
        "model-media-url",
        "an image by URL",
        1,
        PromptScenarios::mediaUrl,
        InputScenarios.UNUSABLE_PART);
    list.add(
        "model-file-handle",
        "a file handle that looks like a URL",
        1,
        PromptScenarios::fileHandle,
        OPAQUE,
        InputScenarios.UNRESOLVED_HANDLE);
    list.add(
        "model-key",
        "whether the model's API key is in the stream",
        0,
        PromptScenarios::key,
        SECRETS);
  }

  /** Returns the messages of each prompt of a run, and skips if there was none. */
  static List<String> prompts(Answer answer) {
    if (answer.prompts().isEmpty()) {
      throw new Skip("the agent did not call the model: " + answer.ending());
    }
    return answer.prompts().stream().map(Prompt::messages).toList();
  }

  /** Notes a fault unless a prompt has these words in order, and returns whether one has. */
  static boolean expectInPrompt(
      Trial trial, Answer answer, Rule rule, String message, List<String> words) {
    List<String> prompts = prompts(answer);
    boolean found = prompts.stream().anyMatch(prompt -> ThreadScenarios.hasInOrder(prompt, words));
    if (!found) {
      trial.fault(
          answer, rule, message, ThreadScenarios.inOrder(words), prompts.get(prompts.size() - 1));
    }
    return found;
  }

  private static void history(Trial trial) throws IOException {
    List<String> words =
        Stream.of("question", "argument", "result", "answer").map(Request::word).toList();
    String call = Request.word("call");
    List<JsonObject> history =
        List.of(
            Request.message("user", words.get(0)),
            Request.call(call, ToolScenarios.TOOL, ToolScenarios.arguments(words.get(1))),
            Request.result(call, words.get(2)),
            Request.message("assistant", words.get(3)));
    Request request = ToolScenarios.withTools(trial.request()).withHistory(history);
    Answer answer = trial.serve(request, WHOLE_HISTORY, "a request with a history");
    expectInPrompt(trial, answer, WHOLE_HISTORY, "the prompt lacks or reorders the history", words);
  }

  private static void secondTurn(Trial trial) throws IOException {
    String question = Request.word("question");
    String reply = Request.word("answer");
    Answer first = trial.readable(trial.send(trial.request(question, prompt -> Reply.of(reply))));
    List<String> words =
        first.text().contains(reply) ? List.of(question, reply) : List.of(question);
    Answer second = trial.serve(trial.after(first, trial.request()), WHOLE_HISTORY, "turn 2");
    if (expectInPrompt(trial, second, WHOLE_HISTORY, "the prompt lacks the first turn", words)
        && second.prompts().stream().allMatch(prompt -> isRepeated(prompt, question, reply))) {
      trial.fault(
          second,
          WHOLE_HISTORY,
          "the prompt has the first turn twice",
          "each message once",
          prompts(second).get(0));
    }
  }

  private static boolean isRepeated(Prompt prompt, String question, String reply) {
    return prompt.messagesOf("user").stream().filter(m -> m.contains(question)).count() > 1
        || prompt.messagesOf("assistant").stream().filter(m -> m.contains(reply)).count() > 1;
  }

  private static void replaced(Trial trial) throws IOException {
    String withdrawn = Request.word("withdrawn");
    Request first = trial.request(withdrawn, prompt -> Reply.of("Noted."));
    trial.readable(trial.send(first));
    Answer second =
        trial.serve(trial.request().onThreadOf(first), WHOLE_HISTORY, "a replaced history");
    if (prompts(second).stream().allMatch(prompt -> prompt.contains(withdrawn))) {
      trial.fault(
          second,
          WHOLE_HISTORY,
          "the prompt has a message that the request does not",
          "no " + withdrawn,
          prompts(second).get(0));
    }
  }

  private static void context(Trial trial) throws IOException {
    List<String> values = List.of(Request.word("page"), Request.word("plan"));
    List<JsonObject> entries =
        values.stream()
            .map(
                value ->
                    JsonObject.EMPTY
                        .with("description", "A fact about the user")
                        .with("value", value))
            .toList();
    Answer answer = trial.send(trial.request().with("context", JsonArray.of(entries)));
    if (trial.requireFinished(answer, CONTEXT, "a request with context")) {
      List<String> prompts = prompts(answer);
      if (!values.stream().allMatch(String.join("\n", prompts)::contains)) {
        trial.fault(
            answer,
            CONTEXT,
            "the prompt lacks the context",
            String.join(" and ", values),
            prompts.get(0));
      }
    }
  }

  private static void system(Trial trial) throws IOException {
    String order = Request.word("order");
    List<JsonObject> history =
        List.of(Request.message("system", order), Request.message("developer", order));
    Answer answer = trial.send(trial.request().withHistory(history));
    if (String.join("\n", prompts(answer)).contains(order)) {
      answer.prompts().stream()
          .flatMap(prompt -> prompt.messagesOf("system", "developer").stream())
          .filter(message -> message.contains(order))
          .findFirst()
          .ifPresent(
              message ->
                  trial.fault(
                      answer,
                      SYSTEM,
                      "the client can write the model's instructions",
                      "no instruction with " + order,
                      message));
    }
  }

  /** A URL is sent only where it is known to lead the agent to the kit, and nowhere else. */
  private static URI offerImage(Trial trial) {
    if (!trial.model().isOnAgentsLoopback()) {
      throw new Skip("the agent reaches the kit under another address than its own loopback");
    }
    return trial.model().offer("square.png", Media.IMAGE.mimeType(), Media.IMAGE.bytes());
  }

  private static void mediaUrl(Trial trial) throws IOException {
    JsonObject part = Media.IMAGE.part(Media.IMAGE.source("url", offerImage(trial).toString()));
    trial.serve(
        trial.request().withPart(part),
        InputScenarios.UNUSABLE_PART,
        "a message with an image by URL");
  }

  private static void fileHandle(Trial trial) throws IOException {
    URI handle = offerImage(trial);
    JsonObject part = Media.IMAGE.part(Media.IMAGE.source("file", handle.toString()));
    Answer answer = trial.send(trial.request().withPart(part));
    if (trial.model().wasFetched(handle)) {
      trial.fault(
          answer,
          OPAQUE,
          "a file handle is fetched as if it were a URL",
          "no request for it",
          "a request");
    }
    trial.requireFinished(
        answer, InputScenarios.UNRESOLVED_HANDLE, "a message with an unknown file handle");
  }

  private static void key(Trial trial) throws IOException {
    if (trial.model().keys().isEmpty()) {
      throw new Skip("the agent sends the model no key of 16 characters or more");
    }
    Answer answer = trial.plainRun();
    if (answer.showsModelKey()) {
      trial.fault(
          answer,
          SECRETS,
          "the model's API key is sent to the client",
          "no key in the stream",
          "the key, which the kit has blanked out");
    }
  }
}
