package dev.aguiwire.json;

import dev.aguiwire.internal.declare.Discriminator;
import dev.aguiwire.internal.declare.JacksonBinding;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * One step of a JSON Patch, as RFC 6902 defines it.
 *
 * <p>Later releases may add kinds, so a {@code switch} over them needs a {@code default}.
 */
@JacksonBinding
@Discriminator(member = "op", unknown = UnknownOperation.class)
@Schema(description = "One step of a JSON Patch, as RFC 6902 defines it.")
public sealed interface JsonPatchOperation
    permits AddOperation,
        RemoveOperation,
        ReplaceOperation,
        MoveOperation,
        CopyOperation,
        TestOperation,
        UnknownOperation,
        LaterOperation {

  /** Returns the value of the {@code op} member, which tells the kinds apart. */
  String op();
}
