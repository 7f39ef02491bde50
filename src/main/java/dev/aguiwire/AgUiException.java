package dev.aguiwire;

import org.jspecify.annotations.Nullable;

/**
 * The base of every exception that this library defines. A wrong argument or a call at the wrong
 * time is a fault in the caller, and gets the JDK's own exceptions instead.
 */
public class AgUiException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message says what went wrong, and where. */
  public AgUiException(String message) {
    super(message);
  }

  /** Creates an exception with a cause. */
  public AgUiException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
