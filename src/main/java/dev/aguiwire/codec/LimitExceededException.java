package dev.aguiwire.codec;

import dev.aguiwire.AgUiException;

/**
 * Input that went past one of the {@link Limits}. It may well conform to the protocol: if it comes
 * from a peer that you trust, raise the limit that the message names.
 */
public final class LimitExceededException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final int limitIndex;
  private final int value;

  LimitExceededException(Limit limit, int value) {
    super(
        "limit exceeded: more than "
            + value
            + " "
            + limit.description()
            + "; raise it with "
            + limit.flag()
            + " or Limits."
            + limit.wither());
    this.limitIndex = limit.index();
    this.value = value;
  }

  /** Returns the limit that the input went past. */
  public Limit limit() {
    return Limit.all().get(limitIndex);
  }

  /** Returns the value that the limit had. */
  public int value() {
    return value;
  }
}
