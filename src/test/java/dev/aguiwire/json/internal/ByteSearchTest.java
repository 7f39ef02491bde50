package dev.aguiwire.json.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
  @Test
  void theFirstLineEndIsFoundAtEveryOffsetAndPastOtherControlBytes() {
    var random = new Random(1);
    byte[] others = {'a', 'a', 'a', 'a', 'a', 'a', 14, (byte) 0x8a, (byte) 0xff, '\t', 0};
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = new byte[random.nextInt(120)];
      int kinds = 1 + random.nextInt(others.length);
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] =
            random.nextInt(60) == 0
                ? (byte) (round % 2 == 0 ? '\n' : '\r')
                : others[random.nextInt(kinds)];
      }
      int end = random.nextInt(bytes.length + 1);
      int from = random.nextInt(end + 1);
      int expected = from;
      while (expected < end && bytes[expected] != '\n' && bytes[expected] != '\r') {
        expected++;
      }

      assertThat(ByteSearch.lineEnd(bytes, from, end)).isEqualTo(expected);
    }
  }
}
