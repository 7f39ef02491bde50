package dev.aguiwire.stream.internal.account;

import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.stream.RunOutcome;
import java.util.List;

/**
 * What a {@code RUN_FINISHED} means to a consumer.
 *
 * @param pendingCalls the calls that the front end has to answer
 */
public record FinishedRun(RunOutcome outcome, List<ToolCallId> pendingCalls) {
  public static FinishedRun of(RunFinishedEvent event, Account account) {
    KnownIds ids = account.ids();
    if (event.outcome() instanceof RunFinishedCancelledOutcome) {
      return new FinishedRun(RunOutcome.CANCELLED, List.of());
    } else if (event.outcome() instanceof RunFinishedInterruptOutcome) {
      return new FinishedRun(RunOutcome.INTERRUPTED, ids.pendingCalls());
    }
    List<ToolCallId> named =
        event.outcome() instanceof RunFinishedSuccessOutcome success
            ? success.pendingToolCallIds()
            : null;
    // An outcome's list has to name a call that a snapshot answered, though nobody waits for it.
    List<ToolCallId> pending =
        named == null || named.isEmpty()
            ? ids.pendingCalls()
            : named.stream()
                .filter(id -> ids.isPending(id) || !ids.callsWithoutResult().contains(id))
                .toList();
    return new FinishedRun(
        pending.isEmpty() ? RunOutcome.SUCCESS : RunOutcome.AWAITING_TOOLS, pending);
  }
}
