package dev.aguiwire.springai;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Spring AI's token counts, in the protocol's terms. No provider's module is a dependency. */
final class Usages {
  private static final String MODULES = "org.springframework.ai.";

  private Usages() {}

  /** Only the class of a request's options tells which provider's module will serve it. */
  static @Nullable String providerOf(@Nullable ChatOptions options) {
    String name = options == null ? "" : options.getClass().getPackageName();
    String module =
        name.startsWith(MODULES) ? name.substring(MODULES.length()).split("\\.", 2)[0] : "";
    return module.matches("|chat|model") ? null : module;
  }

  /** Returns nothing for the zeros with which Spring AI says that a chunk has no counts. */
  static Optional<TokenUsage> of(Usage usage) {
    long input = requireNonNullElse(usage.getPromptTokens(), 0);
    long output = requireNonNullElse(usage.getCompletionTokens(), 0);
    if (input + output == 0) {
      return Optional.empty();
    }
    Long read = usage.getCacheReadInputTokens();
    Long written = usage.getCacheWriteInputTokens();
    Object own = usage.getNativeUsage();
    if (own != null && own.getClass().getName().matches(".*\\.(anthropic|bedrockruntime)\\..*")) {
      // These two count cached tokens apart from the prompt's.
      input += requireNonNullElse(read, 0L) + requireNonNullElse(written, 0L);
    }
    Number reasoning =
        part(part(own, "completionTokensDetails"), "reasoningTokens") instanceof Number count
            ? count
            : null;
    if (part(usage, "getThoughtsTokenCount") instanceof Number thoughts) {
      // Google counts them apart from the reply's.
      reasoning = thoughts;
      output += thoughts.longValue();
    }
    return Optional.of(
        TokenUsage.of()
            .withInputTokens(input)
            .withOutputTokens(output)
            .withCachedInputTokens(read)
            .withCacheWriteInputTokens(written)
            .withReasoningTokens(reasoning));
  }

  private static @Nullable Object part(@Nullable Object whole, String accessor) {
    var method = whole == null ? null : ClassUtils.getMethodIfAvailable(whole.getClass(), accessor);
    Object value = method == null ? null : ReflectionUtils.invokeMethod(method, whole);
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }
}
