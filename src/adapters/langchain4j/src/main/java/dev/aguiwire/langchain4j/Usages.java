package dev.aguiwire.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's token counts, in the protocol's terms. The shares are on each provider's subclass,
 * and no provider's module is a dependency.
 */
final class Usages {
  private Usages() {}

  static Optional<TokenUsage> of(ChatResponse response, ModelProvider provider) {
    var counts = response.tokenUsage();
    if (counts == null || (counts.inputTokenCount() == null && counts.outputTokenCount() == null)) {
      return Optional.empty();
    }
    Integer input = counts.inputTokenCount();
    Integer read = count(counts, "cacheReadInputTokens");
    Integer written = count(counts, "cacheCreationInputTokens");
    written = written != null ? written : count(counts, "cacheWriteInputTokens");
    if (input != null) {
      // The providers that name their cached tokens so count them apart from the prompt's.
      input += requireNonNullElse(read, 0) + requireNonNullElse(written, 0);
    }
    Integer output = counts.outputTokenCount();
    Integer thoughts = count(counts, "thoughtsTokenCount");
    if (thoughts != null) {
      // Google counts them apart from the reply's.
      output = requireNonNullElse(output, 0) + thoughts;
    }
    read = read != null ? read : count(counts, "cachedContentTokenCount");
    return Optional.of(
        TokenUsage.of()
            .withProvider(nameOf(provider))
            .withModel(response.modelName())
            .withInputTokens(input)
            .withOutputTokens(output)
            .withCachedInputTokens(
                read != null ? read : count(part(counts, "inputTokensDetails"), "cachedTokens"))
            .withCacheWriteInputTokens(written)
            .withReasoningTokens(
                thoughts != null
                    ? thoughts
                    : count(part(counts, "outputTokensDetails"), "reasoningTokens")));
  }

  private static @Nullable String nameOf(ModelProvider provider) {
    return provider == ModelProvider.OTHER
        ? null
        : provider.name().toLowerCase(Locale.ROOT).replace("open_ai", "openai");
  }

  private static @Nullable Integer count(@Nullable Object whole, String accessor) {
    return part(whole, accessor) instanceof Integer count ? count : null;
  }

  private static @Nullable Object part(@Nullable Object whole, String accessor) {
    try {
      return whole == null ? null : whole.getClass().getMethod(accessor).invoke(whole);
    } catch (ReflectiveOperationException anotherProvider) {
      return null;
    }
  }
}
