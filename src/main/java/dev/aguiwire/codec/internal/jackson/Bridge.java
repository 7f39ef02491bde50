package dev.aguiwire.codec.internal.jackson;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.TreeReader;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** What the bridges to both lines of Jackson share. It refers to neither. */
final class Bridge {
  static final int MAX_DEPTH = TreeReader.STANDARD_DEPTH;
  static final String TOO_DEEP = "the JSON nests more than " + MAX_DEPTH + " levels deep";

  private Bridge() {}

  /** Binds as the tolerant codec does, or throws {@link ShapeException}. */
  static Object bind(JsonValue json, Class<?> type) {
    requireDepth(json.depth());
    if (type.isInstance(json)) {
      return json;
    }
    if (type == ProtocolVersion.class) {
      return version((String) bind(json, String.class));
    }
    return requireNonNull(Binder.EVERY_FIELD.bind(json, type, Bridge::refuseIfFatal));
  }

  // The model's records hold a version as plain text, so the binder does not know this class.
  private static ProtocolVersion version(String text) {
    return ProtocolVersion.parse(text)
        .orElseThrow(
            () -> new ShapeException("", "a version as MAJOR.MINOR", Text.quote(text), null));
  }

  static JsonValue toJson(Object value) {
    return Unbinder.toJson(value instanceof ProtocolVersion version ? version.value() : value);
  }

  static ValueType typeOf(Class<?> type) {
    return ValueType.of(type == ProtocolVersion.class ? String.class : type);
  }

  static void requireDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(TOO_DEEP);
    }
  }

  private static void refuseIfFatal(Problem problem) {
    if (problem.isFatal()) {
      throw new ShapeException(
          problem.pointer().value(), problem.expected(), problem.found(), problem.likelyCause());
    }
  }

  /** Returns what a JSON null reads as: data where free JSON is wanted, and otherwise nothing. */
  static @Nullable Object nullValueOf(Class<?> type) {
    return type == JsonValue.class || type == JsonNull.class ? JsonNull.INSTANCE : null;
  }

  /** Returns the JSON of what a tree or a binary format holds in place of a value. */
  static JsonValue embedded(@Nullable Object value) {
    return value instanceof byte[] bytes
        ? JsonString.of(Base64.getEncoder().encodeToString(bytes))
        : JsonValue.from(value);
  }

  static String message(Class<?> type, RuntimeException fault) {
    return "Cannot read " + type.getSimpleName() + ": " + fault.getMessage();
  }
}
