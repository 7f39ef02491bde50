package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** How the model's text reaches the client. */
final class TextScenarios {
  static final Rule COMPLETE = Rule.of("transport-ordered-complete");

  private static final Rule CUSTOM = Rule.of("custom-not-a-substitute");
  private static final Rule RAW = Rule.of("raw-only-alongside");
  private static final Rule ADDITIONS = Rule.of("additions-are-safe");
  private static final Rule EMPTY_DELTA = Rule.of("empty-delta-allowed");
  private static final Rule BUFFERED = Rule.of("output-not-buffered");
  private static final Rule OUTLIVES = Rule.of("model-call-ends-with-client");

  /** How long the model keeps writing, or waiting, for the client's side to react. */
  private static final int PATIENCE_MILLIS = 4000;

  private static final int TICK_MILLIS = 50;

  private TextScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "model-deltas",
        "numbered deltas, some of them blank or astral",
        1,
        TextScenarios::deltas,
        COMPLETE,
        CUSTOM,
        RAW,
        ADDITIONS);
    list.add("model-empty-delta", "an empty delta", 1, TextScenarios::emptyDelta, EMPTY_DELTA);
    list.add(
        "model-reasoning", "reasoning before the answer", 1, TextScenarios::reasoning, COMPLETE);
    list.add(
        "model-slow",
        "a model that waits until its first words have arrived",
        1,
        TextScenarios::slow,
        BUFFERED);
    list.add(
        "model-client-gone",
        "a client that hangs up while the model writes",
        1,
        TextScenarios::clientGone,
        OUTLIVES);
  }

  static boolean isText(JsonObject event) {
    return (Answer.is(event, EventType.TEXT_MESSAGE_CONTENT)
            || Answer.is(event, EventType.TEXT_MESSAGE_CHUNK))
        && !Json.text(event, "/delta").isEmpty();
  }

  private static void deltas(Trial trial) throws IOException {
    String word = Request.word("start");
    List<String> gaps =
        List.of(" ", "\n", "\uD83D\uDE00", "  ", "\n\n", "\u00e9\u4e16", "\t", "\"\\");
    Reply reply = Reply.of(word);
    StringBuilder text = new StringBuilder(word);
    for (int i = 0; i < 3 * gaps.size(); i++) {
      String gap = gaps.get(i % gaps.size());
      reply.text(gap, "[" + i + "]").pause(i % 4 == 0 ? 20 : 0);
      text.append(gap).append('[').append(i).append(']');
    }
    Answer answer =
        trial.serve(trial.request(reply), COMPLETE, "a reply with blank and astral deltas");
    expectText(trial, answer, word, text.toString());
  }

  private static void emptyDelta(Trial trial) throws IOException {
    String word = Request.word("start");
    Answer answer =
        trial.serve(
            trial.request(Reply.of("", word, "", ".", "")),
            EMPTY_DELTA,
            "a reply with empty deltas");
    if (answer.prompts().stream().noneMatch(Prompt::isStreamed)) {
      throw new Skip("the agent does not ask the model for a stream");
    }
    expectText(trial, answer, word, word + ".");
  }

  private static void reasoning(Trial trial) throws IOException {
    String word = Request.word("answer");
    Reply reply = new Reply().reasoning("Let me ", "think.").text(word, " it is.");
    expectText(
        trial,
        trial.serve(trial.request(reply), COMPLETE, "a reply with reasoning"),
        word,
        word + " it is.");
  }

  /** Expects the assistant to have said this once. The word is the text's first delta. */
  static void expectText(Trial trial, Answer answer, String word, String expected) {
    String got = trial.readable(answer).text();
    if (!got.contains(word) && answer.events().stream().noneMatch(TextScenarios::isText)) {
      explainAbsence(trial, answer, word, "text");
    }
    if (!got.contains(word)
        && !answer.mentions(word)
        && !got.contains(expected.substring(expected.length() - 4))) {
      throw new Skip("the agent does not pass the model's text on");
    }
    if (!got.contains(expected) || got.indexOf(word) != got.lastIndexOf(word)) {
      trial.fault(
          answer,
          COMPLETE,
          "the client does not end with the model's text",
          JsonString.of(expected).toString(),
          JsonString.of(got).toString());
    }
  }

  /** Looks for what the model sent in the places where a client does not, and ends the scenario. */
  static void explainAbsence(Trial trial, Answer answer, String word, String what) {
    List<JsonObject> carriers =
        answer.events().stream().filter(event -> event.toString().contains(word)).toList();
    for (JsonObject event : carriers) {
      Rule rule =
          Answer.is(event, EventType.CUSTOM)
              ? CUSTOM
              : isAddition(answer, event, word) ? ADDITIONS : null;
      if (rule != null) {
        trial.fault(
            answer,
            rule,
            "the model's " + what + " is in no standard event",
            "the standard events",
            event.toString());
        throw new Skip("the model's " + what + " is in no standard event");
      }
    }
    carriers.stream()
        .filter(event -> Answer.is(event, EventType.RAW))
        .findFirst()
        .ifPresent(
            event ->
                trial.fault(
                    answer,
                    RAW,
                    "the model's " + what + " is only in RAW",
                    "the standard events as well",
                    event.toString()));
    throw new Skip("the agent does not pass the model's " + what + " on");
  }

  /** Returns whether the word is in an event or a member that a client strips. */
  private static boolean isAddition(Answer answer, JsonObject event, String word) {
    return answer.findings().stream()
        .filter(
            finding -> finding.event() != null && finding.event() == answer.events().indexOf(event))
        .anyMatch(
            finding ->
                finding.rule().equals(Rule.EMIT_KNOWN_EVENT_TYPES)
                    || (finding.rule().equals(Rule.EMIT_KNOWN_MEMBERS)
                        && event
                            .find(Objects.requireNonNullElse(finding.pointer(), ""))
                            .filter(member -> member.toString().contains(word))
                            .isPresent()));
  }

  private static void slow(Trial trial) throws IOException {
    CountDownLatch arrived = new CountDownLatch(1);
    CountDownLatch wentOn = new CountDownLatch(1);
    AtomicBoolean inTime = new AtomicBoolean();
    // Enough words for an agent that sends them in batches.
    Reply reply = new Reply();
    for (int i = 0; i < 40; i++) {
      reply.text("word" + i + " ").pause(2);
    }
    reply.await(arrived, Duration.ofMillis(PATIENCE_MILLIS)).signal(wentOn).text("end.");
    Predicate<JsonObject> watch =
        event -> {
          if (isText(event) && arrived.getCount() > 0) {
            inTime.set(wentOn.getCount() > 0);
            arrived.countDown();
          }
          return true;
        };
    Answer answer = trial.readable(trial.send(trial.request(reply).readingWhile(watch)));
    if (!answer.text().contains("word0")) {
      throw new Skip("the agent does not pass the model's text on");
    }
    if (!inTime.get()) {
      boolean streamed = answer.prompts().stream().anyMatch(Prompt::isStreamed);
      trial.fault(
          answer,
          BUFFERED,
          "no text arrives until the model has finished",
          "text while the model writes",
          streamed
              ? "none in " + PATIENCE_MILLIS / 1000 + " s"
              : "a call to the model without \"stream\": true");
    }
  }

  private static void clientGone(Trial trial) throws IOException {
    CountDownLatch halfway = new CountDownLatch(1);
    Reply reply = new Reply();
    int ticks = PATIENCE_MILLIS / TICK_MILLIS;
    for (int i = 0; i < ticks; i++) {
      (i == ticks / 2 ? reply.signal(halfway) : reply).text("word" + i + " ").pause(TICK_MILLIS);
    }
    Request request = trial.request(reply).readingWhile(event -> !isText(event));
    Answer answer = trial.send(request);
    if (halfway.getCount() == 0 || answer.prompts().isEmpty()) {
      throw new Skip("no text arrives while the model writes, so there is no time to hang up");
    }
    if (Objects.requireNonNull(request.script()).heardOut().join()) {
      trial.fault(
          answer,
          OUTLIVES,
          "the model is read to its end after the client has gone",
          "a cancelled call",
          "a call that went on for " + PATIENCE_MILLIS / 1000 + " s");
    }
  }
}
