package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.internal.Text;
import java.io.IOException;

/** The report for a CI server's test tab: one test case for each recording. */
public final class JunitReport {
  private JunitReport() {}

  static void write(Iterable<Result> reports, Appendable out) throws IOException {
    StringBuilder cases = new StringBuilder();
    int tests = 0;
    int failures = 0;
    int errors = 0;
    for (Result report : reports) {
      tests++;
      errors += report.isComplete() ? 0 : 1;
      failures += report.isComplete() && !report.passes() ? 1 : 0;
      String source = escape(Text.safe(report.source()));
      cases.append("    <testcase classname=\"ag-ui.conformance\" name=\"" + source + "\"");
      cases.append(
          report.folds().isEmpty() && report.notes().isEmpty()
              ? "/>\n"
              : ">\n      " + body(report) + "\n    </testcase>\n");
    }
    String counts =
        " tests=\"" + tests + "\" failures=\"" + failures + "\" errors=\"" + errors + "\"";
    out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
        .append("<testsuites" + counts + ">\n")
        .append("  <testsuite name=\"AG-UI conformance\"" + counts + " skipped=\"0\">\n")
        .append(cases)
        .append("  </testsuite>\n</testsuites>\n");
  }

  private static String body(Result report) {
    String text = escape(TextReport.plain(report));
    if (report.passes()) {
      return "<system-out>" + text + "</system-out>";
    }
    String element = report.isComplete() ? "failure" : "error";
    String attributes = " type=\"conformance\" message=\"" + TextReport.summary(report) + "\"";
    return "<" + element + attributes + ">" + text + "</" + element + ">";
  }

  /** The text is free of the characters that XML forbids, so only markup is left to escape. */
  public static String escape(String safeText) {
    return safeText
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
