package dev.aguiwire.event;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last event of a run that failed. It ends whatever is still open.
 *
 * @param message what went wrong, for a person to read
 * @param code what went wrong, for a program to read; null if absent
 * @param usage the tokens spent before the failure, with one entry for each provider and model;
 *     null if absent
 * @param base what every event can carry
 */
@JacksonBinding
@Constant(member = "type", value = "RUN_ERROR")
@Schema(description = "The last event of a run that failed. It ends whatever is still open.")
public record RunErrorEvent(
    @Protobuf(3) @Schema(description = "What went wrong, for a person to read.") String message,
    @Protobuf(2) @Schema(description = "What went wrong, for a program to read.")
        @Nullable String code,
    @Protobuf(4)
        @Schema(
            description =
                "The tokens spent before the failure, with one entry for each provider and "
                    + "model.")
        @Nullable List<TokenUsage> usage,
    EventBase base)
    implements TypedEvent<RunErrorEvent> {

  /** Refuses what the schema forbids, and copies each list. */
  public RunErrorEvent {
    Require.present(message, "message");
    usage = Require.optionalList(usage, "usage");
    EventBase.requireFits(base, RunErrorEvent.class);
  }

  /** Returns an event with only the required fields. */
  public static RunErrorEvent of(String message) {
    return new RunErrorEvent(message, null, null, EventBase.EMPTY);
  }

  /** Returns a copy with the given {@code message}. */
  public RunErrorEvent withMessage(String message) {
    return new RunErrorEvent(message, code, usage, base);
  }

  /** Returns a copy with the given {@code code}, or without one if null. */
  public RunErrorEvent withCode(@Nullable String code) {
    return new RunErrorEvent(message, code, usage, base);
  }

  /** Returns a copy with the given {@code usage}, or without one if null. */
  public RunErrorEvent withUsage(@Nullable List<TokenUsage> usage) {
    return new RunErrorEvent(message, code, usage, base);
  }

  @Override
  public RunErrorEvent withBase(EventBase base) {
    return new RunErrorEvent(message, code, usage, base);
  }

  @Override
  public EventType type() {
    return EventType.RUN_ERROR;
  }

  @Override
  public <R extends @Nullable Object> R accept(EventVisitor<R> visitor) {
    return visitor.visitRunError(this);
  }
}
