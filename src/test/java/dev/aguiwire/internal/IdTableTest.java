package dev.aguiwire.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.CollidingNames;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdTableTest {
  @Test
  void behavesAsAMapOnBothSidesOfThePointWhereIdsBecomeFingerprints() {
    IdTable<Integer> table = new IdTable<>();
    Map<String, Integer> model = new HashMap<>();
    Random random = new Random(3);
    int disagreements = 0;
    for (int i = 0; i < 300_000; i++) {
      String id = "id-" + random.nextInt(200_000);
      boolean agree =
          switch (i % 3) {
            case 0 -> Objects.equals(table.put(id, i), model.put(id, i));
            case 1 -> Objects.equals(table.putIfAbsent(id, i), model.putIfAbsent(id, i));
            default -> Objects.equals(table.get(id), model.get(id));
          };
      disagreements += agree ? 0 : 1;
    }

    assertThat(model.size()).isGreaterThan(120_000);
    assertThat(disagreements).isZero();
  }

  @Test
  void idsWithOneHashCodeHaveDifferentFingerprints() {
    assertThat(IntStream.range(0, 5000).mapToObj(CollidingNames::name).map(IdTable::fingerprint))
        .doesNotHaveDuplicates();
  }
}
