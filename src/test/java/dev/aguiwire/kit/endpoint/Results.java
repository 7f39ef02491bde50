package dev.aguiwire.kit.endpoint;

import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.kit.KitFormat;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Runs scenarios for the tests, and sums their results up. */
final class Results {
  private Results() {}

  static List<ScenarioResult> of(Endpoint endpoint, String... only) throws IOException {
    List<ScenarioResult> results = new ArrayList<>();
    for (Scenario<Endpoint> scenario :
        Scenario.choose(EndpointScenarios.all(), List.of(only), List.of())) {
      results.add(scenario.run(endpoint));
    }
    return results;
  }

  static Endpoint endpoint(URI url, ScriptedModel model) {
    return new Endpoint(
        url, Connector.standard(), Duration.ofSeconds(60), model, FaultyEndpoint.APPROVAL_TOOL);
  }

  /** Returns "scenario rule" for each finding of this severity. */
  static Set<String> findings(List<ScenarioResult> results, Severity severity) {
    return results.stream()
        .flatMap(
            result ->
                result.findings().stream()
                    .filter(each -> each.finding().severity() == severity)
                    .map(each -> result.id() + " " + each.finding().rule()))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static List<String> skipped(List<ScenarioResult> results) {
    return results.stream()
        .filter(result -> result.verdict() == ScenarioResult.Verdict.SKIPPED)
        .map(ScenarioResult::id)
        .toList();
  }

  static String report(List<ScenarioResult> results) throws IOException {
    StringBuilder text = new StringBuilder();
    KitFormat.TEXT.write("endpoint", results, false, text);
    return text.toString();
  }
}
