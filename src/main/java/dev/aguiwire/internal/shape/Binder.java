package dev.aguiwire.internal.shape;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonValue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a JSON value into a model value and reports every departure from the schema. This is the
 * reference: faster paths fall back to it, and are tested against it.
 *
 * @param version fields of later versions are reported as unknown members
 * @param stripsUnknown whether unknown material is removed, by position, rather than kept
 * @param readsNullsAsAbsent whether null in any optional field but the tag reads as absent
 * @param salvages whether a malformed value still gives a best guess, for a checker to go on with:
 *     a bad optional field or list element is dropped, and a bad required one gets its stand-in's
 *     value or an empty one
 */
public record Binder(
    ProtocolVersion version, boolean stripsUnknown, boolean readsNullsAsAbsent, boolean salvages) {

  /** Version 1.0, keeping unknown material. */
  public static final Binder DEFAULT = new Binder(ProtocolVersion.V1_0, false, false, false);

  /** Knows every field that the model declares, whichever version added it. */
  public static final Binder EVERY_FIELD = DEFAULT.withVersion(ProtocolVersion.of("999999999.0"));

  public Binder withVersion(ProtocolVersion version) {
    return new Binder(version, stripsUnknown, readsNullsAsAbsent, salvages);
  }

  public Binder withUnknownStripped() {
    return new Binder(version, true, readsNullsAsAbsent, salvages);
  }

  public Binder withNullsAsAbsent(boolean readsNullsAsAbsent) {
    return new Binder(version, stripsUnknown, readsNullsAsAbsent, salvages);
  }

  public Binder withSalvage() {
    return new Binder(version, stripsUnknown, readsNullsAsAbsent, true);
  }

  /**
   * Returns the value, or null if it is malformed or was stripped whole. Either way at least one
   * problem has then been reported. The consumer may throw to stop at the first.
   */
  public <T> @Nullable T bind(JsonValue json, Class<T> type, Consumer<Problem> problems) {
    return new Binding(this, problems).bindRoot(json, type);
  }
}
