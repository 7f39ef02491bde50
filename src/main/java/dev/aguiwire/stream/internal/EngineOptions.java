package dev.aguiwire.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.shape.Binder;

/**
 * How an {@link Engine} reads.
 *
 * @param nullsAsAbsent whether null in any optional field but the tag reads as absent
 * @param text whether messages are kept whole; without it, memory does not grow with their content
 */
public record EngineOptions(
    ProtocolVersion protocol, Limits limits, boolean nullsAsAbsent, boolean text) {
  /** Version 1.0, the default limits, and messages kept whole. */
  public static final EngineOptions DEFAULT =
      new EngineOptions(ProtocolVersion.V1_0, Limits.defaults(), false, true);

  public EngineOptions {
    requireNonNull(protocol, "protocol");
    requireNonNull(limits, "limits");
  }

  public EngineOptions withProtocolVersion(ProtocolVersion protocol) {
    return new EngineOptions(protocol, limits, nullsAsAbsent, text);
  }

  public EngineOptions withLimits(Limits limits) {
    return new EngineOptions(protocol, limits, nullsAsAbsent, text);
  }

  public EngineOptions withNullsAsAbsent(boolean nullsAsAbsent) {
    return new EngineOptions(protocol, limits, nullsAsAbsent, text);
  }

  public EngineOptions withText(boolean text) {
    return new EngineOptions(protocol, limits, nullsAsAbsent, text);
  }

  /** A binder for these options that keeps unknown material. */
  public Binder binder() {
    return Binder.DEFAULT.withVersion(protocol).withNullsAsAbsent(nullsAsAbsent);
  }
}
