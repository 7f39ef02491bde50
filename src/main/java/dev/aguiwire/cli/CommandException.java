package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;

/** Says, in one line for the user, why a command cannot run. */
final class CommandException extends AgUiException {
  private static final long serialVersionUID = 1L;

  CommandException(String message) {
    super(message);
  }
}
