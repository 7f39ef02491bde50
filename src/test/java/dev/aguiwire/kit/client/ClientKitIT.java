package dev.aguiwire.kit.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.cli.Agui;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code agui test client} against real clients, broken ones and broken harnesses. */
class ClientKitIT {
  private static final Path HARNESSES = Path.of("conformance-fixtures", "harnesses");
  private static final List<String> FAULTY = Programs.node("faulty-client.mjs").command();
  private static final List<Scenario<ClientUnderTest>> ALL = ClientScenarios.all();

  @TempDir Path folder;

  @Test
  void ourClientPassesEveryScenarioWithNoWarning() {
    String source = HARNESSES.resolve("Harness.java").toString();
    String classes = System.getProperty("java.class.path");

    Agui run = test(Programs.java("-cp", classes, source).command(), "--timeout", "60");

    assertThat(notPlainPasses(run)).isEmpty();
    assertThat(run.status()).isZero();
  }

  @Test
  void theOfficialClientFailsOnlyOnListedDepartures() throws IOException {
    Path modules = folder.resolve("node_modules");
    Files.createSymbolicLink(modules, Programs.NODE.resolve("node_modules").toAbsolutePath());
    Path harness = Files.copy(HARNESSES.resolve("harness.mjs"), folder.resolve("harness.mjs"));

    Agui run = test(List.of("node", harness.toString()), "--timeout", "60");
    Files.delete(modules);

    Map<String, String> results = notPlainPasses(run);
    results.entrySet().removeIf(r -> r.getValue().equals("skipped") && needsProtobuf(r.getKey()));
    assertThat(results)
        .isEqualTo(
            Map.of(
                "truncated-run-not-success", "failed truncated-run-not-success",
                "empty-stream", "failed truncated-run-not-success",
                "unknown-enum-value-stripped", "failed unknown-enum-value-stripped",
                "tool-reopen-appends", "failed tool-reopen-appends",
                "encrypted-target-known", "passed encrypted-target-known",
                "activity-delta-needs-snapshot", "passed activity-delta-needs-snapshot"));
    String departures = Files.readString(Path.of("docs/departures.md"));
    String listed =
        departures.substring(0, departures.indexOf("## Where the specification leaves"));
    results.values().forEach(result -> assertThat(listed).contains(result.split(" ", 2)[1]));
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void theFaultyClientPassesEveryScenarioWhenGivenNoFault() {
    assertThat(notPlainPasses(test(FAULTY, "--timeout", "60"))).isEmpty();
  }

  @Test
  void everyScenarioCatchesAClientThatBreaksItsRule() {
    JsonObject.Builder faults = JsonObject.builder();
    Map<String, String> expected = new LinkedHashMap<>();
    for (Scenario<ClientUnderTest> scenario : ALL) {
      Rule rule = scenario.rules().get(0);
      faults.put(scenario.id(), rule.id().startsWith("truncated-") ? rule.id() : scenario.id());
      expected.put(
          scenario.id(), (rule.severity().id().equals("error") ? "failed " : "passed ") + rule);
    }
    List<String> command = new ArrayList<>(FAULTY);
    command.add(faults.build().toString());

    assertThat(notPlainPasses(test(command, "--timeout", "60"))).isEqualTo(expected);
  }

  @Test
  void theManualsPythonHarnessPassesWhatItsPageSays() throws IOException {
    String page = Files.readString(Path.of("docs/testing-clients.md"));
    Matcher example =
        Pattern.compile("(?s)```python\n(.*?)```.*?--only '(\\S+)' -- python3 harness.py")
            .matcher(page);
    assertThat(example.find()).isTrue();
    Path harness = Files.writeString(folder.resolve("harness.py"), example.group(1));
    String python = System.getenv().getOrDefault("AGUI_PYTHON", "python3");

    Agui run = test(List.of(python, harness.toString()), "--only", example.group(2));

    assertThat(notPlainPasses(run)).isEmpty();
    assertThat(run.status()).isZero();
  }

  @Test
  void aCrashAHangOrABadAnswerFailsOneScenarioAndTheHarnessStartsAgain() throws IOException {
    List<String> harness =
        harness(
            """
            if (url.includes("/base-support")) { console.error("out of cheese"); process.exit(3); }
            if (url.includes("/http-request-shape")) { await post(); await new Promise(() => setInterval(() => {}, 1000)); }
            if (url.includes("/whole-history")) { console.log('{"ok": "yes"}'); continue; }
            await post();
            console.log("a log line");
            console.log(JSON.stringify({ ok: true }));
            """);
    String only = "base-support-required,http-request-shape,whole-history,steps-may-overlap";

    Agui run = test(harness, "--only", only, "--timeout", "5");

    assertThat(notPlainPasses(run))
        .containsOnlyKeys("base-support-required", "http-request-shape", "whole-history")
        .allSatisfy((id, result) -> assertThat(result).isEqualTo("failed harness-answers"));
    assertThat(run.out())
        .contains("exited with status 3", "out of cheese", "gave no answer in", "at /ok");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aScenarioThatNeedsAMissingKeyIsSkippedAndNeverPasses() throws IOException {
    List<String> harness = harness("await post(); console.log('{\"ok\": true}');");
    String only = "pending-ids-derived,patch-failure-warns,ids-opaque,state-is-any-json";

    Agui run = test(harness, "--only", only);

    assertThat(notPlainPasses(run).values()).hasSize(4).containsOnly("skipped");
    assertThat(run.out()).contains("outcome", "warnings", "messages", "state");
  }

  @Test
  void aHarnessThatMakesUpItsAnswerFailsAndTheExchangeIsSaved() throws IOException {
    List<String> harness = harness("console.log('{\"ok\": true}');");
    Path saved = folder.resolve("saved");

    Agui run = test(harness, "--only", "steps-may-overlap", "--save", saved.toString());

    assertThat(run.out()).contains("the client sent no request");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Agui.run("check", saved.resolve("steps-may-overlap.sse")).status()).isZero();
  }

  @Test
  void theKitCannotRunWithoutAHarnessThatStartsAndAnswers() throws IOException {
    Agui missing = test(List.of(folder.resolve("absent").toString()));
    Agui silent = test(harness(""), "--timeout", "0.05");

    assertThat(missing.err()).contains("absent");
    assertThat(silent.err()).contains("has never answered");
    assertThat(List.of(missing, silent, test(List.of()), test(FAULTY, "--timeout", "0")))
        .allMatch(run -> run.status() == 2);
  }

  private List<String> harness(String turn) throws IOException {
    String script =
        """
        import { createInterface } from "node:readline";
        for await (const line of createInterface({ input: process.stdin })) {
          const { url, input } = JSON.parse(line);
          const headers = { "Content-Type": "application/json", Accept: "text/event-stream" };
          const post = async () => (await fetch(url, { method: "POST", headers, body: JSON.stringify(input) })).text();
        """;
    return List.of("node", Files.writeString(folder.resolve("h.mjs"), script + turn + "}") + "");
  }

  private static boolean needsProtobuf(String scenario) {
    return scenario.startsWith("proto-") || scenario.equals("same-verdict-every-transport");
  }

  private Agui test(List<String> harness, String... flags) {
    List<String> arguments = new ArrayList<>(List.of("test", "client", "--format", "json"));
    arguments.addAll(List.of(flags));
    if (!arguments.contains("--save")) {
      arguments.addAll(List.of("--save", folder.resolve("exchanges").toString()));
    }
    arguments.add("--");
    arguments.addAll(harness);
    return Agui.run(arguments.toArray());
  }

  /** Returns the result and the rules of each scenario, but for those that passed in silence. */
  private static Map<String, String> notPlainPasses(Agui run) {
    assertThat(run.status()).as("%s", run).isBetween(0, 1);
    Map<String, String> results = new LinkedHashMap<>();
    for (JsonValue scenario : list(run.json(), "/scenarios")) {
      StringBuilder result = new StringBuilder(text(scenario, "/result"));
      list(scenario, "/findings").stream()
          .map(finding -> " " + text(finding, "/rule"))
          .distinct()
          .forEach(result::append);
      results.put(text(scenario, "/id"), result.toString());
    }
    assertThat(results).isNotEmpty();
    results.values().removeIf("passed"::equals);
    return results;
  }

  private static List<JsonValue> list(JsonValue json, String pointer) {
    return ((JsonArray) json.find(pointer).orElseThrow()).elements();
  }

  private static String text(JsonValue json, String pointer) {
    return ((JsonString) json.find(pointer).orElseThrow()).value();
  }
}
