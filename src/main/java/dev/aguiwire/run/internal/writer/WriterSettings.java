package dev.aguiwire.run.internal.writer;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import java.time.Clock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a run that bear on its events. */
public record WriterSettings(
    boolean echo,
    ProtocolVersion version,
    Supplier<String> ids,
    @Nullable Clock clock,
    Limits limits) {}
