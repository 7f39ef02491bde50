package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Media at a URL.
 *
 * @param value the URL
 * @param mimeType the media type of what it points to; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(2)
@Constant(member = "type", value = "url")
@Schema(description = "Media at a URL.")
public record UrlSource(
    @Protobuf(1) @Schema(description = "The URL.") String value,
    @Protobuf(2) @Schema(description = "The media type of what it points to.")
        @Nullable String mimeType,
    JsonObject extensions)
    implements PartSource {

  /** Refuses what the schema forbids. */
  public UrlSource {
    Require.present(value, "value");
    Require.onlyUnknown(extensions, UrlSource.class);
  }

  /** Returns an instance with only the required fields. */
  public static UrlSource of(String value) {
    return new UrlSource(value, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code value}. */
  public UrlSource withValue(String value) {
    return new UrlSource(value, mimeType, extensions);
  }

  /** Returns a copy with the given {@code mimeType}, or without one if null. */
  public UrlSource withMimeType(@Nullable String mimeType) {
    return new UrlSource(value, mimeType, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public UrlSource withExtensions(JsonObject extensions) {
    return new UrlSource(value, mimeType, extensions);
  }

  @Override
  public String type() {
    return "url";
  }
}
