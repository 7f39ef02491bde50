package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The report for scripts. A field that does not apply is left out. */
public final class JsonReport {
  private JsonReport() {}

  static void write(Iterable<Result> reports, Appendable out) throws IOException {
    List<JsonValue> recordings = new ArrayList<>();
    for (Result report : reports) {
      recordings.add(recording(report));
    }
    writeAscii(JsonObject.EMPTY.with("recordings", JsonArray.of(recordings)), out);
  }

  /** JSON lets C1 controls and direction marks stand in strings, but a terminal obeys them. */
  public static void writeAscii(JsonValue document, Appendable out) throws IOException {
    String json = PrettyJson.text(document);
    int written = 0;
    for (int i = 0; i < json.length(); i++) {
      if (json.charAt(i) > '~') {
        out.append(json, written, i).append("\\u" + HexFormat.of().toHexDigits(json.charAt(i)));
        written = i + 1;
      }
    }
    out.append(json, written, json.length()).append('\n');
  }

  private static JsonObject recording(Result report) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("source", report.source())
            .put("conforms", report.conforms())
            .put("events", report.events())
            .put("errors", report.count(Severity.ERROR))
            .put("warnings", report.count(Severity.WARNING));
    if (!report.isComplete()) {
      json.put("incomplete", true);
    }
    if (report.omittedFindings() > 0) {
      json.put("omittedFindings", report.omittedFindings());
    }
    if (!report.notes().isEmpty()) {
      json.put("notes", JsonArray.of(report.notes().stream().map(JsonString::of).toList()));
    }
    List<JsonObject> findings = report.findings().stream().map(FindingJson::of).toList();
    return json.put("findings", JsonArray.of(findings)).build();
  }
}
