package dev.aguiwire.cli;

import dev.aguiwire.stream.Severity;
import java.util.List;

/** Reads a severity from the command line, and lists them for shell completion. */
final class Severities extends Choices<Severity> {
  Severities() {
    super(Severity::of, () -> List.of(Severity.values()), Severity::id);
  }
}
