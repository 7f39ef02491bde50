package dev.aguiwire.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.shape.Binder;

/**
 * How an {@link Engine} reads.
 *
 * @param nullsAsAbsent whether null in any optional field but the tag reads as absent
 */
public record EngineOptions(ProtocolVersion protocol, Limits limits, boolean nullsAsAbsent) {
  /** Version 1.0 and the default limits. */
  public static final EngineOptions DEFAULT =
      new EngineOptions(ProtocolVersion.V1_0, Limits.defaults(), false);

  public EngineOptions {
    requireNonNull(protocol, "protocol");
    requireNonNull(limits, "limits");
  }

  public EngineOptions withProtocolVersion(ProtocolVersion protocol) {
    return new EngineOptions(protocol, limits, nullsAsAbsent);
  }

  public EngineOptions withLimits(Limits limits) {
    return new EngineOptions(protocol, limits, nullsAsAbsent);
  }

  public EngineOptions withNullsAsAbsent(boolean nullsAsAbsent) {
    return new EngineOptions(protocol, limits, nullsAsAbsent);
  }

  /** A binder for these options that keeps unknown material. */
  public Binder binder() {
    return Binder.DEFAULT.withVersion(protocol).withNullsAsAbsent(nullsAsAbsent);
  }
}
