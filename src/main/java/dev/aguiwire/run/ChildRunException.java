package dev.aguiwire.run;

import dev.aguiwire.AgUiException;

/** Thrown where a child agent had to complete and did not. Its result has what it did produce. */
public final class ChildRunException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final transient ChildResult result;

  ChildRunException(ChildResult result) {
    super(result.toString(), result.cause());
    this.result = result;
  }

  /** Returns how the child ended. It is not kept by Java serialization. */
  public ChildResult result() {
    return result;
  }
}
