package dev.aguiwire.input;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of an interrupt.
 *
 * <p>The set can grow, so this is not an enum: a value from a later version is kept as it came.
 * Each known value has one instance.
 */
@JacksonBinding
@Schema(description = "What became of an interrupt.")
public final class ResumeStatus {
  /** It was answered. */
  public static final ResumeStatus RESOLVED = new ResumeStatus("resolved", true);

  /** It was given up. */
  public static final ResumeStatus CANCELLED = new ResumeStatus("cancelled", true);

  private static final List<ResumeStatus> KNOWN = List.of(RESOLVED, CANCELLED);
  private static final Map<String, ResumeStatus> BY_VALUE = Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private ResumeStatus(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  /** Returns the constant that is spelt this way on the wire, or else an unknown value. */
  public static ResumeStatus of(String value) {
    ResumeStatus constant = BY_VALUE.get(Require.present(value, "value"));
    return constant != null ? constant : new ResumeStatus(value, false);
  }

  /** Returns the values that this release knows. */
  public static List<ResumeStatus> known() {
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
    return this == other || (other instanceof ResumeStatus that && value.equals(that.value));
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
