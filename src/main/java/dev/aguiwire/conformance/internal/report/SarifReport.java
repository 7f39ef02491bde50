package dev.aguiwire.conformance.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report for code scanning services and editors, in SARIF 2.1.0. */
final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private static final Pattern URL = Pattern.compile("(?i)https?://(?:[^/?#]*@)?([^?#]+)");

  private SarifReport() {}

  static void write(Iterable<Result> reports, Appendable out) throws IOException {
    List<Rule> rules = new ArrayList<>();
    List<JsonValue> results = new ArrayList<>();
    List<JsonValue> notifications = new ArrayList<>();
    boolean complete = true;
    for (Result report : reports) {
      complete &= report.isComplete();
      String uri = uri(report.source());
      Map<String, Integer> seen = new HashMap<>();
      for (Finding finding : report.findings()) {
        if (!rules.contains(finding.rule())) {
          rules.add(finding.rule());
        }
        // GitHub reads this one key, and takes results with one value for one alert.
        String hash = hash(located(report.source()) + "\n" + Fingerprint.of(finding));
        String unique = hash + ":" + seen.merge(hash, 1, Integer::sum);
        results.add(
            result(finding, rules.indexOf(finding.rule()), uri)
                .with(
                    "partialFingerprints",
                    JsonObject.EMPTY.with("primaryLocationLineHash", unique)));
      }
      if (report.omittedFindings() > 0) {
        String note = report.omittedFindings() + " more findings in " + report.source();
        notifications.add(JsonObject.EMPTY.with("message", message(note + " were not kept")));
      }
    }
    JsonObject driver =
        JsonObject.EMPTY
            .with("name", "agui")
            .with("rules", JsonArray.of(rules.stream().map(SarifReport::descriptor).toList()));
    JsonObject invocation =
        JsonObject.EMPTY
            .with("executionSuccessful", complete)
            .with("toolExecutionNotifications", JsonArray.of(notifications));
    JsonObject run =
        JsonObject.EMPTY
            .with("tool", JsonObject.EMPTY.with("driver", driver))
            .with("invocations", JsonArray.of(invocation))
            .with("results", JsonArray.of(results));
    JsonReport.writeAscii(
        JsonObject.EMPTY
            .with("$schema", SCHEMA)
            .with("version", "2.1.0")
            .with("runs", JsonArray.of(run)),
        out);
  }

  private static JsonObject descriptor(Rule rule) {
    return JsonObject.EMPTY
        .with("id", rule.id())
        .with("shortDescription", message(rule.summary()))
        .with("fullDescription", message(rule.summary()))
        .with("help", message(rule.mend()))
        .with("helpUri", rule.specification().toString())
        .with("defaultConfiguration", JsonObject.EMPTY.with("level", level(rule.severity())));
  }

  private static JsonObject result(Finding finding, int ruleIndex, String uri) {
    Long line = finding.line();
    // Code scanning drops a result that has no region.
    JsonObject place =
        JsonObject.EMPTY
            .with("artifactLocation", JsonObject.EMPTY.with("uri", uri))
            .with("region", JsonObject.EMPTY.with("startLine", line == null ? 1 : line));
    JsonObject properties = FindingJson.of(finding);
    for (String elsewhere : List.of("rule", "severity", "line", "message", "specification")) {
      properties = properties.without(elsewhere);
    }
    return JsonObject.EMPTY
        .with("ruleId", finding.rule().id())
        .with("ruleIndex", ruleIndex)
        .with("level", level(finding.severity()))
        .with("message", message(finding.message()))
        .with("locations", JsonArray.of(JsonObject.EMPTY.with("physicalLocation", place)))
        .with("properties", properties);
  }

  /** Even SARIF's plain text has markup: braces are placeholders and brackets make links. */
  private static JsonObject message(String text) {
    String plain = Text.safe(text).replace("{", "{{").replace("}", "}}");
    if (plain.contains("](")) {
      plain = plain.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
    }
    return JsonObject.EMPTY.with("text", plain);
  }

  private static String level(Severity severity) {
    return severity == Severity.INFO ? "note" : severity.id();
  }

  private static String hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
  }

  /**
   * The source as a path. GitHub refuses a whole report for one location whose scheme is not the
   * checkout's, so a URL keeps only its host and path, which also leaves any secret in it behind.
   */
  private static String located(String source) {
    Matcher url = URL.matcher(source);
    return url.lookingAt() ? url.group(1) : source;
  }

  private static String uri(String name) {
    // FILE#2 is an exchange within FILE.
    String source = new File(name).exists() ? name : located(name).replaceFirst("#\\d+$", "");
    File file = new File(source);
    return file.isAbsolute()
        ? "file://" + file.toURI().toASCIIString().substring("file:".length())
        : relative(source.replace(File.separatorChar, '/'));
  }

  private static String relative(String path) {
    String bare = path.startsWith("./") ? path.substring(2) : path;
    return URLEncoder.encode(bare, UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
