package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How an agent handles shared state.
 *
 * @param snapshots whether it sends whole states; null if absent
 * @param deltas whether it sends patches; null if absent
 * @param memory whether it remembers things beyond one thread; null if absent
 * @param persistentState whether state lasts from one run of a thread to the next; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "How an agent handles shared state.")
public record StateCapabilities(
    @Schema(description = "Whether it sends whole states.") @Nullable Boolean snapshots,
    @Schema(description = "Whether it sends patches.") @Nullable Boolean deltas,
    @Schema(description = "Whether it remembers things beyond one thread.")
        @Nullable Boolean memory,
    @Schema(description = "Whether state lasts from one run of a thread to the next.")
        @Nullable Boolean persistentState,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public StateCapabilities {
    Require.onlyUnknown(extensions, StateCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static StateCapabilities of() {
    return new StateCapabilities(null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code snapshots}, or without one if null. */
  public StateCapabilities withSnapshots(@Nullable Boolean snapshots) {
    return new StateCapabilities(snapshots, deltas, memory, persistentState, extensions);
  }

  /** Returns a copy with the given {@code deltas}, or without one if null. */
  public StateCapabilities withDeltas(@Nullable Boolean deltas) {
    return new StateCapabilities(snapshots, deltas, memory, persistentState, extensions);
  }

  /** Returns a copy with the given {@code memory}, or without one if null. */
  public StateCapabilities withMemory(@Nullable Boolean memory) {
    return new StateCapabilities(snapshots, deltas, memory, persistentState, extensions);
  }

  /** Returns a copy with the given {@code persistentState}, or without one if null. */
  public StateCapabilities withPersistentState(@Nullable Boolean persistentState) {
    return new StateCapabilities(snapshots, deltas, memory, persistentState, extensions);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public StateCapabilities withExtensions(JsonObject extensions) {
    return new StateCapabilities(snapshots, deltas, memory, persistentState, extensions);
  }
}
