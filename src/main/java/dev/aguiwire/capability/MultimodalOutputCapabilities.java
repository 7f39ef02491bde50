package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The media that an agent makes.
 *
 * @param image whether it makes images; null if absent
 * @param audio whether it makes sound; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The media that an agent makes.")
public record MultimodalOutputCapabilities(
    @Schema(description = "Whether it makes images.") @Nullable Boolean image,
    @Schema(description = "Whether it makes sound.") @Nullable Boolean audio,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public MultimodalOutputCapabilities {
    Require.onlyUnknown(extensions, MultimodalOutputCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static MultimodalOutputCapabilities of() {
    return new MultimodalOutputCapabilities(null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code image}, or without one if null. */
  public MultimodalOutputCapabilities withImage(@Nullable Boolean image) {
    return new MultimodalOutputCapabilities(image, audio, extensions);
  }

  /** Returns a copy with the given {@code audio}, or without one if null. */
  public MultimodalOutputCapabilities withAudio(@Nullable Boolean audio) {
    return new MultimodalOutputCapabilities(image, audio, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public MultimodalOutputCapabilities withExtensions(JsonObject extensions) {
    return new MultimodalOutputCapabilities(image, audio, extensions);
  }
}
