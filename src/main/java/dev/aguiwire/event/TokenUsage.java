package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tokens spent on one model. An absent count is unknown, not zero.
 *
 * @param provider the vendor of the model, in lower case; null if absent
 * @param model the name of the model; null if absent
 * @param inputTokens all prompt tokens, cached ones included; null if absent
 * @param outputTokens all generated tokens, reasoning included; null if absent
 * @param totalTokens the sum of the input and output tokens; null if absent
 * @param reasoningTokens the share of the output that was reasoning; null if absent
 * @param cachedInputTokens the share of the input that was read from a cache; null if absent
 * @param cacheWriteInputTokens the share of the input that was written to a cache; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The tokens spent on one model. An absent count is unknown, not zero.")
public record TokenUsage(
    @Protobuf(1) @Schema(description = "The vendor of the model, in lower case.")
        @Nullable String provider,
    @Protobuf(2) @Schema(description = "The name of the model.") @Nullable String model,
    @Protobuf(3)
        @Schema(
            description = "All prompt tokens, cached ones included.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long inputTokens,
    @Protobuf(4)
        @Schema(
            description = "All generated tokens, reasoning included.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long outputTokens,
    @Protobuf(5)
        @Schema(
            description = "The sum of the input and output tokens.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long totalTokens,
    @Protobuf(6)
        @Schema(
            description = "The share of the output that was reasoning.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long reasoningTokens,
    @Protobuf(7)
        @Schema(
            description = "The share of the input that was read from a cache.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long cachedInputTokens,
    @Protobuf(8)
        @Schema(
            description = "The share of the input that was written to a cache.",
            minimum = "0",
            maximum = Require.MAX_INTEGER_TEXT)
        @Nullable Long cacheWriteInputTokens,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public TokenUsage {
    Require.count(inputTokens, "inputTokens");
    Require.count(outputTokens, "outputTokens");
    Require.count(totalTokens, "totalTokens");
    Require.count(reasoningTokens, "reasoningTokens");
    Require.count(cachedInputTokens, "cachedInputTokens");
    Require.count(cacheWriteInputTokens, "cacheWriteInputTokens");
    Require.onlyUnknown(extensions, TokenUsage.class);
  }

  /** Returns an instance with every field absent. */
  public static TokenUsage of() {
    return new TokenUsage(null, null, null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code provider}, or without one if null. */
  public TokenUsage withProvider(@Nullable String provider) {
    return with(draft -> draft.provider = provider);
  }

  /** Returns a copy with the given {@code model}, or without one if null. */
  public TokenUsage withModel(@Nullable String model) {
    return with(draft -> draft.model = model);
  }

  /** Returns a copy with the given {@code inputTokens}, or without one if null. */
  public TokenUsage withInputTokens(@Nullable Long inputTokens) {
    return with(draft -> draft.inputTokens = inputTokens);
  }

  /** Returns a copy with the given {@code inputTokens}. */
  public TokenUsage withInputTokens(long inputTokens) {
    return withInputTokens(Long.valueOf(inputTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code inputTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withInputTokens(@Nullable Number inputTokens) {
    return withInputTokens(whole(inputTokens, "inputTokens"));
  }

  /** Returns a copy with the given {@code outputTokens}, or without one if null. */
  public TokenUsage withOutputTokens(@Nullable Long outputTokens) {
    return with(draft -> draft.outputTokens = outputTokens);
  }

  /** Returns a copy with the given {@code outputTokens}. */
  public TokenUsage withOutputTokens(long outputTokens) {
    return withOutputTokens(Long.valueOf(outputTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code outputTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withOutputTokens(@Nullable Number outputTokens) {
    return withOutputTokens(whole(outputTokens, "outputTokens"));
  }

  /** Returns a copy with the given {@code totalTokens}, or without one if null. */
  public TokenUsage withTotalTokens(@Nullable Long totalTokens) {
    return with(draft -> draft.totalTokens = totalTokens);
  }

  /** Returns a copy with the given {@code totalTokens}. */
  public TokenUsage withTotalTokens(long totalTokens) {
    return withTotalTokens(Long.valueOf(totalTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code totalTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withTotalTokens(@Nullable Number totalTokens) {
    return withTotalTokens(whole(totalTokens, "totalTokens"));
  }

  /** Returns a copy with the given {@code reasoningTokens}, or without one if null. */
  public TokenUsage withReasoningTokens(@Nullable Long reasoningTokens) {
    return with(draft -> draft.reasoningTokens = reasoningTokens);
  }

  /** Returns a copy with the given {@code reasoningTokens}. */
  public TokenUsage withReasoningTokens(long reasoningTokens) {
    return withReasoningTokens(Long.valueOf(reasoningTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code reasoningTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withReasoningTokens(@Nullable Number reasoningTokens) {
    return withReasoningTokens(whole(reasoningTokens, "reasoningTokens"));
  }

  /** Returns a copy with the given {@code cachedInputTokens}, or without one if null. */
  public TokenUsage withCachedInputTokens(@Nullable Long cachedInputTokens) {
    return with(draft -> draft.cachedInputTokens = cachedInputTokens);
  }

  /** Returns a copy with the given {@code cachedInputTokens}. */
  public TokenUsage withCachedInputTokens(long cachedInputTokens) {
    return withCachedInputTokens(Long.valueOf(cachedInputTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code cachedInputTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withCachedInputTokens(@Nullable Number cachedInputTokens) {
    return withCachedInputTokens(whole(cachedInputTokens, "cachedInputTokens"));
  }

  /** Returns a copy with the given {@code cacheWriteInputTokens}, or without one if null. */
  public TokenUsage withCacheWriteInputTokens(@Nullable Long cacheWriteInputTokens) {
    return with(draft -> draft.cacheWriteInputTokens = cacheWriteInputTokens);
  }

  /** Returns a copy with the given {@code cacheWriteInputTokens}. */
  public TokenUsage withCacheWriteInputTokens(long cacheWriteInputTokens) {
    return withCacheWriteInputTokens(Long.valueOf(cacheWriteInputTokens));
  }

  /**
   * Returns a copy with a count that a provider gave, as an {@code Integer} for instance, or
   * without {@code cacheWriteInputTokens} if null.
   *
   * @since 1.1
   */
  public TokenUsage withCacheWriteInputTokens(@Nullable Number cacheWriteInputTokens) {
    return withCacheWriteInputTokens(whole(cacheWriteInputTokens, "cacheWriteInputTokens"));
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public TokenUsage withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  /**
   * Returns the sum of this and another entry. Each count is the sum of those that are present, and
   * stays absent if neither is. The provider, the model and the unknown members are each kept only
   * where the two agree.
   *
   * @throws IllegalArgumentException if a sum exceeds 2<sup>53</sup>&minus;1
   */
  public TokenUsage plus(TokenUsage other) {
    return new TokenUsage(
        Objects.equals(provider, other.provider) ? provider : null,
        Objects.equals(model, other.model) ? model : null,
        add(inputTokens, other.inputTokens),
        add(outputTokens, other.outputTokens),
        add(totalTokens, other.totalTokens),
        add(reasoningTokens, other.reasoningTokens),
        add(cachedInputTokens, other.cachedInputTokens),
        add(cacheWriteInputTokens, other.cacheWriteInputTokens),
        extensions.equals(other.extensions) ? extensions : JsonObject.EMPTY);
  }

  /** Returns the {@linkplain #plus sum} of all the entries. With none, every field is absent. */
  public static TokenUsage sum(List<TokenUsage> entries) {
    return entries.stream().reduce(TokenUsage::plus).orElseGet(TokenUsage::of);
  }

  /**
   * Returns one {@linkplain #plus sum} for each provider and model, in order of first appearance.
   */
  public static List<TokenUsage> sumPerModel(List<TokenUsage> entries) {
    Map<String, TokenUsage> sums = new LinkedHashMap<>();
    for (TokenUsage entry : entries) {
      sums.merge(keyPart(entry.provider) + keyPart(entry.model), entry, TokenUsage::plus);
    }
    return List.copyOf(sums.values());
  }

  // The length keeps "a" + "bc" apart from "ab" + "c".
  private static String keyPart(@Nullable String name) {
    return name == null ? "-" : name.length() + ":" + name;
  }

  private static @Nullable Long add(@Nullable Long a, @Nullable Long b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return a + b;
  }

  private static @Nullable Long whole(@Nullable Number count, String name) {
    if (count != null && count.doubleValue() != (double) count.longValue()) {
      throw new IllegalArgumentException(name + " must be a whole number but was " + count);
    }
    return count == null ? null : Long.valueOf(count.longValue());
  }

  private TokenUsage with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new TokenUsage(
        draft.provider,
        draft.model,
        draft.inputTokens,
        draft.outputTokens,
        draft.totalTokens,
        draft.reasoningTokens,
        draft.cachedInputTokens,
        draft.cacheWriteInputTokens,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    @Nullable String provider = provider();
    @Nullable String model = model();
    @Nullable Long inputTokens = inputTokens();
    @Nullable Long outputTokens = outputTokens();
    @Nullable Long totalTokens = totalTokens();
    @Nullable Long reasoningTokens = reasoningTokens();
    @Nullable Long cachedInputTokens = cachedInputTokens();
    @Nullable Long cacheWriteInputTokens = cacheWriteInputTokens();
    JsonObject extensions = extensions();
  }
}
