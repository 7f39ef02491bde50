package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Media carried in the message itself.
 *
 * @param value the bytes, in base64
 * @param mimeType the media type of the bytes
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(1)
@Constant(member = "type", value = "data")
@Schema(description = "Media carried in the message itself.")
public record DataSource(
    @Protobuf(1) @Schema(description = "The bytes, in base64.", contentEncoding = "base64")
        String value,
    @Protobuf(2) @Schema(description = "The media type of the bytes.") String mimeType,
    JsonObject extensions)
    implements PartSource {

  /** Refuses what the schema forbids. */
  public DataSource {
    Require.present(value, "value");
    Require.present(mimeType, "mimeType");
    Require.onlyUnknown(extensions, DataSource.class);
  }

  /** Returns an instance with only the required fields. */
  public static DataSource of(String value, String mimeType) {
    return new DataSource(value, mimeType, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code value}. */
  public DataSource withValue(String value) {
    return new DataSource(value, mimeType, extensions);
  }

  /** Returns a copy with the given {@code mimeType}. */
  public DataSource withMimeType(String mimeType) {
    return new DataSource(value, mimeType, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public DataSource withExtensions(JsonObject extensions) {
    return new DataSource(value, mimeType, extensions);
  }

  @Override
  public String type() {
    return "data";
  }
}
