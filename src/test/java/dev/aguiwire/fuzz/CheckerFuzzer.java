package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.harmless;
import static dev.aguiwire.fuzz.Claims.holds;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.conformance.ReportWriter;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The checker throws on no content, and nothing from a recording takes effect in a report. */
public final class CheckerFuzzer {
  private CheckerFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Recording recording = Recording.ofBytes("fuzz", input);
    for (Checker checker : List.of(Checker.producer(), Checker.consumer())) {
      Report report = checker.check(recording);
      for (Finding finding : report.findings()) {
        harmless(finding.message());
        harmless(finding.mend());
      }
      harmless(write(ReportWriter.text(), report).replace("\n", ""));
      harmless(write(ReportWriter.junit(), report).replace("\n", ""));
      holds(JsonValue.parse(write(ReportWriter.json(), report)).depth() > 1, "the JSON report");
    }
  }

  private static String write(ReportWriter writer, Report report) {
    StringBuilder text = new StringBuilder();
    try {
      writer.write(List.of(report), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
