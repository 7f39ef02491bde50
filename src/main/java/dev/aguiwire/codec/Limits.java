package dev.aguiwire.codec;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The bounds on input that keep time and memory in proportion, whatever a peer sends. Start from
 * {@link #defaults()}. Input that reaches a bound passes; input that goes past it is refused with a
 * {@link LimitExceededException}.
 *
 * <p>Instances are immutable and safe to share between threads.
 */
public final class Limits {
  private static final Limits DEFAULTS = new Limits(defaultValues());

  private final int[] values;

  private Limits(int[] values) {
    this.values = values;
  }

  private static int[] defaultValues() {
    int[] values = new int[Limit.all().size()];
    for (Limit limit : Limit.all()) {
      values[limit.index()] = limit.defaultValue();
    }
    return values;
  }

  /** Returns the limits that apply where no others are given. */
  public static Limits defaults() {
    return DEFAULTS;
  }

  /** Returns the value of one limit. */
  public int get(Limit limit) {
    return values[limit.index()];
  }

  /**
   * Returns these limits with another value for one of them.
   *
   * @throws IllegalArgumentException if the value is not positive
   */
  public Limits with(Limit limit, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(limit + " must be at least 1 but was " + value);
    }
    int[] changed = values.clone();
    changed[limit.index()] = value;
    return new Limits(changed);
  }

  /** Returns the value of {@link Limit#FRAME_BYTES}. */
  public int maxFrameBytes() {
    return get(Limit.FRAME_BYTES);
  }

  /** Returns these limits with another value for {@link Limit#FRAME_BYTES}. */
  public Limits withMaxFrameBytes(int value) {
    return with(Limit.FRAME_BYTES, value);
  }

  /** Returns the value of {@link Limit#NESTING_DEPTH}. */
  public int maxDepth() {
    return get(Limit.NESTING_DEPTH);
  }

  /** Returns these limits with another value for {@link Limit#NESTING_DEPTH}. */
  public Limits withMaxDepth(int value) {
    return with(Limit.NESTING_DEPTH, value);
  }

  /** Returns the value of {@link Limit#NUMBER_LENGTH}. */
  public int maxNumberLength() {
    return get(Limit.NUMBER_LENGTH);
  }

  /** Returns these limits with another value for {@link Limit#NUMBER_LENGTH}. */
  public Limits withMaxNumberLength(int value) {
    return with(Limit.NUMBER_LENGTH, value);
  }

  /** Returns the value of {@link Limit#OPEN_ITEMS}. */
  public int maxOpenItems() {
    return get(Limit.OPEN_ITEMS);
  }

  /** Returns these limits with another value for {@link Limit#OPEN_ITEMS}. */
  public Limits withMaxOpenItems(int value) {
    return with(Limit.OPEN_ITEMS, value);
  }

  /** Returns the value of {@link Limit#FINDINGS}. */
  public int maxFindings() {
    return get(Limit.FINDINGS);
  }

  /** Returns these limits with another value for {@link Limit#FINDINGS}. */
  public Limits withMaxFindings(int value) {
    return with(Limit.FINDINGS, value);
  }

  /** Returns the value of {@link Limit#GZIP_EXPANSION}. */
  public int maxGzipExpansion() {
    return get(Limit.GZIP_EXPANSION);
  }

  /** Returns these limits with another value for {@link Limit#GZIP_EXPANSION}. */
  public Limits withMaxGzipExpansion(int value) {
    return with(Limit.GZIP_EXPANSION, value);
  }

  /** Returns the value of {@link Limit#STATE_SIZE}. */
  public int maxStateSize() {
    return get(Limit.STATE_SIZE);
  }

  /** Returns these limits with another value for {@link Limit#STATE_SIZE}. */
  public Limits withMaxStateSize(int value) {
    return with(Limit.STATE_SIZE, value);
  }

  /** Returns the value of {@link Limit#STATE_DEPTH}. */
  public int maxStateDepth() {
    return get(Limit.STATE_DEPTH);
  }

  /** Returns these limits with another value for {@link Limit#STATE_DEPTH}. */
  public Limits withMaxStateDepth(int value) {
    return with(Limit.STATE_DEPTH, value);
  }

  /** Returns the value of {@link Limit#REQUEST_BYTES}. */
  public int maxRequestBytes() {
    return get(Limit.REQUEST_BYTES);
  }

  /** Returns these limits with another value for {@link Limit#REQUEST_BYTES}. */
  public Limits withMaxRequestBytes(int value) {
    return with(Limit.REQUEST_BYTES, value);
  }

  /** Returns the exception that refuses input which went past one of these limits. */
  public LimitExceededException exceeded(Limit limit) {
    return new LimitExceededException(limit, get(limit));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Limits limits && Arrays.equals(values, limits.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "Limits[", "]");
    for (Limit limit : Limit.all()) {
      text.add(limit + "=" + get(limit));
    }
    return text.toString();
  }
}
