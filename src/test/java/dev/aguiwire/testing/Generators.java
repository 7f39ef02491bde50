package dev.aguiwire.testing;

import static dev.aguiwire.testing.JsonGenerators.pick;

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
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Arbitrary values of the model. They are made from each record's {@link Shape}, so a new record or
 * field is generated with no change here. Immutable.
 *
 * <p>Values are small and do not shrink: trees of jqwik combinators as large as the model are slow.
 */
public final class Generators {
  // No name of the protocol has this prefix.
  private static final String UNKNOWN = "x-";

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

  /** Returns the same values for the same seed, for a test that is not a jqwik property. */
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
    return Arbitraries.randomValue(
        random -> {
          int lot = random.nextInt(15);
          Class<?> root =
              lot == 0 ? AgentCapabilities.class : lot < 3 ? RunAgentInput.class : Event.class;
          return any(ValueType.of(root), random);
        });
  }

  /** Returns values of any record, union, id or vocabulary. */
  public <T> Arbitrary<T> values(Class<T> type) {
    return Arbitraries.randomValue(random -> type.cast(any(ValueType.of(type), random)));
  }

  private Object any(ValueType type, Random random) {
    return switch (type.kind()) {
      case STRING, ID -> type.fromText(json.string(random));
      case VOCABULARY ->
          type.fromText(
              isUnknown(5, random) ? unknownName(random) : pick(type.knownValues(), random));
      case POINTER -> json.pointer(random);
      case BOOLEAN -> random.nextBoolean();
      case JSON -> json.value(2, random);
      case OBJECT -> json.object("", 2, random);
      case INTEGER -> random.nextLong();
      case LIST -> list(type, Object.class, 0, random);
      case PATCH -> JsonPatch.of(list(type, JsonPatchOperation.class, 0, random));
      case CONTENT ->
          random.nextBoolean()
              ? MessageContent.of(json.string(random))
              : MessageContent.of(list(type, ContentPart.class, 0, random));
      case RECORD -> record(type.shape(), random);
      case UNION -> union(type.union(), random);
    };
  }

  private <T> List<T> list(ValueType type, Class<T> element, int least, Random random) {
    return Stream.generate(() -> element.cast(any(type.element(), random)))
        .limit(random.nextInt(least, 4))
        .toList();
  }

  private Object union(Union union, Random random) {
    if (isUnknown(union.tags().size() + 1, random)) {
      JsonObject members = json.object(UNKNOWN, 2, random);
      return union.unknown(members.with(union.discriminator(), unknownName(random)));
    }
    return record(pick(union.members(), random), random);
  }

  private Object record(Shape shape, Random random) {
    Object[] values = shape.fields().stream().map(field -> field(field, random)).toArray();
    boolean extended = shape.isOpen() ? random.nextBoolean() : isUnknown(4, random);
    return shape.create(values, extended ? json.object(UNKNOWN, 2, random) : JsonObject.EMPTY);
  }

  private @Nullable Object field(Field field, Random random) {
    if (field.isRequired()) {
      return present(field, random);
    } else if (random.nextBoolean() || !(field.isIn(version) || unknownMaterial)) {
      return null;
    }
    Object value = present(field, random);
    return value instanceof JsonNull ? null : value;
  }

  private Object present(Field field, Random random) {
    if (field.constant() != null) {
      return field.type().fromText(field.constant());
    }
    return switch (field.type().kind()) {
      case INTEGER -> integer(field.minimum(), field.maximum(), random);
      case LIST -> list(field.type(), Object.class, field.minItems(), random);
      default -> any(field.type(), random);
    };
  }

  private static long integer(long least, long most, Random random) {
    return random.nextBoolean()
        ? pick(List.of(least, most, 0L, 127L, 128L, 1L << 31, 1L << 32), random)
        : random.nextLong(least, most) >> random.nextInt(53);
  }

  private boolean isUnknown(int oneIn, Random random) {
    return unknownMaterial && random.nextInt(oneIn) == 0;
  }

  private String unknownName(Random random) {
    return UNKNOWN + json.string(random);
  }
}
