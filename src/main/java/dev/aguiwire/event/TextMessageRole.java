package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whom a streamed text message is from.
 *
 * <p>The set can grow, so this is not an enum: a value from a later version is kept as it came.
 * Each known value has one instance.
 */
@JacksonBinding
@Schema(description = "Whom a streamed text message is from.")
public final class TextMessageRole {
  /** The developer of the application. */
  public static final TextMessageRole DEVELOPER = new TextMessageRole("developer", true);

  /** The set-up of the model. */
  public static final TextMessageRole SYSTEM = new TextMessageRole("system", true);

  /** The agent. */
  public static final TextMessageRole ASSISTANT = new TextMessageRole("assistant", true);

  /** The person using the application. */
  public static final TextMessageRole USER = new TextMessageRole("user", true);

  private static final List<TextMessageRole> KNOWN = List.of(DEVELOPER, SYSTEM, ASSISTANT, USER);
  private static final Map<String, TextMessageRole> BY_VALUE = Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private TextMessageRole(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  /** Returns the constant that is spelt this way on the wire, or else an unknown value. */
  public static TextMessageRole of(String value) {
    TextMessageRole constant = BY_VALUE.get(Require.present(value, "value"));
    return constant != null ? constant : new TextMessageRole(value, false);
  }

  /** Returns the values that this release knows. */
  public static List<TextMessageRole> known() {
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
    return this == other || (other instanceof TextMessageRole that && value.equals(that.value));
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
