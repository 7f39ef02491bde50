package dev.aguiwire.json;

import dev.aguiwire.AgUiException;
import dev.aguiwire.internal.Text;

/**
 * A patch that does not fit the document it was applied to. The document is unchanged.
 *
 * <p>The two sides usually disagree about the state, and a snapshot brings them together again.
 */
public final class JsonPatchException extends AgUiException {
  private static final long serialVersionUID = 1;

  private final int operationIndex;
  private final transient JsonPatchOperation operation;
  private final String reason;

  JsonPatchException(int operationIndex, JsonPatchOperation operation, String reason) {
    super(
        "operation " + operationIndex + " (" + Text.quote(operation.op()) + ") failed: " + reason);
    this.operationIndex = operationIndex;
    this.operation = operation;
    this.reason = reason;
  }

  /** Returns the place of the failed operation in its patch, from 0. */
  public int operationIndex() {
    return operationIndex;
  }

  /** Returns the operation that failed. It does not survive Java serialization. */
  public JsonPatchOperation operation() {
    return operation;
  }

  /** Returns why it failed, such as {@code there is nothing at "/cart"}. */
  public String reason() {
    return reason;
  }
}
