package dev.aguiwire.kit.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two producers from npm on the scripted model. The manual's table is what they must give. */
@Timeout(value = 4, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OtherProducersIT {
  private static final Path PAGE = Path.of("docs", "testing-endpoints.md");

  @Test
  void copilotKit() throws IOException {
    check("copilotkit", "built-in-agent.mjs", 3, "@copilotkit/runtime");
  }

  @Test
  void mastra() throws IOException {
    check("mastra", "agent.mjs", 4, "@ag-ui/mastra", "@mastra/core");
  }

  private static void check(String folder, String script, int column, String... packages)
      throws IOException {
    Path home = Programs.NODE.resolve(folder);
    assertThat(home.resolve("node_modules")).as("run npm ci in %s first", home).exists();
    for (String name : packages) {
      JsonValue manifest =
          JsonValue.parse(Files.readString(home.resolve("node_modules/" + name + "/package.json")));
      assertThat(PAGE).content(UTF_8).contains("`" + name + "` " + Json.text(manifest, "/version"));
    }

    List<ScenarioResult> results = run(folder + "/" + script);

    String report = Results.report(results);
    assertThat(Results.findings(results, Severity.ERROR))
        .as(report)
        .isEqualTo(listed(column, "error"));
    assertThat(Results.findings(results, Severity.WARNING))
        .as(report)
        .isEqualTo(listed(column, "warning"));
    String totals = report.strip().replaceFirst("(?s).*\n", "").replaceFirst(";.*", "");
    assertThat(PAGE).content(UTF_8).contains(totals);
  }

  private static List<ScenarioResult> run(String script) throws IOException {
    try (ScriptedModel model = ScriptedModel.start(0)) {
      ProcessBuilder node = Programs.node(script).redirectError(ProcessBuilder.Redirect.DISCARD);
      node.environment()
          .putAll(
              Map.of(
                  "OPENAI_BASE_URL", model.uri().toString(),
                  "OPENAI_API_KEY", ChatClient.KEY,
                  "COPILOTKIT_TELEMETRY_DISABLED", "true",
                  "MASTRA_TELEMETRY_DISABLED", "1",
                  "MASTRA_OFFLINE", "true",
                  "DO_NOT_TRACK", "1"));
      Process producer = node.start();
      try {
        BufferedReader out =
            new BufferedReader(new InputStreamReader(producer.getInputStream(), UTF_8));
        String url =
            out.lines()
                .filter(line -> line.startsWith("http://127.0.0.1:"))
                .findFirst()
                .orElseThrow();
        return Results.of(
            new Endpoint(
                URI.create(url), Connector.standard(), Duration.ofSeconds(60), model, null));
      } finally {
        producer.destroyForcibly();
      }
    }
  }

  /** Returns "scenario rule" for each row of the manual's table with this severity in a column. */
  private static Set<String> listed(int column, String severity) throws IOException {
    Set<String> findings = new TreeSet<>();
    for (String row : Files.readString(PAGE).split("## Results", 2)[1].lines().toList()) {
      String[] cells = row.replace("`", "").split("\\|", -1);
      if (cells.length == 7 && cells[column].strip().equals(severity)) {
        Stream.of(cells[1].split(",", -1))
            .forEach(id -> findings.add(id.strip() + " " + cells[2].strip()));
      }
    }
    return findings;
  }
}
