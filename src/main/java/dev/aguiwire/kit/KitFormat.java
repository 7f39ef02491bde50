package dev.aguiwire.kit;

import dev.aguiwire.conformance.internal.report.FindingJson;
import dev.aguiwire.conformance.internal.report.JsonReport;
import dev.aguiwire.conformance.internal.report.JunitReport;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.kit.ScenarioResult.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats of the kit's report. Each prints as its name on the command line. */
public enum KitFormat {
  TEXT,
  JSON,
  JUNIT;

  /**
   * Writes the report.
   *
   * @param subject what was tested: {@code endpoint} or {@code client}
   */
  public void write(String subject, List<ScenarioResult> results, boolean colour, Appendable out)
      throws IOException {
    switch (this) {
      case TEXT -> out.append(new KitText(colour).report(results));
      case JSON -> {
        JsonArray scenarios = JsonArray.of(results.stream().map(KitFormat::json).toList());
        JsonReport.writeAscii(JsonObject.EMPTY.with("scenarios", scenarios), out);
      }
      case JUNIT -> junit(subject, results, out);
    }
  }

  private static JsonObject json(ScenarioResult result) {
    JsonObject json =
        JsonObject.EMPTY
            .with("id", result.id())
            .with("description", result.description())
            .with("result", result.verdict().toString());
    json = optional(json, "reason", result.skipReason());
    return (result.known() ? json.with("known", true) : json)
        .with("findings", JsonArray.of(result.findings().stream().map(KitFormat::json).toList()));
  }

  private static JsonObject json(ScenarioFinding finding) {
    JsonObject json = FindingJson.of(finding.finding());
    json = optional(json, "expected", finding.expected());
    json = optional(json, "got", finding.got());
    json = optional(json, "reproduce", finding.reproduction().command());
    return optional(json, "saved", finding.saved());
  }

  private static JsonObject optional(JsonObject json, String name, @Nullable Object value) {
    return value == null ? json : json.with(name, value.toString());
  }

  private static void junit(String subject, List<ScenarioResult> results, Appendable out)
      throws IOException {
    long failures = results.stream().filter(ScenarioResult::isNewFailure).count();
    long skipped =
        results.stream().filter(r -> r.known() || r.verdict() == Verdict.SKIPPED).count();
    String counts = " tests=\"" + results.size() + "\" failures=\"" + failures + "\" errors=\"0\"";
    out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
        .append("<testsuites" + counts + ">\n")
        .append("  <testsuite name=\"AG-UI " + subject + "\"" + counts)
        .append(" skipped=\"" + skipped + "\">\n");
    for (ScenarioResult result : results) {
      out.append("    <testcase classname=\"ag-ui." + subject + "\" name=\"" + result.id() + "\"")
          .append(String.format(Locale.ROOT, " time=\"%.3f\">", result.time().toMillis() / 1e3))
          .append(testCase(result))
          .append("</testcase>\n");
    }
    out.append("  </testsuite>\n</testsuites>\n");
  }

  private static String testCase(ScenarioResult result) {
    String text = JunitReport.escape(KitText.plain(result));
    String rules = String.join(", ", result.failedRules());
    if (result.isNewFailure()) {
      return "<failure type=\"conformance\" message=\"" + rules + "\">" + text + "</failure>";
    }
    String reason = result.known() ? "known failure: " + rules : result.skipReason();
    return (reason == null
            ? ""
            : "<skipped message=\"" + JunitReport.escape(Text.safe(reason)) + "\"/>")
        + (text.isEmpty() ? "" : "<system-out>" + text + "</system-out>");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
