package dev.aguiwire.run;

import dev.aguiwire.AgUiException;
import dev.aguiwire.event.Interrupt;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/**
 * Thrown where a child agent had to complete and did not. Its result has what it did produce.
 *
 * <p>An agent that lets it pass fails, unless the child is suspended: then the run ends with the
 * child's interrupts.
 */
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

  /**
   * Returns what a suspended child asks if that is the failure, which a future may have wrapped.
   */
  static List<Interrupt> interruptsOf(Throwable failure) {
    boolean wrapped =
        failure instanceof CompletionException || failure instanceof ExecutionException;
    return (wrapped ? failure.getCause() : failure) instanceof ChildRunException child
        ? child.result.interrupts()
        : List.of();
  }
}
