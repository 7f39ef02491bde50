package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * How a run that did not fail ended.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "type", unknown = UnknownRunOutcome.class)
@Schema(description = "How a run that did not fail ended.")
public sealed interface RunFinishedOutcome
    permits RunFinishedSuccessOutcome,
        RunFinishedInterruptOutcome,
        RunFinishedCancelledOutcome,
        UnknownRunOutcome,
        LaterRunOutcome {

  /** Returns the value of the {@code type} member, which tells the kinds apart. */
  String type();
}
