package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The media that an agent takes and makes.
 *
 * @param input what it takes; null if absent
 * @param output what it makes; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The media that an agent takes and makes.")
public record MultimodalCapabilities(
    @Schema(description = "What it takes.") @Nullable MultimodalInputCapabilities input,
    @Schema(description = "What it makes.") @Nullable MultimodalOutputCapabilities output,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public MultimodalCapabilities {
    Require.onlyUnknown(extensions, MultimodalCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static MultimodalCapabilities of() {
    return new MultimodalCapabilities(null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code input}, or without one if null. */
  public MultimodalCapabilities withInput(@Nullable MultimodalInputCapabilities input) {
    return new MultimodalCapabilities(input, output, extensions);
  }

  /** Returns a copy with the given {@code output}, or without one if null. */
  public MultimodalCapabilities withOutput(@Nullable MultimodalOutputCapabilities output) {
    return new MultimodalCapabilities(input, output, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public MultimodalCapabilities withExtensions(JsonObject extensions) {
    return new MultimodalCapabilities(input, output, extensions);
  }
}
