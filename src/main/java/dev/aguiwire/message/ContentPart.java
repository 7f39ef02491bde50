package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * A piece of a message: text or media.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "type", unknown = UnknownPart.class)
@Schema(description = "A piece of a message: text or media.")
public sealed interface ContentPart
    permits TextPart, ImagePart, AudioPart, VideoPart, DocumentPart, UnknownPart, LaterPart {

  /** Returns the value of the {@code type} member, which tells the kinds apart. */
  String type();
}
