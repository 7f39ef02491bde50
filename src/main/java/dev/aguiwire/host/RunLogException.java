package dev.aguiwire.host;

import dev.aguiwire.AgUiException;
import org.jspecify.annotations.Nullable;

/** The run log could not be read or written, or its tables have a layout of a later release. */
public final class RunLogException extends AgUiException {
  private static final long serialVersionUID = 1L;

  RunLogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
