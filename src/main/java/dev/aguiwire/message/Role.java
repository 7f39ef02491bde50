package dev.aguiwire.message;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whom a message is from.
 *
 * <p>The set can grow, so this is not an enum: a value from a later version is kept as it came.
 * Each known value has one instance.
 */
@JacksonBinding
@Schema(description = "Whom a message is from.")
public final class Role {
  /** The developer of the application. */
  public static final Role DEVELOPER = new Role("developer", true);

  /** The set-up of the model. */
  public static final Role SYSTEM = new Role("system", true);

  /** The agent. */
  public static final Role ASSISTANT = new Role("assistant", true);

  /** The person using the application. */
  public static final Role USER = new Role("user", true);

  /** A tool, answering a call. */
  public static final Role TOOL = new Role("tool", true);

  /** Structured progress for display. */
  public static final Role ACTIVITY = new Role("activity", true);

  /** The reasoning of the agent. */
  public static final Role REASONING = new Role("reasoning", true);

  private static final List<Role> KNOWN =
      List.of(DEVELOPER, SYSTEM, ASSISTANT, USER, TOOL, ACTIVITY, REASONING);
  private static final Map<String, Role> BY_VALUE = Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private Role(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  /** Returns the constant that is spelt this way on the wire, or else an unknown value. */
  public static Role of(String value) {
    Role constant = BY_VALUE.get(Require.present(value, "value"));
    return constant != null ? constant : new Role(value, false);
  }

  /** Returns the values that this release knows. */
  public static List<Role> known() {
    return KNOWN;
  }

  /** Returns the spelling on the wire. */
  public String value() {
    return value;
  }

  /** Returns whether this is one of the constants. */
  public boolean isKnown() {
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Role that && value.equals(that.value));
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** Returns the spelling on the wire. */
  @Override
  public String toString() {
    return value;
  }
}
