package dev.aguiwire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtocolVersionTest {
  @Test
  void versionsCompareAsTwoNumbers() {
    assertThat(ProtocolVersion.of("1.10"))
        .isGreaterThan(ProtocolVersion.of("1.9"))
        .isLessThan(ProtocolVersion.of("2.0"));
    assertThat(ProtocolVersion.of("1.1")).isSameAs(ProtocolVersion.V1_1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "1", "1.", ".1", "1.0.0", "draft", "+1.0", " 1.0", "١.٠", "1.99999999999"})
  void anythingElseIsUnreadable(String text) {
    assertThat(ProtocolVersion.parse(text)).isEmpty();
  }
}
