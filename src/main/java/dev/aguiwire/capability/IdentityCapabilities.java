package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Who an agent is.
 *
 * @param name its name, for display; null if absent
 * @param type the framework or platform that it is built on; null if absent
 * @param description what it does; null if absent
 * @param version its own version; null if absent
 * @param provider who runs it; null if absent
 * @param documentationUrl where its documentation is; null if absent
 * @param metadata free data for the application; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "Who an agent is.")
public record IdentityCapabilities(
    @Schema(description = "Its name, for display.") @Nullable String name,
    @Schema(description = "The framework or platform that it is built on.") @Nullable String type,
    @Schema(description = "What it does.") @Nullable String description,
    @Schema(description = "Its own version.") @Nullable String version,
    @Schema(description = "Who runs it.") @Nullable String provider,
    @Schema(description = "Where its documentation is.") @Nullable String documentationUrl,
    @Schema(description = "Free data for the application.") @Nullable JsonObject metadata,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public IdentityCapabilities {
    Require.onlyUnknown(extensions, IdentityCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static IdentityCapabilities of() {
    return new IdentityCapabilities(null, null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code name}, or without one if null. */
  public IdentityCapabilities withName(@Nullable String name) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code type}, or without one if null. */
  public IdentityCapabilities withType(@Nullable String type) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code description}, or without one if null. */
  public IdentityCapabilities withDescription(@Nullable String description) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code version}, or without one if null. */
  public IdentityCapabilities withVersion(@Nullable String version) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code provider}, or without one if null. */
  public IdentityCapabilities withProvider(@Nullable String provider) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code documentationUrl}, or without one if null. */
  public IdentityCapabilities withDocumentationUrl(@Nullable String documentationUrl) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given {@code metadata}, or without one if null. */
  public IdentityCapabilities withMetadata(@Nullable JsonObject metadata) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public IdentityCapabilities withExtensions(JsonObject extensions) {
    return new IdentityCapabilities(
        name, type, description, version, provider, documentationUrl, metadata, extensions);
  }
}
