package dev.aguiwire.stream.internal.rules;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The rules on when a subagent's events come, relative to its announcement and its end. */
final class SubagentRules {
  private static final String TAG = "/subagentRunId";

  private final Account account;
  private final Reporter reporter;
  private final Uncertainty uncertainty;

  /** The first event of each subagent that has spoken unannounced, and may yet be announced. */
  private final Map<SubagentRunId, Consumer<Finding>> unannounced = new LinkedHashMap<>();

  private final Set<SubagentRunId> reportedAsEnded = new HashSet<>();

  SubagentRules(Account account, Reporter reporter, Uncertainty uncertainty) {
    this.account = account;
    this.reporter = reporter;
    this.uncertainty = uncertainty;
  }

  void judgeTagged(Lookup lookup, SubagentRunId id) {
    Move move = lookup.move();
    if (move != null && move.kind() == ItemKind.SUBAGENT) {
      if (move.action() == Move.Action.OPEN && unannounced.remove(id) != null) {
        reporter.report(
            Rule.SUBAGENT_ANNOUNCED_FIRST,
            TAG,
            Findings.owner(id) + " is announced after its first event");
      }
      return;
    }
    Account.Subagent known = account.subagent(id);
    if (known == Account.Subagent.ENDED) {
      if (reportedAsEnded.add(id)) {
        String message = lookup.event().type().value() + " comes from " + Findings.owner(id);
        reporter.report(Rule.SUBAGENT_SILENT_AFTER_END, TAG, message + ", which has ended");
      }
    } else if (known != Account.Subagent.STARTED && !uncertainty.lostSubagentEvent()) {
      unannounced.computeIfAbsent(id, unused -> reporter.later(false));
    }
  }

  /** An end without a start is reported as such, and needs no second finding. */
  void noteEnd(SubagentRunId id) {
    unannounced.remove(id);
  }

  void startRun() {
    unannounced.clear();
    reportedAsEnded.clear();
  }

  void judgeEndOfRun() {
    unannounced.forEach(
        (id, first) ->
            first.accept(
                Finding.of(
                        Rule.SUBAGENT_LIFECYCLE_REPORTED,
                        Findings.owner(id) + " is never announced")
                    .withPointer(TAG)));
    unannounced.clear();
  }
}
