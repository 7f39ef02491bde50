package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** How a run or a subagent ends. */
public record Ending(Kind kind, @Nullable JsonValue result, String message, @Nullable String code) {
  public static final Ending CANCELLED =
      new Ending(Kind.CANCELLED, null, "The subagent was cancelled.", "cancelled");

  /** A subagent that waits for outside input, though the run holds no interrupt for it. */
  public static final Ending SUSPENDED = new Ending(Kind.SUSPENDED, null, "", null);

  public enum Kind {
    FINISHED,
    SUSPENDED,
    FAILED,
    CANCELLED
  }

  public static Ending finished(@Nullable JsonValue result) {
    return new Ending(Kind.FINISHED, result instanceof JsonNull ? null : result, "", null);
  }

  public static Ending failed(String message, @Nullable String code) {
    return new Ending(Kind.FAILED, null, requireNonNull(message, "message is required"), code);
  }

  public boolean isOrderly() {
    return kind == Kind.FINISHED || kind == Kind.SUSPENDED;
  }
}
