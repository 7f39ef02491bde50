package dev.aguiwire.message;

import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * Where the bytes of a media part are.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "type", unknown = UnknownSource.class)
@Schema(description = "Where the bytes of a media part are.")
public sealed interface PartSource
    permits DataSource, UrlSource, FileSource, UnknownSource, LaterSource {

  /** Returns the value of the {@code type} member, which tells the kinds apart. */
  String type();
}
