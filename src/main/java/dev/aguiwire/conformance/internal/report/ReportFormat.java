package dev.aguiwire.conformance.internal.report;

import java.io.IOException;
import java.util.Locale;

/** The formats of a report. Each prints as its name on the command line. */
public enum ReportFormat {
  TEXT,
  JSON,
  JUNIT,
  SARIF;

  public void write(Iterable<Result> results, boolean color, Appendable out) throws IOException {
    switch (this) {
      case TEXT -> new TextReport(color).write(results, out);
      case JSON -> JsonReport.write(results, out);
      case JUNIT -> JunitReport.write(results, out);
      case SARIF -> SarifReport.write(results, out);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
