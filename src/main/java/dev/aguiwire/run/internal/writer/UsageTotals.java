package dev.aguiwire.run.internal.writer;

import static dev.aguiwire.stream.internal.rules.UsageShares.cacheExceedsInput;
import static dev.aguiwire.stream.internal.rules.UsageShares.reasoningExceedsOutput;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.json.JsonObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's usage, summed for each provider and model so that the protocol's sums always hold. */
public final class UsageTotals {

  /** What the reports for one model add up to. {@code tokens} counts each token once. */
  private record Sum(TokenUsage counts, long tokens) {}

  private final Map<TokenUsage, Sum> byModel = new HashMap<>();
  private final Map<TokenUsage, TokenUsage> entries = new LinkedHashMap<>();

  /** Adds a report and returns it as it was counted, or refuses one that contradicts itself. */
  public TokenUsage add(TokenUsage reported) {
    requireConsistent(reported);
    long tokens = tokens(reported);
    TokenUsage usage = reported.withExtensions(JsonObject.EMPTY);
    if (usage.totalTokens() != null || hasBothSides(usage)) {
      usage = usage.withTotalTokens(tokens);
    }
    TokenUsage model = TokenUsage.of().withProvider(usage.provider()).withModel(usage.model());
    Sum before = byModel.get(model);
    Sum after =
        before == null
            ? new Sum(usage, tokens)
            : new Sum(before.counts().plus(usage), before.tokens() + tokens);
    // The entry is made now, so that a sum beyond the protocol's range fails this call.
    entries.put(model, entry(after));
    byModel.put(model, after);
    return usage;
  }

  /** Returns the entries for the terminal event, or null if nothing was reported. */
  public @Nullable List<TokenUsage> entries() {
    return entries.isEmpty() ? null : List.copyOf(entries.values());
  }

  /** Leaves out the shares that exceed their whole, which another producer may have sent. */
  public static TokenUsage withoutImpossibleShares(TokenUsage usage) {
    TokenUsage kept = usage;
    if (cacheExceedsInput(usage)) {
      kept = kept.withCachedInputTokens(null).withCacheWriteInputTokens(null);
    }
    return reasoningExceedsOutput(usage) ? kept.withReasoningTokens(null) : kept;
  }

  // Reports that give different counts leave some sums partial. One that shows it is left out.
  private static TokenUsage entry(Sum sum) {
    TokenUsage entry = sum.counts();
    if (entry.totalTokens() != null || hasBothSides(entry)) {
      entry = entry.withTotalTokens(sum.tokens());
    }
    if (hasBothSides(entry) && sides(entry) != sum.tokens()) {
      entry = entry.withInputTokens(null).withOutputTokens(null);
    }
    return withoutImpossibleShares(entry);
  }

  private static long tokens(TokenUsage usage) {
    return hasBothSides(usage) ? sides(usage) : Math.max(sides(usage), count(usage.totalTokens()));
  }

  private static void requireConsistent(TokenUsage usage) {
    if (cacheExceedsInput(usage)) {
      throw new IllegalArgumentException(
          "cached tokens exceed inputTokens; if the provider counts them apart, add them to"
              + " inputTokens");
    }
    if (reasoningExceedsOutput(usage)) {
      throw new IllegalArgumentException(
          "reasoningTokens exceeds outputTokens; if the provider counts them apart, add them to"
              + " outputTokens");
    }
  }

  private static boolean hasBothSides(TokenUsage usage) {
    return usage.inputTokens() != null && usage.outputTokens() != null;
  }

  private static long sides(TokenUsage usage) {
    return count(usage.inputTokens()) + count(usage.outputTokens());
  }

  private static long count(@Nullable Long count) {
    return count == null ? 0 : count;
  }
}
