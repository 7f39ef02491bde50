package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.CollidingNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds objects and arrays to the JDK's collections as they grow past each size of tree and empty.
 */
class PersistentContainersTest {
  private static final int STEPS = 8000;

  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(ints = {0, 32, 33, 1025})
  void anArrayChangesAsAListDoesAndEarlierVersionsStay(int initialSize) {
    List<JsonValue> model = new ArrayList<>();
    while (model.size() < initialSize) {
      model.add(value());
    }
    JsonArray first = JsonArray.of(model);
    String firstText = first.toString();
    JsonArray array = first;
    for (int step = 0; step < STEPS || !model.isEmpty(); step++) {
      JsonValue value = value();
      int index = random.nextInt(model.size() + 1);
      if (index == model.size() || (step < STEPS && random.nextBoolean())) {
        model.add(index, value);
        array = array.insert(index, value);
      } else if (random.nextInt(3) == 0) {
        model.set(index, value);
        array = array.with(index, value);
      } else {
        assertThat(array.get(index)).isSameAs(model.remove(index));
        array = array.without(index);
      }
      if (step % 500 == 0) {
        assertThat(array.elements()).isEqualTo(model);
        assertMeasured(array);
      }
    }
    assertThat(array).isEqualTo(JsonArray.EMPTY);
    assertMeasured(array);
    assertThat(first).hasToString(firstText);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 32, 33, 34, 3000})
  void anObjectChangesAsALinkedMapDoesEvenWhereHashCodesCollide(int initialPuts) {
    Map<String, JsonValue> model = new LinkedHashMap<>();
    JsonObject.Builder builder = JsonObject.builder();
    for (int i = 0; i < initialPuts; i++) {
      String name = name();
      JsonValue value = value();
      model.put(name, value);
      builder.put(name, value);
    }
    JsonObject first = builder.build();
    String firstText = first.toString();
    JsonObject object = first;
    for (int step = 0; step < STEPS; step++) {
      if (step % 500 == 0) {
        assertThat(List.copyOf(object.members().entrySet()))
            .isEqualTo(List.copyOf(model.entrySet()));
        assertMeasured(object);
      }
      String name = name();
      assertThat(object.get(name)).isSameAs(model.get(name));
      if (random.nextInt(3) == 0) {
        model.remove(name);
        object = object.without(name);
      } else {
        model.put(name, value());
        object = object.with(name, model.get(name));
      }
    }
    for (String name : model.keySet()) {
      object = object.without(name);
    }
    assertThat(object).isEqualTo(JsonObject.EMPTY).hasSameHashCodeAs(JsonObject.EMPTY);
    assertMeasured(object);
    assertThat(object.with("a", 1)).hasToString("{\"a\":1}");
    assertThat(first).hasToString(firstText);
  }

  @Test
  void anArrayGrownByAppendsHoldsEachElementInItsPlace() {
    List<JsonValue> model = new ArrayList<>();
    JsonArray array = JsonArray.EMPTY;
    while (model.size() < 34_000) {
      model.add(value());
      array = array.append(model.get(model.size() - 1));
    }
    assertThat(IntStream.range(0, array.size()).mapToObj(array::get).toList()).isEqualTo(model);
    assertMeasured(array);
  }

  private static void assertMeasured(JsonValue value) {
    String text = value.toString();
    assertThat(value.textLength()).isEqualTo(text.length());
    assertThat(value.depth()).isEqualTo(text.indexOf('[', 1) < 0 ? 1 : 2);
  }

  private String name() {
    int number = random.nextInt(1500);
    return random.nextBoolean() ? CollidingNames.name(number) : "key" + number;
  }

  private JsonValue value() {
    return random.nextInt(500) == 0 ? JsonArray.EMPTY : JsonNumber.of(random.nextInt());
  }
}
