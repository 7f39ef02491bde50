package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The media that an agent takes.
 *
 * @param image whether it takes images; null if absent
 * @param audio whether it takes sound; null if absent
 * @param video whether it takes video; null if absent
 * @param pdf whether it takes PDF documents; null if absent
 * @param file whether it takes other files; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The media that an agent takes.")
public record MultimodalInputCapabilities(
    @Schema(description = "Whether it takes images.") @Nullable Boolean image,
    @Schema(description = "Whether it takes sound.") @Nullable Boolean audio,
    @Schema(description = "Whether it takes video.") @Nullable Boolean video,
    @Schema(description = "Whether it takes PDF documents.") @Nullable Boolean pdf,
    @Schema(description = "Whether it takes other files.") @Nullable Boolean file,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public MultimodalInputCapabilities {
    Require.onlyUnknown(extensions, MultimodalInputCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static MultimodalInputCapabilities of() {
    return new MultimodalInputCapabilities(null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code image}, or without one if null. */
  public MultimodalInputCapabilities withImage(@Nullable Boolean image) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }

  /** Returns a copy with the given {@code audio}, or without one if null. */
  public MultimodalInputCapabilities withAudio(@Nullable Boolean audio) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }

  /** Returns a copy with the given {@code video}, or without one if null. */
  public MultimodalInputCapabilities withVideo(@Nullable Boolean video) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }

  /** Returns a copy with the given {@code pdf}, or without one if null. */
  public MultimodalInputCapabilities withPdf(@Nullable Boolean pdf) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }

  /** Returns a copy with the given {@code file}, or without one if null. */
  public MultimodalInputCapabilities withFile(@Nullable Boolean file) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public MultimodalInputCapabilities withExtensions(JsonObject extensions) {
    return new MultimodalInputCapabilities(image, audio, video, pdf, file, extensions);
  }
}
