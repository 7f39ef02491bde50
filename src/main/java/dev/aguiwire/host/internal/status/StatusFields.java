package dev.aguiwire.host.internal.status;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.RunStatus.Phase;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ThreadId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a status says of one agent. */
public record StatusFields(
    Identity identity, Doing doing, @Nullable TokenUsage usage, Instant changedAt, boolean ended) {

  /** What never changes about an agent. */
  public record Identity(
      String principal,
      ThreadId threadId,
      RunId runId,
      @Nullable SubagentRunId subagentRunId,
      @Nullable SubagentRunId parentSubagentRunId,
      @Nullable String name,
      Instant startedAt) {}

  /** The part whose change is worth publishing. */
  public record Doing(Phase phase, @Nullable String subject, int round) {}
}
