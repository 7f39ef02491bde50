package dev.aguiwire.kit;

/** Ends a scenario whose precondition never arose. An error noted before it still counts. */
public final class Skip extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the reason as the report gives it, such as "the endpoint reports no usage". */
  public Skip(String reason) {
    super(reason, null, false, false);
  }
}
