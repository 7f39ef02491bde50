package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** How a run or a subagent ends. */
record Ending(Kind kind, @Nullable JsonValue result, String message, @Nullable String code) {
  static final Ending CANCELLED =
      new Ending(Kind.CANCELLED, null, "The subagent was cancelled.", "cancelled");

  /** A subagent that waits for outside input, though the run holds no interrupt for it. */
  static final Ending SUSPENDED = new Ending(Kind.SUSPENDED, null, "", null);

  enum Kind {
    FINISHED,
    SUSPENDED,
    FAILED,
    CANCELLED
  }

  static Ending finished(@Nullable JsonValue result) {
    return new Ending(Kind.FINISHED, result instanceof JsonNull ? null : result, "", null);
  }

  static Ending failed(String message, @Nullable String code) {
    return new Ending(Kind.FAILED, null, requireNonNull(message, "message"), code);
  }

  boolean isOrderly() {
    return kind == Kind.FINISHED || kind == Kind.SUSPENDED;
  }
}
