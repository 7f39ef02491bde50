package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Media already uploaded to a model provider.
 *
 * @param value the provider's handle, which nobody else reads or fetches
 * @param provider the vendor that issued the handle, in lower case; null if absent
 * @param mimeType the media type of the file; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(3)
@Constant(member = "type", value = "file")
@Schema(description = "Media already uploaded to a model provider.")
public record FileSource(
    @Protobuf(1) @Schema(description = "The provider's handle, which nobody else reads or fetches.")
        String value,
    @Protobuf(2) @Schema(description = "The vendor that issued the handle, in lower case.")
        @Nullable String provider,
    @Protobuf(3) @Schema(description = "The media type of the file.") @Nullable String mimeType,
    JsonObject extensions)
    implements PartSource {

  /** Refuses what the schema forbids. */
  public FileSource {
    Require.present(value, "value");
    Require.onlyUnknown(extensions, FileSource.class);
  }

  /** Returns an instance with only the required fields. */
  public static FileSource of(String value) {
    return new FileSource(value, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code value}. */
  public FileSource withValue(String value) {
    return new FileSource(value, provider, mimeType, extensions);
  }

  /** Returns a copy with the given {@code provider}, or without one if null. */
  public FileSource withProvider(@Nullable String provider) {
    return new FileSource(value, provider, mimeType, extensions);
  }

  /** Returns a copy with the given {@code mimeType}, or without one if null. */
  public FileSource withMimeType(@Nullable String mimeType) {
    return new FileSource(value, provider, mimeType, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public FileSource withExtensions(JsonObject extensions) {
    return new FileSource(value, provider, mimeType, extensions);
  }

  @Override
  public String type() {
    return "file";
  }
}
