package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forms that an agent's answers can take.
 *
 * @param structuredOutput whether it can answer in JSON that fits a given schema; null if absent
 * @param supportedMimeTypes the media types that it can produce; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The forms that an agent's answers can take.")
public record OutputCapabilities(
    @Schema(description = "Whether it can answer in JSON that fits a given schema.")
        @Nullable Boolean structuredOutput,
    @Schema(description = "The media types that it can produce.")
        @Nullable List<String> supportedMimeTypes,
    JsonObject extensions) {

  /** Refuses what the schema forbids, and copies each list. */
  public OutputCapabilities {
    supportedMimeTypes = Require.optionalList(supportedMimeTypes, "supportedMimeTypes");
    Require.onlyUnknown(extensions, OutputCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static OutputCapabilities of() {
    return new OutputCapabilities(null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code structuredOutput}, or without one if null. */
  public OutputCapabilities withStructuredOutput(@Nullable Boolean structuredOutput) {
    return new OutputCapabilities(structuredOutput, supportedMimeTypes, extensions);
  }

  /** Returns a copy with the given {@code supportedMimeTypes}, or without one if null. */
  public OutputCapabilities withSupportedMimeTypes(@Nullable List<String> supportedMimeTypes) {
    return new OutputCapabilities(structuredOutput, supportedMimeTypes, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public OutputCapabilities withExtensions(JsonObject extensions) {
    return new OutputCapabilities(structuredOutput, supportedMimeTypes, extensions);
  }
}
