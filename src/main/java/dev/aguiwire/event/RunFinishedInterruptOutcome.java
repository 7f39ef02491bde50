package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/**
 * The run stopped to ask for something. The next request resumes it.
 *
 * @param interrupts what it asks for: at least one interrupt
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Constant(member = "type", value = "interrupt")
@Schema(description = "The run stopped to ask for something. The next request resumes it.")
public record RunFinishedInterruptOutcome(
    @Protobuf(6)
        @ArraySchema(minItems = 1)
        @Schema(description = "What it asks for: at least one interrupt.")
        List<Interrupt> interrupts,
    JsonObject extensions)
    implements RunFinishedOutcome {

  /** Refuses what the schema forbids, and copies each list. */
  public RunFinishedInterruptOutcome {
    interrupts = Require.nonEmptyList(interrupts, "interrupts");
    Require.onlyUnknown(extensions, RunFinishedInterruptOutcome.class);
  }

  /** Returns an instance with only the required fields. */
  public static RunFinishedInterruptOutcome of(List<Interrupt> interrupts) {
    return new RunFinishedInterruptOutcome(interrupts, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code interrupts}. */
  public RunFinishedInterruptOutcome withInterrupts(List<Interrupt> interrupts) {
    return new RunFinishedInterruptOutcome(interrupts, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public RunFinishedInterruptOutcome withExtensions(JsonObject extensions) {
    return new RunFinishedInterruptOutcome(interrupts, extensions);
  }

  @Override
  public String type() {
    return "interrupt";
  }
}
