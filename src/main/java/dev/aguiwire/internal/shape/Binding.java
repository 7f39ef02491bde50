package dev.aguiwire.internal.shape;

import dev.aguiwire.event.Event;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Problem.Kind;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.MessageContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One walk of a {@link Binder} over one JSON value. */
final class Binding {
  /** What binding gives in place of a value. */
  private enum Gone {
    MALFORMED,
    STRIPPED
  }

  /** A place in the value. Its pointer is only spelt out if there is a problem to report. */
  private record Spot(@Nullable Spot parent, Object step, @Nullable Class<?> owner) {
    static final Spot ROOT = new Spot(null, "", null);

    Spot member(Class<?> owner, String name) {
      return new Spot(this, name, owner);
    }

    Spot element(int index) {
      return new Spot(this, index, owner);
    }

    JsonPointer pointer() {
      return parent == null ? JsonPointer.ROOT : parent.pointer().append(step.toString());
    }

    @Nullable String memberName() {
      if (parent == null) {
        return null;
      }
      return step instanceof String name ? name : parent.memberName();
    }
  }

  private final Binder options;
  private final Consumer<Problem> problems;
  private @Nullable Shape root;

  Binding(Binder options, Consumer<Problem> problems) {
    this.options = options;
    this.problems = problems;
  }

  <T> @Nullable T bindRoot(JsonValue json, Class<T> type) {
    Object value = bind(json, ValueType.of(type), null, Spot.ROOT);
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    if (!(value instanceof Gone)) {
      report(Kind.WRONG_TYPE, Spot.ROOT, json, "a " + type.getSimpleName(), null);
    }
    return null;
  }

  private Object bind(JsonValue json, ValueType type, @Nullable Field field, Spot at) {
    Object value =
        switch (type.kind()) {
          case STRING, ID, VOCABULARY, POINTER ->
              json instanceof JsonString text ? bindText(text, type, field, at) : null;
          case INTEGER ->
              json instanceof JsonNumber number && number.isInteger()
                  ? bindInteger(number, field, at)
                  : null;
          case BOOLEAN -> json instanceof JsonBoolean flag ? (Object) flag.value() : null;
          case JSON -> json;
          case OBJECT -> json instanceof JsonObject ? json : null;
          case CONTENT, LIST, PATCH -> {
            if (json instanceof JsonString text && type.kind() == ValueType.Kind.CONTENT) {
              yield MessageContent.of(text.value());
            }
            yield json instanceof JsonArray array ? bindList(array, type, field, at) : null;
          }
          case RECORD ->
              json instanceof JsonObject object ? bindRecord(object, type.shape(), at) : null;
          case UNION ->
              json instanceof JsonObject object ? bindUnion(object, type.union(), at) : null;
        };
    if (value != null) {
      return value;
    }
    return report(
        Kind.WRONG_TYPE,
        at,
        json,
        Diagnosis.expected(type, field),
        Diagnosis.ofWrongType(type, json));
  }

  private Object bindText(JsonString json, ValueType type, @Nullable Field field, Spot at) {
    String text = json.value();
    if (field != null && field.constant() != null && !field.constant().equals(text)) {
      return report(Kind.BAD_VALUE, at, json, Diagnosis.expected(type, field), null);
    }
    if (type.kind() == ValueType.Kind.VOCABULARY && !type.knownValues().contains(text)) {
      String cause = Diagnosis.ofUnknownName(text, type.knownValues());
      report(Kind.UNKNOWN_VALUE, at, json, Diagnosis.expected(type, field), cause);
      if (options.stripsUnknown()) {
        return Gone.STRIPPED;
      }
    }
    try {
      return type.fromText(text);
    } catch (IllegalArgumentException notAPointer) {
      String cause =
          text.startsWith("/")
              ? "within a name, ~ is written ~0 and / is written ~1"
              : "a pointer is empty or begins with a slash";
      return report(Kind.BAD_VALUE, at, json, Diagnosis.expected(type, field), cause);
    }
  }

  private Object bindInteger(JsonNumber json, @Nullable Field field, Spot at) {
    long minimum = field == null ? -Require.MAX_INTEGER : field.minimum();
    long maximum = field == null ? Require.MAX_INTEGER : field.maximum();
    Long value = Require.safeIntegerOrNull(json);
    if (value == null || value < minimum || value > maximum) {
      return report(
          Kind.BAD_VALUE, at, json, "an integer from " + minimum + " to " + maximum, null);
    }
    return value;
  }

