package dev.aguiwire.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.PublicApi;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every record of the model. */
class ModelTest {
  private static final Generators GENERATORS = Generators.of(ProtocolVersion.V1_1);

  static Stream<Shape> shapes() {
    return PublicApi.types().stream()
        .filter(type -> type.isRecord() && type != EventBase.class)
        .filter(
            type ->
                Stream.of(type.getRecordComponents())
                    .anyMatch(c -> c.getName().matches("base|extensions")))
        .map(Shape::of);
  }

  private static List<?> samples(Shape shape) {
    return Generators.sample(GENERATORS.values(shape.type()), 1, 12);
  }

  /** Builds the record again, with one field changed. */
  private static Object rebuilt(Shape shape, Object record, Field changed, Object value) {
    Object[] values =
        shape.fields().stream().map(f -> f == changed ? value : f.valueIn(record)).toArray();
    return shape.create(values, shape.extensionsOf(record));
  }

  @Test
  void everyOfficialObjectDefinitionIsCovered() {
    // 98 definitions, less 7 unions, 3 mix-ins, 4 vocabularies and 5 plain values.
    assertThat(shapes()).hasSize(79);
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void aStateThatTheSchemaForbidsCannotBeBuilt(Shape shape) {
    Object record = samples(shape).get(0);
    for (Field field : shape.fields()) {
      if (field.isLater()) {
        continue; // No constructor sees it.
      }
      List<Object> forbidden = new ArrayList<>();
      if (field.isRequired() && field.component() >= 0) {
        forbidden.add(null);
      }
      switch (field.type().kind()) {
        case INTEGER -> forbidden.addAll(List.of(field.minimum() - 1, field.maximum() + 1));
        case JSON -> forbidden.addAll(field.isRequired() ? List.of() : List.of(JsonNull.INSTANCE));
        case LIST ->
            forbidden.add(field.minItems() > 0 ? List.of() : Stream.of((Object) null).toList());
        case VOCABULARY ->
            forbidden.addAll(field.constant() == null ? List.of() : List.of(Role.USER));
        default -> {}
      }
      for (Object value : forbidden) {
        assertThatThrownBy(
                () -> rebuilt(shape, record, field, value), "%s = %s", field.name(), value)
            .hasMessageStartingWith(field.name());
      }
      Object[] values = shape.fields().stream().map(f -> f.valueIn(record)).toArray();
      assertThatThrownBy(() -> shape.create(values, JsonObject.EMPTY.with(field.name(), 1)))
          .hasMessageContaining("known member");
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void eachFieldHasAWitherThatChangesOnlyThatField(Shape shape) throws Exception {
    List<?> samples = samples(shape);
    for (Field field : shape.fields()) {
      if (field.component() < 0 || field.isInBase()) {
        continue;
      }
      String name =
          "with" + Character.toUpperCase(field.name().charAt(0)) + field.name().substring(1);
      Method wither = shape.type().getMethod(name, field.accessor().getReturnType());
      for (int i = 1; i < samples.size(); i++) {
        Object value = field.valueIn(samples.get(i - 1));
        assertThat(wither.invoke(samples.get(i), value))
            .isEqualTo(rebuilt(shape, samples.get(i), field, value));
      }
    }
  }

  @Test
  void noListThatGoesInOrComesOutCanChangeARecord() {
    int lists = 0;
    for (Shape shape : shapes().toList()) {
      for (Field field : shape.fields()) {
        if (field.type().kind() != ValueType.Kind.LIST) {
          continue;
        }
        Object element =
            field.type().element().javaType() == String.class
                ? "text"
                : Generators.sample(GENERATORS.values(field.type().element().javaType()), 1, 1)
                    .get(0);
        List<Object> given = new ArrayList<>(List.of(element));
        List<?> held = (List<?>) field.valueIn(rebuilt(shape, samples(shape).get(0), field, given));
        given.clear();

        assertThat(held).hasSize(1);
        assertThatThrownBy(held::clear).isInstanceOf(UnsupportedOperationException.class);
        lists++;
      }
    }
    assertThat(lists).isEqualTo(14);
  }

  @Test
  void contentKeepsItsOwnCopyOfTheParts() {
    List<ContentPart> parts = new ArrayList<>(List.of(TextPart.of("a"), TextPart.of("b")));
    MessageContent content = new MessageContent.Parts(parts);
    parts.clear();

    assertThat(content.text()).isEqualTo("ab");
    assertThat(content).isNotEqualTo(MessageContent.of("ab"));
  }

  @Test
  void anUnknownVariantCannotHoldAKnownOne() {
    assertThatThrownBy(() -> new UnknownEvent(JsonObject.EMPTY.with("type", "RAW")))
        .hasMessage("\"RAW\" is known; use RawEvent");
    assertThatThrownBy(() -> new UnknownRunOutcome(JsonObject.EMPTY.with("type", 1)))
        .hasMessageContaining("a string");
  }

  @Test
  void anUnknownEventKeepsItsMembersThroughTheSharedWithers() {
    JsonObject json = JsonObject.EMPTY.with("type", "FUTURE").with("x", 1).with("metadata", "odd");

    UnknownEvent stamped = new UnknownEvent(json).withTimestamp(5);

    assertThat(stamped.json()).isEqualTo(json.with("timestamp", 5));
    assertThat(stamped.timestamp()).isEqualTo(5);
    assertThat(stamped.metadata()).isNull();
  }

  @Test
  void everyEventVisitsItsOwnMethodAndOtherwiseByDefault() {
    @SuppressWarnings("unchecked")
    var naming =
        (EventVisitor<String>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {EventVisitor.class},
                (proxy, method, arguments) -> method.getName());
    EventVisitor<EventType> fallback = Event::type;

    assertThat(Union.of(Event.class).members()).hasSize(31);
    for (Shape shape : Union.of(Event.class).members()) {
      var event = (Event) samples(shape).get(0);
      assertThat(event.accept(naming) + "Event").isEqualTo("visit" + shape.name());
      assertThat(event.accept(fallback)).isSameAs(EventType.of(shape.field("type").constant()));
    }
  }

  @Test
  void everyUnionHasAMemberThatCallersCannotName() {
    List<Class<?>> unions =
        shapes()
            .flatMap(shape -> shape.fields().stream())
            .map(Field::type)
            .flatMap(
                type ->
                    switch (type.kind()) {
                      case LIST, PATCH, CONTENT -> Stream.of(type, type.element());
                      default -> Stream.of(type);
                    })
            .filter(
                type ->
                    type.kind() == ValueType.Kind.UNION || type.kind() == ValueType.Kind.CONTENT)
            .<Class<?>>map(ValueType::javaType)
            .distinct()
            .toList();

    assertThat(Stream.concat(unions.stream(), Stream.of(Event.class)))
        .hasSize(8)
        .allMatch(
            union ->
                Stream.of(union.getPermittedSubclasses())
                    .anyMatch(m -> !Modifier.isPublic(m.getModifiers())));
  }
}
