package dev.aguiwire.input;

import dev.aguiwire.id.InterruptId;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The reply to one interrupt of the run before.
 *
 * @param interruptId the interrupt that this replies to
 * @param status whether it was answered or given up
 * @param payload the answer: any JSON but null; null if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The reply to one interrupt of the run before.")
public record ResumeEntry(
    @Protobuf(1) @Schema(description = "The interrupt that this replies to.")
        InterruptId interruptId,
    @Protobuf(2) @Schema(description = "Whether it was answered or given up.") ResumeStatus status,
    @Protobuf(3) @Schema(description = "The answer: any JSON but null.")
        @Nullable JsonValue payload,
    @Protobuf(4) @Schema(description = "Free data for the application.")
        @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public ResumeEntry {
    Require.present(interruptId, "interruptId");
    Require.present(status, "status");
    Require.notJsonNull(payload, "payload");
    Require.onlyUnknown(extensions, ResumeEntry.class);
  }

  /** Returns an instance with only the required fields. */
  public static ResumeEntry of(InterruptId interruptId, ResumeStatus status) {
    return new ResumeEntry(interruptId, status, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static ResumeEntry of(String interruptId, ResumeStatus status) {
    return of(InterruptId.of(interruptId), status);
  }

  /** Returns a copy with the given {@code interruptId}. */
  public ResumeEntry withInterruptId(InterruptId interruptId) {
    return new ResumeEntry(interruptId, status, payload, metadata, extensions);
  }

  /** Returns a copy with the given {@code interruptId}. */
  public ResumeEntry withInterruptId(String interruptId) {
    return withInterruptId(InterruptId.of(interruptId));
  }

  /** Returns a copy with the given {@code status}. */
  public ResumeEntry withStatus(ResumeStatus status) {
    return new ResumeEntry(interruptId, status, payload, metadata, extensions);
  }

  /** Returns a copy with the given {@code payload}, or without one if null. */
  public ResumeEntry withPayload(@Nullable JsonValue payload) {
    return new ResumeEntry(interruptId, status, payload, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public ResumeEntry withMetadata(@Nullable JsonObject metadata) {
    return new ResumeEntry(interruptId, status, payload, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public ResumeEntry withExtensions(JsonObject extensions) {
    return new ResumeEntry(interruptId, status, payload, metadata, extensions);
  }
}