  private Object bindList(JsonArray json, ValueType type, @Nullable Field field, Spot at) {
    int minItems = field == null ? 0 : field.minItems();
    if (json.size() < minItems) {
      return report(Kind.BAD_VALUE, at, json, "an array of at least " + minItems, null);
    }
    List<Object> elements = new ArrayList<>(json.size());
    boolean malformed = false;
    int index = 0;
    for (JsonValue element : json.elements()) {
      Object value = bind(element, type.element(), null, at.element(index++));
      malformed |= value == Gone.MALFORMED;
      if (!(value instanceof Gone)) {
        elements.add(value);
      }
    }
    if ((malformed && !options.salvages()) || elements.size() < minItems) {
      return Gone.MALFORMED;
    }
    return switch (type.kind()) {
      case PATCH -> JsonPatch.of(List.of(elements.toArray(new JsonPatchOperation[0])));
      case CONTENT -> MessageContent.of(elements.toArray(new ContentPart[0]));
      default -> elements;
    };
  }

  private Object bindUnion(JsonObject json, Union union, Spot at) {
    boolean isEvent = union.type() == Event.class;
    String name = union.discriminator();
    JsonValue tag = json.get(name);
    Shape member = tag instanceof JsonString text ? union.member(text.value()) : null;
    if (member != null) {
      return bindRecord(json, member, at);
    }
    Spot tagPlace = at.member(union.type(), name);
    String expected = Diagnosis.oneOf(union.tags(), "the name of an event type");
    if (tag == null) {
      String standIn = Diagnosis.standIn(name, json, null);
      String cause = standIn == null ? null : Diagnosis.ofStandIn(name, standIn);
      return report(Kind.MISSING, tagPlace, null, expected, cause);
    }
    if (!(tag instanceof JsonString text)) {
      return report(Kind.WRONG_TYPE, tagPlace, tag, expected, null);
    }
    if (isEvent && text.value().isEmpty()) {
      return report(Kind.BAD_VALUE, tagPlace, tag, expected, null);
    }
    problems.accept(
        new Problem(
            isEvent ? Kind.UNKNOWN_EVENT : Kind.UNKNOWN_VARIANT,
            (isEvent ? tagPlace : at).pointer(),
            union.type(),
            name,
            tag,
            isEvent ? expected : "an object whose " + name + " is " + expected,
            Diagnosis.found(tag),
            Diagnosis.ofUnknownName(text.value(), union.tags())));
    return options.stripsUnknown() ? Gone.STRIPPED : union.unknown(json);
  }

