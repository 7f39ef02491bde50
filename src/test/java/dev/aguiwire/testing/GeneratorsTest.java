package dev.aguiwire.testing;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static dev.aguiwire.ProtocolVersion.V1_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.message.MessageContent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GeneratorsTest {
  @Test
  void everyFieldOfEveryRecordIsGeneratedAndEveryOptionalOneIsLeftOutToo() {
    Set<String> possible = new HashSet<>();
    collectPossible(ValueType.of(Event.class), possible);
    collectPossible(ValueType.of(AgentCapabilities.class), possible);

    assertThat(possible).contains("FileSource.provider", "no ToolCall.encryptedValueType");
    assertThat(seenIn(Generators.sample(Generators.of(V1_1).documents(), 1, 2000)))
        .isEqualTo(possible);
  }

  @Test
  void nothingIsUnknownToTheVersionUnlessAskedFor() {
    assertThat(Generators.sample(Generators.of(V1_0).documents(), 2, 500))
        .noneMatch(value -> UnknownMaterial.isIn(value, V1_0));
  }

  @Test
  void unknownMaterialOfEveryKindIsGenerated() {
    Generators generators = Generators.of(V1_0).withUnknownMaterial();

    assertThat(seenIn(Generators.sample(generators.documents(), 3, 2000)))
        .contains("UnknownEvent", "UnknownMessage", "UnknownPart", "UnknownSource")
        .contains("UnknownRunOutcome", "UnknownSubagentOutcome", "UnknownOperation")
        .contains("unknown member", "unknown value", "ToolCall.encryptedValueType");
  }

  private static void collectPossible(ValueType type, Set<String> possible) {
    switch (type.kind()) {
      case LIST, PATCH, CONTENT -> collectPossible(type.element(), possible);
      case UNION ->
          type.union().members().forEach(m -> collectPossible(ValueType.of(m.type()), possible));
      case RECORD -> {
        for (Field field : type.shape().fields()) {
          possible.add(type.shape().name() + "." + field.name());
          if (!field.isRequired()) {
            possible.add("no " + type.shape().name() + "." + field.name());
          }
          collectPossible(field.type(), possible);
        }
      }
      default -> {}
    }
  }

  private static Set<String> seenIn(List<?> values) {
    Set<String> seen = new HashSet<>();
    collectSeen(values, seen);
    return seen;
  }

  private static void collectSeen(Object value, Set<String> seen) {
    if (value instanceof List<?> list) {
      list.forEach(element -> collectSeen(element, seen));
      return;
    }
    ValueType type = ValueType.of(value.getClass());
    switch (type.kind()) {
      case PATCH -> collectSeen(((JsonPatch) value).operations(), seen);
      case CONTENT -> {
        if (value instanceof MessageContent.Parts parts) {
          collectSeen(parts.parts(), seen);
        }
      }
      case UNION -> seen.add(value.getClass().getSimpleName());
      case VOCABULARY -> {
        if (!type.knownValues().contains(value.toString())) {
          seen.add("unknown value");
        }
      }
      case RECORD -> collectSeen(value, type.shape(), seen);
      default -> {}
    }
  }

  private static void collectSeen(Object record, Shape shape, Set<String> seen) {
    if (!shape.isOpen() && !shape.extensionsOf(record).isEmpty()) {
      seen.add("unknown member");
    }
    for (Field field : shape.fields()) {
      Object value = field.valueIn(record);
      seen.add((value == null ? "no " : "") + shape.name() + "." + field.name());
      if (value != null) {
        collectSeen(value, seen);
      }
    }
  }
}
