package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import org.jspecify.annotations.Nullable;

/** Says, in one line for the user, why a command cannot run. */
final class CommandException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final int status;

  CommandException(String message) {
    this(message, null, ExitStatus.TROUBLE);
  }

  private CommandException(String message, @Nullable Throwable cause, int status) {
    super(message, cause);
    this.status = status;
  }

  /** Returns the same failure, with the name of the source that it happened in. */
  static CommandException in(String source, RuntimeException failure) {
    return new CommandException(
        Failures.describe(source, failure), failure, Failures.status(failure));
  }

  int status() {
    return status;
  }
}
