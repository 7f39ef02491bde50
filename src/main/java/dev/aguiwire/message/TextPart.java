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
 * Text among the parts of a message.
 *
 * @param text the text
 * @param id an id for the part; null if absent
 * @param metadata free data for the application: any JSON but null; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Protobuf(1)
@Constant(member = "type", value = "text")
@Schema(description = "Text among the parts of a message.")
public record TextPart(
    @Protobuf(1) @Schema(description = "The text.") String text,
    @Protobuf(2) @Schema(description = "An id for the part.") @Nullable String id,
    @Protobuf(3) @Schema(description = "Free data for the application: any JSON but null.")
        @Nullable JsonValue metadata,
    JsonObject extensions)
    implements ContentPart {

  /** Refuses what the schema forbids. */
  public TextPart {
    Require.present(text, "text");
    Require.notJsonNull(metadata, "metadata");
    Require.onlyUnknown(extensions, TextPart.class);
  }

  /** Returns an instance with only the required fields. */
  public static TextPart of(String text) {
    return new TextPart(text, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code text}. */
  public TextPart withText(String text) {
    return new TextPart(text, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code id}, or without one if null. */
  public TextPart withId(@Nullable String id) {
    return new TextPart(text, id, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public TextPart withMetadata(@Nullable JsonValue metadata) {
    return new TextPart(text, id, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public TextPart withExtensions(JsonObject extensions) {
    return new TextPart(text, id, metadata, extensions);
  }

  @Override
  public String type() {
    return "text";
  }
}
