package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which an agent can be reached.
 *
 * @param streaming whether it streams events over SSE; null if absent
 * @param websocket whether it can be reached over a WebSocket; null if absent
 * @param httpBinary whether it speaks the protobuf transport; null if absent
 * @param pushNotifications whether it can send updates after the connection has closed; null if
 *     absent
 * @param resumable whether a broken stream can be rejoined; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The ways in which an agent can be reached.")
public record TransportCapabilities(
    @Schema(description = "Whether it streams events over SSE.") @Nullable Boolean streaming,
    @Schema(description = "Whether it can be reached over a WebSocket.")
        @Nullable Boolean websocket,
    @Schema(description = "Whether it speaks the protobuf transport.") @Nullable Boolean httpBinary,
    @Schema(description = "Whether it can send updates after the connection has closed.")
        @Nullable Boolean pushNotifications,
    @Schema(description = "Whether a broken stream can be rejoined.") @Nullable Boolean resumable,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public TransportCapabilities {
    Require.onlyUnknown(extensions, TransportCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static TransportCapabilities of() {
    return new TransportCapabilities(null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code streaming}, or without one if null. */
  public TransportCapabilities withStreaming(@Nullable Boolean streaming) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }

  /** Returns a copy with the given {@code websocket}, or without one if null. */
  public TransportCapabilities withWebsocket(@Nullable Boolean websocket) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }

  /** Returns a copy with the given {@code httpBinary}, or without one if null. */
  public TransportCapabilities withHttpBinary(@Nullable Boolean httpBinary) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }

  /** Returns a copy with the given {@code pushNotifications}, or without one if null. */
  public TransportCapabilities withPushNotifications(@Nullable Boolean pushNotifications) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }

  /** Returns a copy with the given {@code resumable}, or without one if null. */
  public TransportCapabilities withResumable(@Nullable Boolean resumable) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public TransportCapabilities withExtensions(JsonObject extensions) {
    return new TransportCapabilities(
        streaming, websocket, httpBinary, pushNotifications, resumable, extensions);
  }
}