  private Object bindRecord(JsonObject json, Shape shape, Spot at) {
    if (root == null) {
      root = shape;
    }
    List<Field> fields = shape.fields();
    @Nullable Object[] values = new Object[fields.size()];
    List<String> standIns = new ArrayList<>(0);
    boolean malformed = false;
    boolean stripped = false;
    int known = 0;
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      JsonValue member = isUnknown(field) ? null : json.get(field.name());
      Object value = null;
      if (member != null) {
        known++;
        value = bindField(member, shape, root, field, at.member(shape.type(), field.name()));
      } else if (field.isRequired()) {
        member = reportMissing(json, shape, field, at, standIns);
        value = Gone.MALFORMED;
      }
      if (value == Gone.MALFORMED && options.salvages()) {
        value = field.isRequired() ? salvage(member, field) : null;
      }
      malformed |= value == Gone.MALFORMED;
      stripped |= value == Gone.STRIPPED && field.isRequired();
      values[i] = value instanceof Gone ? null : value;
    }
    JsonObject extensions = JsonObject.EMPTY;
    if (known < json.size()) {
      extensions = extensionsOf(json, shape, at, standIns);
      malformed |= hasStrayNullTag(json, shape) && !options.salvages();
    }
    if (malformed || stripped) {
      return malformed ? Gone.MALFORMED : Gone.STRIPPED;
    }
    return shape.create(values, extensions);
  }

  /** Before its version, a later field is what the release before took it for: any member. */
  private boolean isUnknown(Field field) {
    return field.isLater() && !field.isIn(options.version());
  }

  private String laterVersion() {
    return "it belongs to a version after " + options.version();
  }

  /** Judges the member of a record's extensions that a later field stands for. */
  void judgeLater(JsonValue json, Shape shape, Field field) {
    root = shape;
    bindField(json, shape, shape, field, Spot.ROOT);
  }

  private @Nullable Object bindField(
      JsonValue json, Shape shape, Shape root, Field field, Spot at) {
    if (!field.isIn(options.version())) {
      reportUnknownMember(at, json, shape, laterVersion());
      if (options.stripsUnknown()) {
        return null;
      }
    }
    if (!(json instanceof JsonNull) || field.isRequired()) {
      return bind(json, field.type(), field, at);
    }
    Kind kind = Kind.FORBIDDEN_NULL;
    if (OptionalNulls.isRetired(root, shape, field)) {
      kind = Kind.RETIRED_NULL;
    } else if (options.readsNullsAsAbsent() && OptionalNulls.canBeAbsent(field)) {
      kind = Kind.TOLERATED_NULL;
    }
    reportNull(kind, at, Diagnosis.expected(field.type(), field));
    return kind == Kind.FORBIDDEN_NULL ? Gone.MALFORMED : null;
  }

  /** Reports the field, and returns the value of the member that was probably meant as it. */
  private @Nullable JsonValue reportMissing(
      JsonObject json, Shape shape, Field field, Spot at, List<String> standIns) {
    String standIn = Diagnosis.standIn(field.name(), json, shape);
    String cause = null;
    if (standIn != null) {
      standIns.add(standIn);
      cause = Diagnosis.ofStandIn(field.name(), standIn);
    } else if (field.type().kind() == ValueType.Kind.JSON) {
      cause = "null is a value here, so a serializer that drops nulls breaks it";
    }
    Spot place = at.member(shape.type(), field.name());
    report(Kind.MISSING, place, null, Diagnosis.expected(field.type(), field), cause);
    return standIn == null ? null : json.get(standIn);
  }

  private JsonObject extensionsOf(JsonObject json, Shape shape, Spot at, List<String> standIns) {
    var kept = JsonObject.builder();
    for (Map.Entry<String, JsonValue> member : json.members().entrySet()) {
      String name = member.getKey();
      Field field = shape.field(name);
      if ((field != null && !isUnknown(field)) || standIns.contains(name)) {
        continue;
      }
      Spot place = at.member(shape.type(), name);
      if (name.equals(Require.SUBAGENT_TAG) && hasStrayNullTag(json, shape)) {
        reportNull(Kind.FORBIDDEN_NULL, place, "no such member");
        continue;
      }
      if (!shape.isOpen()) {
        String cause = field == null ? Diagnosis.ofUnknownMember(name, shape) : laterVersion();
        reportUnknownMember(place, member.getValue(), shape, cause);
      }
      if (shape.isOpen() || !options.stripsUnknown()) {
        kept.put(name, member.getValue());
      }
    }
    return kept.build();
  }

  /** A null tag is refused even on the events that have no such field. */
  private static boolean hasStrayNullTag(JsonObject json, Shape shape) {
    return shape.isEvent()
        && shape.field(Require.SUBAGENT_TAG) == null
        && json.get(Require.SUBAGENT_TAG) instanceof JsonNull;
  }

  private Object salvage(@Nullable JsonValue json, Field field) {
    ValueType type = field.type();
    if (field.constant() != null) {
      return field.constant();
    }
    if (json != null) {
      // The fault has been reported; a second look only asks whether a stand-in fits.
      Object value = new Binding(options, problem -> {}).bind(json, type, field, Spot.ROOT);
      if (!(value instanceof Gone)) {
        return value;
      }
    }
    String text = json instanceof JsonNumber ? json.toString() : "";
    return switch (type.kind()) {
      case STRING, ID -> type.fromText(text);
      case CONTENT -> MessageContent.of(text);
      case JSON -> JsonNull.INSTANCE;
      case OBJECT -> JsonObject.EMPTY;
      case PATCH -> JsonPatch.of(List.of());
      case LIST -> field.minItems() == 0 ? List.of() : Gone.MALFORMED;
      default -> Gone.MALFORMED;
    };
  }

  private void reportNull(Kind kind, Spot at, String expected) {
    report(kind, at, JsonNull.INSTANCE, expected, "an optional field with no value is left out");
  }

  private void reportUnknownMember(Spot at, JsonValue json, Shape shape, @Nullable String cause) {
    String name = at.step().toString();
    problems.accept(
        new Problem(
            Kind.UNKNOWN_MEMBER,
            at.pointer(),
            shape.type(),
            name,
            json,
            "a member of " + shape.name(),
            "the unknown " + Text.quote(name),
            cause));
  }

  private Gone report(
      Kind kind, Spot at, @Nullable JsonValue json, String expected, @Nullable String cause) {
    problems.accept(
        new Problem(
            kind,
            at.pointer(),
            at.owner(),
            at.memberName(),
            json,
            expected,
            Diagnosis.found(json),
            cause));
    return Gone.MALFORMED;
  }
}
