package dev.aguiwire.testing;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPatchOperation;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.MessageContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Tuple;

/**
 * Arbitrary values of the model. They are made from each record's {@link Shape}, so a new record or
 * field is generated with no change here. Immutable.
 */
public final class Generators {
  private static final Object ABSENT = new Object();

  private final ProtocolVersion version;
  private final boolean unknownMaterial;
  private final JsonGenerators json;

  private Generators(ProtocolVersion version, boolean unknownMaterial, JsonGenerators json) {
    this.version = version;
    this.unknownMaterial = unknownMaterial;
    this.json = json;
  }

  /** Returns generators of what the version's schema allows, awkward text and numbers included. */
  public static Generators of(ProtocolVersion version) {
    return new Generators(version, false, JsonGenerators.AWKWARD);
  }

  /** Adds unknown events, members, variants and vocabulary, and the fields of later versions. */
  public Generators withUnknownMaterial() {
    return new Generators(version, true, json);
  }

  /** Takes text and free JSON from the given generators. */
  public Generators with(JsonGenerators json) {
    return new Generators(version, unknownMaterial, json);
  }

  /** Returns the same values for the same seed, inside a jqwik example or property. */
  public static <T> List<T> sample(Arbitrary<T> arbitrary, long seed, int count) {
    var random = new Random(seed);
    RandomGenerator<T> generator = arbitrary.generator(1000);
    return Stream.generate(() -> generator.next(random).value()).limit(count).toList();
  }

  public Arbitrary<Event> events() {
    return values(Event.class);
  }

  public Arbitrary<RunAgentInput> inputs() {
    return values(RunAgentInput.class);
  }

  /** Returns events, inputs and capabilities, which between them hold every record. */
  public Arbitrary<Object> documents() {
    return Arbitraries.<Object>frequencyOf(
            Tuple.of(12, any(ValueType.of(Event.class))),
            Tuple.of(2, any(ValueType.of(RunAgentInput.class))),
            Tuple.of(1, any(ValueType.of(AgentCapabilities.class))))
        .withoutEdgeCases();
  }

  /** Returns values of any record, union, id or vocabulary. */
  public <T> Arbitrary<T> values(Class<T> type) {
    // jqwik would otherwise combine the edge cases of every field before the first try.
    return any(ValueType.of(type)).map(type::cast).withoutEdgeCases();
  }

  private Arbitrary<Object> any(ValueType type) {
    return switch (type.kind()) {
      case STRING, ID -> json.strings().map(type::fromText);
      case VOCABULARY -> vocabulary(type);
      case POINTER -> json.pointers().asGeneric();
      case BOOLEAN -> Arbitraries.of(true, false).asGeneric();
      case JSON -> json.values().asGeneric();
      case OBJECT -> json.objects().asGeneric();
      case INTEGER -> integers(Long.MIN_VALUE, Long.MAX_VALUE);
      case LIST -> list(type, 0).asGeneric();
      case PATCH -> list(type, 0).map(all -> JsonPatch.of(cast(all, JsonPatchOperation.class)));
      case CONTENT ->
          Arbitraries.<Object>oneOf(
              json.strings().map(MessageContent::of),
              list(type, 0).map(all -> MessageContent.of(cast(all, ContentPart.class))));
      case RECORD -> record(type.shape());
      case UNION -> union(type.union());
    };
  }

  private static <T> List<T> cast(List<Object> values, Class<T> type) {
    return values.stream().map(type::cast).toList();
  }

  private Arbitrary<List<Object>> list(ValueType type, int least) {
    return any(type.element()).list().ofMinSize(least).ofMaxSize(3);
  }

  private static Arbitrary<Object> integers(long least, long most) {
    return Arbitraries.<Object>oneOf(
        Arbitraries.of(least, most, 0L, 127L, 128L, 1L << 31, 1L << 32, 1_700_000_000_000L),
        Arbitraries.longs().between(least, most));
  }

  private Arbitrary<Object> vocabulary(ValueType type) {
    Arbitrary<String> known = Arbitraries.of(type.knownValues());
    return orUnknown(known, unknownNames(), 4).map(type::fromText);
  }

  private Arbitrary<Object> union(Union union) {
    Arbitrary<Object> known =
        Arbitraries.oneOf(union.members().stream().map(this::record).toList());
    Arbitrary<Object> unknown =
        Combinators.combine(unknownNames(), unknownMembers())
            .as((tag, members) -> union.unknown(members.with(union.discriminator(), tag)));
    return orUnknown(known, unknown, union.tags().size() + 1);
  }

  private Arbitrary<Object> record(Shape shape) {
    List<Arbitrary<Object>> parts = new ArrayList<>();
    shape.fields().forEach(field -> parts.add(field(field)));
    Arbitrary<JsonObject> none = Arbitraries.just(JsonObject.EMPTY);
    Arbitrary<JsonObject> extensions =
        shape.isOpen()
            ? Arbitraries.oneOf(none, unknownMembers())
            : orUnknown(none, unknownMembers(), 3);
    parts.add(extensions.asGeneric());
    int fields = shape.fields().size();
    return Combinators.combine(parts)
        .as(
            values ->
                shape.create(
                    values.stream().limit(fields).map(v -> v == ABSENT ? null : v).toArray(),
                    (JsonObject) values.get(fields)));
  }

  private Arbitrary<Object> field(Field field) {
    Arbitrary<Object> absent = Arbitraries.just(ABSENT);
    if (field.isRequired()) {
      return present(field);
    } else if (!field.isIn(version) && !unknownMaterial) {
      return absent;
    }
    return Arbitraries.oneOf(absent, present(field).filter(value -> !(value instanceof JsonNull)));
  }

  private Arbitrary<Object> present(Field field) {
    if (field.constant() != null) {
      return Arbitraries.just(field.type().fromText(field.constant()));
    }
    return switch (field.type().kind()) {
      case INTEGER -> integers(field.minimum(), field.maximum());
      case LIST -> list(field.type(), field.minItems()).asGeneric();
      default -> any(field.type());
    };
  }

  private <T> Arbitrary<T> orUnknown(Arbitrary<T> known, Arbitrary<T> unknown, int odds) {
    return unknownMaterial
        ? Arbitraries.frequencyOf(Tuple.of(odds, known), Tuple.of(1, unknown))
        : known;
  }

  // No name of the protocol has this prefix.
  private Arbitrary<String> unknownNames() {
    return json.strings().map(text -> "x-" + text);
  }

  private Arbitrary<JsonObject> unknownMembers() {
    return JsonGenerators.objects(unknownNames(), json.values());
  }
}
