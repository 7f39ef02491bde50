package dev.aguiwire.kit.endpoint;

import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.flow.Threads;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Stream;

/** Histories, several turns, and threads that overlap or lose their client. */
final class ThreadScenarios {
  static final Rule WHOLE_HISTORY = Rule.of("input-messages-are-whole-history");

  private static final Rule SNAPSHOT = Rule.of("messages-snapshot-is-complete");
  private static final Rule NO_RESUMPTION = Rule.of("sse-no-resumption");

  /** A thread may stay busy until the run that lost its client has ended. */
  private static final List<Integer> RETRY_MILLIS = List.of(0, 1000, 2000, 4000);

  private ThreadScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "every-role",
        "a history with every role, a call and its result",
        1,
        ThreadScenarios::everyRole,
        WHOLE_HISTORY);
    list.add(
        "second-turn",
        "two turns on one thread",
        2,
        trial -> turns(trial, 2),
        Rule.MESSAGE_ID_UNIQUE,
        WHOLE_HISTORY);
    list.add(
        "third-turn",
        "three turns on one thread",
        3,
        trial -> turns(trial, 3),
        Rule.MESSAGE_ID_UNIQUE,
        WHOLE_HISTORY);
    list.add(
        "messages-snapshot",
        "the snapshot of a conversation that has a history",
        1,
        ThreadScenarios::snapshot,
        SNAPSHOT);
    list.add(
        "two-threads",
        "runs on two threads at once",
        2,
        ThreadScenarios::twoThreads,
        Rule.RUN_THREAD_MATCHES_INPUT,
        WHOLE_HISTORY);
    list.add(
        "dropped-connection",
        "a new run after a dropped connection",
        1 + RETRY_MILLIS.size(),
        ThreadScenarios::dropped,
        NO_RESUMPTION);
  }

  private static void everyRole(Trial trial) throws IOException {
    String call = Request.word("call");
    List<JsonObject> history =
        List.of(
            Request.message("system", "Be brief."),
            Request.message("developer", "Use plain words."),
            Request.message("user", "What is the weather in Oslo?"),
            Request.message("reasoning", "A tool can tell."),
            Request.call(call, ToolScenarios.TOOL, "{\"city\":\"Oslo\"}"),
            Request.result(call, "4 degrees"),
            Request.message("assistant", "It is 4 degrees."));
    trial.requireFinished(
        trial.send(ToolScenarios.withTools(trial.request()).withHistory(history)),
        Finding.of(WHOLE_HISTORY, "a history with every role is not served")
            .withMend(
                "Take a message of any role, and leave out those that your model cannot use."));
  }

  private static void turns(Trial trial, int count) throws IOException {
    Answer answer = trial.send(trial.request());
    for (int turn = 2; turn <= count; turn++) {
      answer = trial.serve(trial.after(answer, trial.request()), WHOLE_HISTORY, "turn " + turn);
      newMessageIds(trial, answer);
    }
  }

  /** Reopening a message is legal, so a recording cannot tell that a new answer was meant. */
  private static void newMessageIds(Trial trial, Answer answer) {
    if (!answer.text().isEmpty()
        || answer.findings().stream().anyMatch(f -> f.rule().equals(Rule.MESSAGE_ID_UNIQUE))) {
      return;
    }
    List<String> earlier =
        answer.request().messages().stream().map(m -> Json.text(m, "/id")).toList();
    answer.events().stream()
        .filter(TextScenarios::isText)
        .map(event -> Json.text(event, "/messageId"))
        .filter(earlier::contains)
        .findFirst()
        .ifPresent(
            id ->
                trial.fault(
                    answer,
                    Rule.MESSAGE_ID_UNIQUE,
                    "the answer to a new message has the id of an earlier one, and is added to that",
                    "a new messageId",
                    Text.quote(id)));
  }

  private static void snapshot(Trial trial) throws IOException {
    List<String> words =
        List.of(Request.word("question"), Request.word("answer"), Request.word("latest"));
    String reply = Request.word("reply");
    Request request =
        trial
            .request(Trial.QUESTION + " " + words.get(2), prompt -> Reply.of(reply))
            .withHistory(
                List.of(
                    Request.message("user", words.get(0)),
                    Request.message("assistant", words.get(1))));
    Answer answer = trial.readable(trial.send(request));
    List<String> expected = words;
    String last = null;
    List<String> dueByThen = words;
    for (JsonObject event : answer.events()) {
      if (TextScenarios.isText(event) && Json.text(event, "/delta").equals(reply)) {
        expected = Stream.concat(words.stream(), Stream.of(reply)).toList();
      } else if (Answer.is(event, EventType.MESSAGES_SNAPSHOT)) {
        last = JsonArray.of(Json.list(event, "/messages")).toString();
        dueByThen = expected;
      }
    }
    if (last == null) {
      throw new Skip("the endpoint sends no MESSAGES_SNAPSHOT");
    }
    if (!hasInOrder(last, dueByThen)) {
      trial.fault(
          answer, SNAPSHOT, "the snapshot lacks or reorders messages", inOrder(dueByThen), last);
    }
  }

  static boolean hasInOrder(String text, List<String> words) {
    int at = 0;
    for (String word : words) {
      at = at < 0 ? at : text.indexOf(word, at);
    }
    return at >= 0;
  }

  static String inOrder(List<String> words) {
    return "messages with " + String.join(", then ", words);
  }

  private static void twoThreads(Trial trial) throws IOException {
    CountDownLatch bothAsked = new CountDownLatch(2);
    List<String> words = List.of(Request.word("first"), Request.word("second"));
    Function<String, Request> turn =
        word ->
            trial.request(
                "This is a test. Repeat this word: " + word,
                prompt ->
                    Reply.of("Here: ")
                        .signal(bothAsked)
                        .await(bothAsked, Duration.ofSeconds(2))
                        .text(word));
    FutureTask<Answer> other = new FutureTask<>(() -> trial.send(turn.apply(words.get(1))));
    Threads.pooled("agui-kit").newThread(other).start();
    List<Answer> answers;
    try {
      answers = List.of(trial.send(turn.apply(words.get(0))), other.get());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw interrupted();
    } finally {
      other.cancel(true);
    }
    for (int i = 0; i < 2; i++) {
      Answer answer = answers.get(i);
      String foreign = words.get(1 - i);
      if (answer.status() == 409 || answer.status() == 503) {
        throw new Skip("the endpoint takes one run at a time: status " + answer.status());
      }
      trial.requireFinished(
          answer,
          Finding.of(
                  Rule.of("base-support-required"), "a run beside another thread's is not served")
              .withMend("Keep what belongs to a run out of objects that runs share."));
      if (answer.mentions(foreign)
          || answer.text().contains(foreign)
          || answer.prompts().stream().anyMatch(prompt -> prompt.messages().contains(foreign))) {
        trial.fault(
            answer,
            WHOLE_HISTORY,
            "a run has text from another thread",
            "only its own thread's messages",
            Text.quote(foreign));
      }
    }
  }

  private static void dropped(Trial trial) throws IOException {
    Request first = trial.request(Reply.of("One, ").pause(500).text("two."));
    if (trial.send(first.readingWhile(event -> false)).events().isEmpty()) {
      throw new Skip("the run that was to be dropped did not start");
    }
    Answer answer = retry(trial, first);
    trial.note(answer);
    String oldRun = Json.text(first.json(), "/runId");
    if (answer.finished() && Json.text(answer.lastRunEvent(), "/runId").equals(oldRun)) {
      trial.fault(
          answer,
          NO_RESUMPTION,
          "the dropped run is continued in place of the new one",
          "run " + Json.text(answer.request().json(), "/runId"),
          "run " + oldRun);
    } else if (!answer.finished()) {
      // Only with the scripted model is the dropped run known to be over.
      boolean over = first.script() != null && first.script().heardOut().isDone();
      trial.requireFinished(
          answer,
          Finding.of(NO_RESUMPTION, "a new run on a thread that lost its client is not served")
              .withSeverity(over ? Severity.ERROR : Severity.WARNING)
              .withMend("Free the thread when its run ends, also if the client has gone."));
      throw new Skip("the thread was still busy");
    }
  }

  private static Answer retry(Trial trial, Request first) throws IOException {
    Answer answer = null;
    for (int pause : RETRY_MILLIS) {
      if (answer == null || !(answer.finished() || answer.timedOut())) {
        try {
          Thread.sleep(pause);
        } catch (InterruptedException e) {
          throw interrupted();
        }
        answer = trial.sendUnchecked(first.with("runId", Request.newId()));
      }
    }
    return Objects.requireNonNull(answer);
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted");
  }
}
