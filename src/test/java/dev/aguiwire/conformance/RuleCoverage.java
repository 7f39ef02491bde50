package dev.aguiwire.conformance;

import static java.util.stream.Collectors.toSet;

import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.client.ClientScenarios;
import dev.aguiwire.kit.endpoint.EndpointScenarios;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What checks each rule of the protocol, worked out from the fixtures and the real scenarios. */
final class RuleCoverage {
  private static final String CHECK = "`check`";
  private static final String ENDPOINT = "`test endpoint`";
  private static final String CLIENT = "`test client`";

  /** No file shows these. LiveEndpointTest has an endpoint break each under {@code check URL}. */
  private static final Set<Rule> LIVE =
      Set.of(
          Rule.SSE_RESPONSE_SHAPE,
          Rule.SSE_CLOSED_AFTER_LAST_RUN,
          Rule.HTTP_REFUSAL_IS_STATUS,
          Rule.PROTO_OTHERWISE_SSE,
          Rule.PROTO_CONTENT_TYPE_EXACT);

  /** The commands that check each rule of 1.0, by its id. */
  final SortedMap<String, List<String>> checked = new TreeMap<>();

  /** Why nothing checks a rule, by its id. */
  final Map<String, String> unchecked = new LinkedHashMap<>();

  RuleCoverage() throws IOException {
    Set<Rule> endpoint = rules(EndpointScenarios.all());
    Set<Rule> client = rules(ClientScenarios.all());
    for (Rule rule : Rule.all()) {
      if (rule.isAdvisory() || rule.equals(Rule.ENCRYPTED_TYPE_NEEDS_VALUE)) {
        continue;
      }
      Path fixture = Path.of("conformance-fixtures", "invalid", rule + ".expected.json");
      boolean shown = rule.failingExample() != null || Files.exists(fixture);
      note(rule, CHECK, shown || LIVE.contains(rule));
      note(rule, ENDPOINT, endpoint.contains(rule));
      note(rule, CLIENT, client.contains(rule));
    }
    String reason = "";
    for (String line : Files.readAllLines(Path.of("src/test/resources/unchecked-rules.txt"))) {
      if (line.matches("[A-Z].*")) {
        reason = line;
      } else if (line.matches("[a-z].*")) {
        for (String id : line.split(" ", -1)) {
          unchecked.put(id, reason);
        }
      }
    }
  }

  private void note(Rule rule, String command, boolean checks) {
    if (checks) {
      checked.computeIfAbsent(rule.id(), id -> new ArrayList<>()).add(command);
    }
  }

  private static Set<Rule> rules(List<? extends Scenario<?>> scenarios) {
    return scenarios.stream().flatMap(scenario -> scenario.rules().stream()).collect(toSet());
  }

  /** Returns the section of the rules page. */
  String section() {
    StringBuilder text =
        new StringBuilder(
            """

            ## Coverage

            The 1.0 specification comes to %d rules, of which %d are checked.

            | Command | Rules | Looks at |
            | --- | --- | --- |
            | [`agui check`](checking.md) | %d | a recording, a request or one live response |
            | [`agui test endpoint`](testing-endpoints.md) | %d | an endpoint, in scenarios about these rules; every response also goes through the checker |
            | [`agui test client`](testing-clients.md) | %d | a client, in scenarios about these rules; every request also goes through the checker |

            Under a rule that binds or permits a producer, `test client` checks that a client reacts as
            the specification says. A scenario tries a rule on chosen cases, so a pass is no proof.

            | Rule | Checked by |
            | --- | --- |
            """
                .formatted(
                    checked.size() + unchecked.size(),
                    checked.size(),
                    count(CHECK),
                    count(ENDPOINT),
                    count(CLIENT)));
    checked.forEach(
        (id, commands) ->
            text.append("| [%s](#%s) | %s |\n".formatted(id, id, String.join(", ", commands))));
    text.append("\n### Not checked\n\n| Rule | Why neither the checker nor the kit does |\n");
    text.append("| --- | --- |\n");
    unchecked.forEach((id, reason) -> text.append("| `%s` | %s |\n".formatted(id, reason)));
    return text.toString();
  }

  private long count(String command) {
    return checked.values().stream().filter(commands -> commands.contains(command)).count();
  }
}
