package dev.aguiwire.stream.internal.account;

import dev.aguiwire.id.SubagentRunId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who owns an id. Ownership outlives the item, and ends with the run.
 *
 * @param tag null for the parent agent
 * @param disputed whether it has been the subject of a finding, and so agrees with every tag
 * @param run the stretch of the stream in which it holds
 */
public record Owner(@Nullable SubagentRunId tag, boolean disputed, int run) {
  /** Whether an event with this tag speaks for another's item. */
  public boolean rejects(@Nullable SubagentRunId claimed) {
    return !disputed && !Objects.equals(tag, claimed);
  }
}
