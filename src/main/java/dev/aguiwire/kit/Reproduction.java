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

  /** The end of the name of the file with what the scripted model was asked. */
  public static final String PROMPTS = ".prompts.json";

  /** Whether the command is enough. It is not if the scripted model answered, which is gone. */
  boolean commandSuffices() {
    return command != null && !files.containsKey(PROMPTS);
  }
}
