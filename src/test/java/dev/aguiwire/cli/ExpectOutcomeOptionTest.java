package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExpectOutcomeOptionTest {
  private static final String FAILED = "conformance-fixtures/valid/failed-run.sse";

  @Test
  void anUnexpectedOutcomeExitsWithOneAndSaysWhy() {
    Agui run = Agui.run("check", "--expect-outcome", "success,awaiting-tools", FAILED);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("success or awaiting-tools", "provider closed the connection");
    assertThat(Agui.run("check", "--expect-outcome", "success,failed", FAILED).status()).isZero();
  }

  @Test
  void anUnknownOutcomeIsAUsageErrorThatListsTheKnownOnes() {
    Agui run = Agui.run("check", "--expect-outcome", "truncated", FAILED);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("success, awaiting-tools, interrupted, cancelled, failed");
  }
}
