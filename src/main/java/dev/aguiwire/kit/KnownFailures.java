package dev.aguiwire.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.internal.AtomicFile;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.json.internal.TextEncoding;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The kit's baseline: for each scenario that is known to fail, the rules that it fails on. */
public final class KnownFailures {
  public static final KnownFailures NONE = new KnownFailures(Map.of());

  private static final int VERSION = 1;

  private final Map<String, Set<String>> failures;

  private KnownFailures(Map<String, Set<String>> failures) {
    this.failures = failures;
  }

  /**
   * Reads a baseline.
   *
   * @param scenarios every scenario that it may name
   * @throws AgUiException if the file is no baseline of these scenarios
   */
  public static KnownFailures read(Path file, List<? extends Scenario<?>> scenarios)
      throws IOException {
    String text = TextEncoding.decode(Files.readAllBytes(file));
    try {
      Map<String, Set<String>> failures = parse(AgUiJson.tolerant().decode(text, JsonValue.class));
      for (String id : failures.keySet()) {
        if (scenarios.stream().noneMatch(scenario -> scenario.id().equals(id))) {
          throw new AgUiException("this command has no scenario " + Text.quote(id));
        }
      }
      return new KnownFailures(failures);
    } catch (AgUiException e) {
      // Without the cause, which would read as a fault of what is tested.
      throw new AgUiException(file + ": cannot be read as a baseline: " + e.getMessage());
    }
  }

  private static Map<String, Set<String>> parse(JsonValue json) {
    if (!(json instanceof JsonObject file && file.get("version") instanceof JsonNumber version)) {
      throw new AgUiException("expected an object with a number at /version");
    }
    if (!version.equals(JsonNumber.of(VERSION))) {
      throw new AgUiException("it has version " + version + ", and this release reads " + VERSION);
    }
    if (!(file.get("scenarios") instanceof JsonObject scenarios)) {
      throw new AgUiException("expected an object at /scenarios");
    }
    Map<String, Set<String>> failures = new TreeMap<>();
    scenarios.forEach((id, rules) -> failures.put(id, ruleIds(id, rules)));
    return failures;
  }

  private static Set<String> ruleIds(String scenario, JsonValue rules) {
    if (!(rules instanceof JsonArray list)
        || !list.elements().stream().allMatch(JsonString.class::isInstance)) {
      throw new AgUiException("expected a list of rule ids for " + Text.quote(scenario));
    }
    Set<String> ids = new TreeSet<>();
    list.elements().forEach(id -> ids.add(((JsonString) id).value()));
    return ids;
  }

  /** Marks a failure that is listed, and fails a scenario that keeps a rule listed against it. */
  public ScenarioResult judge(ScenarioResult result) {
    Set<String> listed = failures.getOrDefault(result.id(), Set.of());
    Set<String> failed = result.failedRules();
    List<ScenarioFinding> findings = new ArrayList<>(result.findings());
    // A scenario that stopped early has not shown that it keeps anything.
    Set<String> kept = new TreeSet<>(result.skipReason() == null ? listed : Set.of());
    kept.removeAll(failed);
    for (String rule : kept) {
      Finding stale =
          Finding.of(Rule.of("baseline-is-current"), "the baseline lists a failure that is gone");
      findings.add(
          new ScenarioFinding(stale, "a failure on " + rule, "none", Reproduction.NONE, null));
    }
    return result.with(findings, kept.isEmpty() && !failed.isEmpty() && listed.containsAll(failed));
  }

  /** Returns a copy with these results. It keeps what it had for scenarios that did not finish. */
  public KnownFailures with(List<ScenarioResult> results) {
    Map<String, Set<String>> updated = new TreeMap<>(failures);
    for (ScenarioResult result : results) {
      Set<String> rules = result.failedRules();
      if (result.skipReason() != null) {
        rules.addAll(failures.getOrDefault(result.id(), Set.of()));
      }
      updated.put(result.id(), rules);
    }
    updated.values().removeIf(Set::isEmpty);
    return new KnownFailures(updated);
  }

  /** Writes the baseline, sorted so that it changes little between versions. */
  public void write(Path file) throws IOException {
    JsonObject.Builder scenarios = JsonObject.builder();
    failures.forEach(
        (id, rules) ->
            scenarios.put(id, JsonArray.of(rules.stream().map(JsonString::of).toList())));
    JsonObject json =
        JsonObject.EMPTY.with("version", VERSION).with("scenarios", scenarios.build());
    AtomicFile.write(file, out -> out.write((PrettyJson.text(json) + "\n").getBytes(UTF_8)));
  }
}
