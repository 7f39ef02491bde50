package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.FinishedRun;
import java.util.List;

/** The user's own rule on how the last run of a stream ends. */
public final class ExpectedOutcome {
  /** The ways in which a conforming run can end. */
  public static final List<RunOutcome> POSSIBLE =
      RunOutcome.all().stream()
          .filter(each -> !each.equals(RunOutcome.REJECTED) && !each.equals(RunOutcome.TRUNCATED))
          .toList();

  private static final int LONGEST_REASON = 300;

  private final Account account;
  private final Cursor cursor;
  private final Policy policy;
  private RunOutcome outcome = RunOutcome.TRUNCATED;
  private String reason = "";
  private Place place = Place.NOWHERE;

  ExpectedOutcome(Account account, Cursor cursor, Policy policy) {
    this.account = account;
    this.cursor = cursor;
    this.policy = policy;
  }

  void accept(Event event) {
    if (event instanceof RunStartedEvent) {
      outcome = RunOutcome.TRUNCATED;
      reason = "";
      place = Place.NOWHERE;
    } else if (event instanceof RunErrorEvent error) {
      outcome = RunOutcome.FAILED;
      reason = ": " + Text.safe(Text.shorten(error.message(), LONGEST_REASON));
      place = cursor.here().kept();
    } else if (event instanceof RunFinishedEvent finish) {
      FinishedRun run = FinishedRun.of(finish, account);
      outcome = run.outcome();
      reason = reasonOf(finish, run);
      place = cursor.here().kept();
    }
  }

  void end() {
    if (policy.outcomes().contains(outcome)
        || (outcome.equals(RunOutcome.TRUNCATED) && truncationFails())) {
      return;
    }
    String expected = String.join(" or ", policy.outcomes().stream().map(RunOutcome::id).toList());
    String message = "expected the outcome " + expected + ", but the last run's is " + outcome;
    cursor.report(Finding.of(Rule.OUTCOME_AS_EXPECTED, message + reason), place);
  }

  /** Whether a truncated run has an error of its own, which is then enough. */
  private boolean truncationFails() {
    Finding weighed = policy.weigh(Finding.of(Rule.RUN_ENDS_WITH_TERMINAL_EVENT, ""));
    return weighed != null && weighed.severity() == Severity.ERROR;
  }

  private static String reasonOf(RunFinishedEvent finish, FinishedRun run) {
    if (finish.outcome() instanceof RunFinishedInterruptOutcome asked
        && !asked.interrupts().isEmpty()) {
      Interrupt first = asked.interrupts().get(0);
      return ": it asks " + quote(requireNonNullElse(first.message(), first.reason()));
    }
    return run.outcome().equals(RunOutcome.AWAITING_TOOLS)
        ? ": it leaves call " + quote(run.pendingCalls().get(0).value()) + " unanswered"
        : "";
  }
}
