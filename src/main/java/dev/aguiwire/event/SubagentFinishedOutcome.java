package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * How an invocation of a subagent that did not fail ended.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "type", unknown = UnknownSubagentOutcome.class)
@Schema(description = "How an invocation of a subagent that did not fail ended.")
public sealed interface SubagentFinishedOutcome
    permits SubagentFinishedSuccessOutcome,
        SubagentFinishedSuspendedOutcome,
        UnknownSubagentOutcome,
        LaterSubagentOutcome {

  /** Returns the value of the {@code type} member, which tells the kinds apart. */
  String type();
}
