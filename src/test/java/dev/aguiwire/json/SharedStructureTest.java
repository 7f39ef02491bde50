package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.json.Unshared.Stretch;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedStructureTest {
  private static JsonArray numbers(int count) {
    return JsonArray.of(IntStream.range(0, count).mapToObj(i -> JsonNumber.of((long) i)).toList());
  }

  private static JsonObject keys(int count) {
    JsonObject.Builder object = JsonObject.builder();
    IntStream.range(0, count).forEach(i -> object.put("k" + i, i));
    return object.build();
  }

  @Test
  void onlyTheChangedElementsOfALargeArrayAreLookedAt() {
    JsonArray old = numbers(50_000);
    JsonValue x = JsonString.of("x");
    JsonArray fresh = old.append(x).without(25_000).insert(7, x);
    assertThat(old.unsharedWith(fresh))
        .containsExactly(
            new Stretch<>(7, List.of(), List.of(x)),
            new Stretch<>(25_001, List.of(old.get(25_000)), List.of()),
            new Stretch<>(50_000, List.of(), List.of(x)));
    assertThat(JsonPatch.diff(old, fresh).operations())
        .containsExactly(
            AddOperation.of("/7", x), RemoveOperation.of("/25001"), AddOperation.of("/50000", x));
  }

  @Test
  void onlyTheChangedMembersOfALargeObjectAreLookedAt() {
    JsonObject old = keys(5_000);
    JsonObject fresh = old.with("k1", "x").without("k2500").with("new", 1);
    assertThat(old.unsharedWith(fresh)).map(m -> m.getKey()).containsExactly("k1", "k2500");
    assertThat(fresh.unsharedWith(old)).map(m -> m.getKey()).containsExactly("k1", "new");
  }

  @Test
  void arraysAreEqualThoughWhatTheyShareStandsElsewhere() {
    JsonArray same =
        JsonArray.of(IntStream.range(0, 200).mapToObj(i -> JsonString.of("a")).toList());
    assertThat(same.without(0).append(JsonString.of("a"))).isEqualTo(same);
    JsonArray counted = numbers(200);
    assertThat(counted.without(0).append(counted.get(0))).isNotEqualTo(counted);
  }

  @Test
  void diffAndEqualityGiveForEditedCopiesWhatTheyGiveForUnrelatedOnes() {
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      int size = List.of(0, 31, 33, 70, 1024).get(round % 5);
      JsonArray array = numbers(size);
      JsonObject object = keys(Math.min(size, 100));
      JsonValue old = JsonArray.of(array, object);
      for (int edits = random.nextInt(round % 3 == 0 ? 80 : 4); edits > 0; edits--) {
        int at = random.nextInt(array.size() + 1);
        JsonValue value = JsonNumber.of((long) (random.nextBoolean() ? at : -1));
        int edit = at == array.size() ? 0 : random.nextInt(3);
        array =
            edit == 0
                ? array.insert(at, value)
                : edit == 1 ? array.without(at) : array.with(at, value);
        object = edit == 1 ? object.without("k" + at % 110) : object.with("k" + at % 110, value);
      }
      JsonValue fresh = JsonArray.of(array, object);
      JsonValue unrelated = JsonValue.parse(fresh.toString());
      assertThat(JsonPatch.diff(old, fresh).apply(old)).isEqualTo(unrelated);
      assertThat(JsonPatch.diff(unrelated, fresh).isEmpty()).isTrue();
      assertThat(old.equals(fresh)).isEqualTo(old.equals(unrelated));
    }
  }
}
