package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Constant;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An image among the parts of a message.
 *
 * @param source where its bytes are
 * @param id an id for the part; null if absent
 * @param metadata free data for the application: any JSON but null; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(2)
@Constant(member = "type", value = "image")
@Schema(description = "An image among the parts of a message.")
public record ImagePart(
    @Protobuf(1) @Schema(description = "Where its bytes are.") PartSource source,
    @Protobuf(3) @Schema(description = "An id for the part.") @Nullable String id,
    @Protobuf(2) @Schema(description = "Free data for the application: any JSON but null.")
        @Nullable JsonValue metadata,
    JsonObject extensions)
    implements ContentPart {

  /** Refuses what the schema forbids. */
  public ImagePart {
    Require.present(source, "source");
    Require.notJsonNull(metadata, "metadata");
    Require.onlyUnknown(extensions, ImagePart.class);
  }

  /** Returns an instance with only the required fields. */
  public static ImagePart of(PartSource source) {
    return new ImagePart(source, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code source}. */
  public ImagePart withSource(PartSource source) {
    return new ImagePart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}, or without one if null. */
  public ImagePart withId(@Nullable String id) {
    return new ImagePart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public ImagePart withMetadata(@Nullable JsonValue metadata) {
    return new ImagePart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ImagePart withExtensions(JsonObject extensions) {
    return new ImagePart(source, id, metadata, extensions);
  }

  @Override
  public String type() {
    return "image";
  }
}
