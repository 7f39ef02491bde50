package dev.aguiwire.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TokenUsageTest {
  private static TokenUsage on(String provider, String model) {
    return TokenUsage.of().withProvider(provider).withModel(model);
  }

  @Test
  void aCountThatNobodyReportedStaysAbsent() {
    TokenUsage sum =
        TokenUsage.sum(
            List.of(
                on("p", "a").withInputTokens(3).withOutputTokens(0),
                on("p", "b").withInputTokens(4)));

    assertThat(sum).isEqualTo(on("p", null).withInputTokens(7).withOutputTokens(0));
    assertThat(TokenUsage.sum(List.of())).isEqualTo(TokenUsage.of());
  }

  @Test
  void sumsPerModelKeepProvidersAndModelsApart() {
    List<TokenUsage> entries =
        List.of(
            on("a", "bc").withInputTokens(1),
            on("ab", "c").withInputTokens(2),
            on(null, "").withInputTokens(4),
            on("", null).withInputTokens(8),
            on("a", "bc").withInputTokens(16));

    assertThat(TokenUsage.sumPerModel(entries))
        .map(TokenUsage::inputTokens)
        .containsExactly(17L, 2L, 4L, 8L);
  }
}
