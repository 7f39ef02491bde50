package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What an agent shows of its reasoning.
 *
 * @param supported whether it sends reasoning at all; null if absent
 * @param streaming whether reasoning arrives piece by piece; null if absent
 * @param encrypted whether reasoning can come as an encrypted value; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "What an agent shows of its reasoning.")
public record ReasoningCapabilities(
    @Schema(description = "Whether it sends reasoning at all.") @Nullable Boolean supported,
    @Schema(description = "Whether reasoning arrives piece by piece.") @Nullable Boolean streaming,
    @Schema(description = "Whether reasoning can come as an encrypted value.")
        @Nullable Boolean encrypted,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public ReasoningCapabilities {
    Require.onlyUnknown(extensions, ReasoningCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static ReasoningCapabilities of() {
    return new ReasoningCapabilities(null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code supported}, or without one if null. */
  public ReasoningCapabilities withSupported(@Nullable Boolean supported) {
    return new ReasoningCapabilities(supported, streaming, encrypted, extensions);
  }

  /** Returns a copy with the given {@code streaming}, or without one if null. */
  public ReasoningCapabilities withStreaming(@Nullable Boolean streaming) {
    return new ReasoningCapabilities(supported, streaming, encrypted, extensions);
  }

  /** Returns a copy with the given {@code encrypted}, or without one if null. */
  public ReasoningCapabilities withEncrypted(@Nullable Boolean encrypted) {
    return new ReasoningCapabilities(supported, streaming, encrypted, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ReasoningCapabilities withExtensions(JsonObject extensions) {
    return new ReasoningCapabilities(supported, streaming, encrypted, extensions);
  }
}
