package dev.aguiwire.kit;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Severity;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A finding of the kit.
 *
 * @param expected what should have happened, or null if the checker's message says it
 * @param got what happened instead, or null likewise
 * @param saved where the exchange was saved, or null if it was not
 */
public record ScenarioFinding(
    Finding finding,
    @Nullable String expected,
    @Nullable String got,
    Reproduction reproduction,
    @Nullable Path saved) {

  /** Returns whether this fails its scenario. */
  public boolean isError() {
    return finding.severity() == Severity.ERROR;
  }

  ScenarioFinding savedAt(Path file) {
    return new ScenarioFinding(finding, expected, got, reproduction, file);
  }
}
