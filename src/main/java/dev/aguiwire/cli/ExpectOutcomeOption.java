package dev.aguiwire.cli;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.internal.check.ExpectedOutcome;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.RunOutcome;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --expect-outcome}. */
final class ExpectOutcomeOption {
  @Option(
      names = "--expect-outcome",
      paramLabel = "OUTCOME",
      split = ",",
      order = 23,
      converter = Outcomes.class,
      completionCandidates = Outcomes.class,
      description = "Fail unless the last run ends in one of these: ${COMPLETION-CANDIDATES}.")
  private List<RunOutcome> outcomes = new ArrayList<>();

  Checker applyTo(Checker checker) {
    return outcomes.isEmpty()
        ? checker
        : checker.withExpectedOutcomes(outcomes.get(0), outcomes.toArray(new RunOutcome[0]));
  }

  static final class Outcomes implements ITypeConverter<RunOutcome>, Iterable<String> {
    @Override
    public RunOutcome convert(String id) {
      for (RunOutcome outcome : ExpectedOutcome.POSSIBLE) {
        if (outcome.id().equalsIgnoreCase(id)) {
          return outcome;
        }
      }
      throw new TypeConversionException(
          "expected one of " + String.join(", ", this) + " but was " + Text.quote(id));
    }

    @Override
    public Iterator<String> iterator() {
      return ExpectedOutcome.POSSIBLE.stream().map(RunOutcome::id).iterator();
    }
  }
}
