package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.internal.declare.Since;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.LaterField;
import dev.aguiwire.json.internal.Require;
import dev.aguiwire.message.ContentPart;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that was released with one field, and gained three by the recipe in docs/design.md.
 * Neither it nor its versions exist outside the tests.
 *
 * @param text what it says
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "A greeting.")
public record Postcard(
    @Protobuf(1) @Schema(description = "What it says.") String text, JsonObject extensions) {
  private static final LaterField<String> LOCALE = LaterField.of(Postcard.class, "locale");
  private static final LaterField<Long> STAMPS = LaterField.of(Postcard.class, "stamps");
  private static final LaterField<List<ContentPart>> PICTURES =
      LaterField.of(Postcard.class, "pictures");

  /** Refuses what the schema forbids. */
  public Postcard {
    Require.present(text, "text");
    Require.onlyUnknown(extensions, Postcard.class);
  }

  public static Postcard of(String text) {
    return new Postcard(text, JsonObject.EMPTY);
  }

  public Postcard withExtensions(JsonObject extensions) {
    return new Postcard(text, extensions);
  }

  @Since("1.98")
  @Protobuf(2)
  @Schema(description = "The language of the text.")
  public @Nullable String locale() {
    return LOCALE.in(extensions);
  }

  public Postcard withLocale(@Nullable String locale) {
    return withExtensions(LOCALE.with(extensions, locale));
  }

  @Since("1.98")
  @Protobuf(3)
  @Schema(description = "The postage.", minimum = "0", maximum = Require.MAX_INTEGER_TEXT)
  public @Nullable Long stamps() {
    return STAMPS.in(extensions);
  }

  public Postcard withStamps(@Nullable Long stamps) {
    Require.count(stamps, "stamps");
    return withExtensions(STAMPS.with(extensions, stamps));
  }

  @Since("1.99")
  @Protobuf(7)
  @Schema(description = "What is on the front.")
  public @Nullable List<ContentPart> pictures() {
    return PICTURES.in(extensions);
  }

  public Postcard withPictures(@Nullable List<ContentPart> pictures) {
    return withExtensions(PICTURES.with(extensions, pictures));
  }
}
