package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an encrypted value is attached to.
 *
 * <p>The set can grow, so this is not an enum: a value from a later version is kept as it came.
 * Each known value has one instance.
 */
@JacksonBinding
@Schema(description = "What an encrypted value is attached to.")
public final class ReasoningEncryptedValueSubtype {
  /** A tool call. */
  public static final ReasoningEncryptedValueSubtype TOOL_CALL =
      new ReasoningEncryptedValueSubtype("tool-call", true);

  /** A message of any role but activity. */
  public static final ReasoningEncryptedValueSubtype MESSAGE =
      new ReasoningEncryptedValueSubtype("message", true);

  private static final List<ReasoningEncryptedValueSubtype> KNOWN = List.of(TOOL_CALL, MESSAGE);
  private static final Map<String, ReasoningEncryptedValueSubtype> BY_VALUE =
      Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private ReasoningEncryptedValueSubtype(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  /** Returns the constant that is spelt this way on the wire, or else an unknown value. */
  public static ReasoningEncryptedValueSubtype of(String value) {
    ReasoningEncryptedValueSubtype constant = BY_VALUE.get(Require.present(value, "value"));
    return constant != null ? constant : new ReasoningEncryptedValueSubtype(value, false);
  }

  /** Returns the values that this release knows. */
  public static List<ReasoningEncryptedValueSubtype> known() {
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
    return this == other
        || (other instanceof ReasoningEncryptedValueSubtype that && value.equals(that.value));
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
