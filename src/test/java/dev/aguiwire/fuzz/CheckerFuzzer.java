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
    // One checker and one report for each input, so that more inputs are tried.
    Checker checker = input.length % 2 == 0 ? Checker.producer() : Checker.consumer();
    Report report = checker.check(Recording.ofBytes("fuzz", input));
    for (Finding finding : report.findings()) {
      harmless(finding.message());
      harmless(finding.mend());
    }
    switch (input.length % 3) {
      case 0 -> harmless(write(ReportWriter.text(), report).replace("\n", ""));
      case 1 -> harmless(write(ReportWriter.junit(), report).replace("\n", ""));
      default -> holds(JsonValue.parse(write(ReportWriter.json(), report)).depth() > 1, "JSON");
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
