package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How a person can take part in a run.
 *
 * @param supported whether a person can take part at all; null if absent
 * @param approvals whether it asks before it acts; null if absent
 * @param interventions whether a person can change its plan; null if absent
 * @param feedback whether it takes a person's feedback; null if absent
 * @param interrupts whether it ends runs with interrupts, and resumes them; null if absent
 * @param approveWithEdits whether an approval can change the arguments of a call; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "How a person can take part in a run.")
public record HumanInTheLoopCapabilities(
    @Schema(description = "Whether a person can take part at all.") @Nullable Boolean supported,
    @Schema(description = "Whether it asks before it acts.") @Nullable Boolean approvals,
    @Schema(description = "Whether a person can change its plan.") @Nullable Boolean interventions,
    @Schema(description = "Whether it takes a person's feedback.") @Nullable Boolean feedback,
    @Schema(description = "Whether it ends runs with interrupts, and resumes them.")
        @Nullable Boolean interrupts,
    @Schema(description = "Whether an approval can change the arguments of a call.")
        @Nullable Boolean approveWithEdits,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public HumanInTheLoopCapabilities {
    Require.onlyUnknown(extensions, HumanInTheLoopCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static HumanInTheLoopCapabilities of() {
    return new HumanInTheLoopCapabilities(null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code supported}, or without one if null. */
  public HumanInTheLoopCapabilities withSupported(@Nullable Boolean supported) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given {@code approvals}, or without one if null. */
  public HumanInTheLoopCapabilities withApprovals(@Nullable Boolean approvals) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given {@code interventions}, or without one if null. */
  public HumanInTheLoopCapabilities withInterventions(@Nullable Boolean interventions) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given {@code feedback}, or without one if null. */
  public HumanInTheLoopCapabilities withFeedback(@Nullable Boolean feedback) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given {@code interrupts}, or without one if null. */
  public HumanInTheLoopCapabilities withInterrupts(@Nullable Boolean interrupts) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given {@code approveWithEdits}, or without one if null. */
  public HumanInTheLoopCapabilities withApproveWithEdits(@Nullable Boolean approveWithEdits) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public HumanInTheLoopCapabilities withExtensions(JsonObject extensions) {
    return new HumanInTheLoopCapabilities(
        supported, approvals, interventions, feedback, interrupts, approveWithEdits, extensions);
  }
}
