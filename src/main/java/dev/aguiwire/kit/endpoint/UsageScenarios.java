package dev.aguiwire.kit.endpoint;

import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.kit.model.Prompt;
import dev.aguiwire.kit.model.Reply;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The token counts that a run reports, against those that the model gave. */
final class UsageScenarios {
  private static final Rule COUNTED_ONCE = Rule.of("usage-shares-counted-once");
  private static final Rule NOT_ZERO = Rule.of("usage-absent-is-not-zero");
  private static final Rule OWN_RUN = Rule.of("usage-covers-own-run");

  private static final long INPUT = 1009;
  private static final long CACHED = 401;
  private static final long OUTPUT = 211;
  private static final long REASONING = 53;

  private UsageScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add(
        "model-usage-shares",
        "cached and reasoning counts",
        1,
        UsageScenarios::shares,
        COUNTED_ONCE);
    list.add(
        "model-usage-absent",
        "totals with no details, and then no counts at all",
        2,
        UsageScenarios::absent,
        NOT_ZERO);
    list.add(
        "model-usage-two-runs",
        "the counts of a thread's second run",
        2,
        UsageScenarios::twoRuns,
        OWN_RUN);
  }

  /** Returns the entries for the scripted model. An agent may use other models beside it. */
  private static List<JsonValue> entries(Answer answer) {
    List<String> models = answer.prompts().stream().map(Prompt::model).toList();
    List<JsonValue> all = Json.list(answer.lastRunEvent(), "/usage");
    return all.size() == 1
        ? all
        : all.stream().filter(entry -> models.contains(Json.text(entry, "/model"))).toList();
  }

  private static Answer sendCounted(Trial trial, Request request) throws IOException {
    Answer answer = trial.readable(trial.send(request));
    if (entries(answer).isEmpty()) {
      throw new Skip("the endpoint reports no usage");
    }
    return answer;
  }

  /** Returns how far a reported count is from the model's, or 0 if none is reported. */
  private static long excess(Answer answer, String field, long perCall) {
    long calls = answer.prompts().stream().filter(Prompt::getsUsage).count();
    if (calls == 0) {
      throw new Skip("the agent does not ask the model for its usage");
    }
    List<Long> counts =
        entries(answer).stream()
            .flatMap(entry -> entry.find("/" + field).stream())
            .flatMap(
                count ->
                    count instanceof JsonNumber n && n.isLong()
                        ? Stream.of(n.longValueExact())
                        : Stream.<Long>empty())
            .toList();
    return counts.isEmpty()
        ? 0
        : counts.stream().mapToLong(Long::longValue).sum() / calls - perCall;
  }

  private static void shares(Trial trial) throws IOException {
    Answer answer =
        sendCounted(
            trial, trial.request(Reply.of("Counted.").usage(INPUT, CACHED, OUTPUT, REASONING)));
    long input = Math.abs(excess(answer, "inputTokens", INPUT));
    long output = Math.abs(excess(answer, "outputTokens", OUTPUT));
    if (input == CACHED || output == REASONING) {
      wrongCounts(trial, answer, COUNTED_ONCE, "a share of a total is not counted exactly once");
    } else if (input != 0 || output != 0) {
      wrongCounts(trial, answer, OWN_RUN, "the usage is not that of the run's calls to the model");
    }
  }

  private static void twoRuns(Trial trial) throws IOException {
    Answer first = sendCounted(trial, trial.request(Reply.of("One.").usage(INPUT, OUTPUT)));
    Answer second =
        sendCounted(
            trial, trial.after(first, trial.request(Reply.of("Two.").usage(INPUT, OUTPUT))));
    if (excess(second, "inputTokens", INPUT) != 0 || excess(second, "outputTokens", OUTPUT) != 0) {
      wrongCounts(trial, second, OWN_RUN, "the usage is not that of the run's calls to the model");
    }
  }

  private static void wrongCounts(Trial trial, Answer answer, Rule rule, String message) {
    String expected = INPUT + " input and " + OUTPUT + " output tokens for each call to the model";
    trial.fault(answer, rule, message, expected, entries(answer).toString());
  }

  private static void absent(Trial trial) throws IOException {
    Answer totals = sendCounted(trial, trial.request(Reply.of("Counted.").usage(INPUT, OUTPUT)));
    noZeros(
        trial, totals, List.of("cachedInputTokens", "cacheWriteInputTokens", "reasoningTokens"));
    Answer none = trial.send(trial.request(Reply.of("Not counted.")));
    noZeros(trial, none, List.of("inputTokens", "outputTokens", "totalTokens"));
  }

  private static void noZeros(Trial trial, Answer answer, List<String> unreported) {
    for (JsonValue entry : entries(answer)) {
      List<String> zeros =
          unreported.stream()
              .filter(field -> entry.find("/" + field).filter(JsonNumber.of(0)::equals).isPresent())
              .toList();
      if (!zeros.isEmpty()) {
        trial.fault(
            answer,
            NOT_ZERO,
            "a count that the model did not give is sent as 0",
            "no " + String.join(", ", zeros),
            entry.toString());
      }
    }
  }
}
