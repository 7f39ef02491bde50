package dev.aguiwire.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NameIndexTest {
  private static final int UNSPREAD =
      BigInteger.valueOf(NameIndex.hashOf("\1"))
          .modInverse(BigInteger.ONE.shiftLeft(32))
          .intValue();

  /** Leading NULs leave a hash code as it is, so each count of them gives a colliding name. */
  private static String nameWithHash(int hash, int nuls) {
    StringBuilder digits = new StringBuilder();
    for (long rest = Integer.toUnsignedLong(hash * UNSPREAD); rest > 0; rest /= 31) {
      digits.insert(0, (char) (rest % 31));
    }
    String name = "\0".repeat(nuls) + digits;
    assertThat(NameIndex.hashOf(name)).isEqualTo(hash);
    return name;
  }

  /** For each bit, names whose hashes differ from the others' in that bit alone, or in none. */
  private static List<String> closeNames() {
    List<String> names = new ArrayList<>();
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      for (int nuls = 0; nuls <= bit % 3; nuls++) {
        names.add(nameWithHash(0x12345678 ^ (1 << bit), nuls));
      }
    }
    Collections.shuffle(names, new Random(1));
    return names;
  }

  @Test
  void namesWhoseHashesDifferInOneBitOrNoneAreToldApart() {
    List<String> names = closeNames();
    JsonObject.Builder built = JsonObject.builder();
    JsonObject grown = JsonObject.EMPTY;
    for (String name : names) {
      built.put(name, name);
      grown = grown.with(name, name);
    }

    for (JsonObject whole : List.of(built.build(), grown)) {
      assertThat(whole.has(nameWithHash(0x12345678, 0))).isFalse();
      JsonObject object = whole;
      for (int gone = 0; gone < names.size(); gone++) {
        for (int i = 0; i < names.size(); i++) {
          assertThat(object.get(names.get(i)))
              .isEqualTo(i < gone ? null : JsonString.of(names.get(i)));
        }
        object = object.without(names.get(gone));
      }
      assertThat(object).isEqualTo(JsonObject.EMPTY);
    }
  }
}
