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
 * A document among the parts of a message.
 *
 * @param source where its bytes are
 * @param id an id for the part; null if absent
 * @param metadata free data for the application: any JSON but null; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(5)
@Constant(member = "type", value = "document")
@Schema(description = "A document among the parts of a message.")
public record DocumentPart(
    @Protobuf(1) @Schema(description = "Where its bytes are.") PartSource source,
    @Protobuf(3) @Schema(description = "An id for the part.") @Nullable String id,
    @Protobuf(2) @Schema(description = "Free data for the application: any JSON but null.")
        @Nullable JsonValue metadata,
    JsonObject extensions)
    implements ContentPart {

  /** Refuses what the schema forbids. */
  public DocumentPart {
    Require.present(source, "source");
    Require.notJsonNull(metadata, "metadata");
    Require.onlyUnknown(extensions, DocumentPart.class);
  }

  /** Returns an instance with only the required fields. */
  public static DocumentPart of(PartSource source) {
    return new DocumentPart(source, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code source}. */
  public DocumentPart withSource(PartSource source) {
    return new DocumentPart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}, or without one if null. */
  public DocumentPart withId(@Nullable String id) {
    return new DocumentPart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public DocumentPart withMetadata(@Nullable JsonValue metadata) {
    return new DocumentPart(source, id, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public DocumentPart withExtensions(JsonObject extensions) {
    return new DocumentPart(source, id, metadata, extensions);
  }

  @Override
  public String type() {
    return "document";
  }
}
