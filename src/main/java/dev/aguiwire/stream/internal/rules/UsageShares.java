package dev.aguiwire.stream.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;

/** The counts of a usage entry that are a part of another count, and so cannot exceed it. */
public final class UsageShares {
  private UsageShares() {}

  public static long cached(TokenUsage usage) {
    return requireNonNullElse(usage.cachedInputTokens(), 0L)
        + requireNonNullElse(usage.cacheWriteInputTokens(), 0L);
  }

  public static boolean cacheExceedsInput(TokenUsage usage) {
    return cached(usage) > requireNonNullElse(usage.inputTokens(), Long.MAX_VALUE);
  }

  public static boolean reasoningExceedsOutput(TokenUsage usage) {
    return requireNonNullElse(usage.reasoningTokens(), 0L)
        > requireNonNullElse(usage.outputTokens(), Long.MAX_VALUE);
  }
}
