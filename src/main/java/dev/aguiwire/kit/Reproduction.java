package dev.aguiwire.kit;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to see a finding again without the kit. It holds no credentials.
 *
 * @param command a shell command that repeats the exchange, or null if none does
 * @param files the exchange's files by the ends of their names, such as {@code .sse} and {@code
 *     .input.json}; a report points to the first
 */
public record Reproduction(@Nullable String command, Map<String, byte[]> files) {
  public static final Reproduction NONE = new Reproduction(null, Map.of());
}
