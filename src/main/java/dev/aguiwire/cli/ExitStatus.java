package dev.aguiwire.cli;

/** The exit statuses that scripts rely on. Of several, the highest counts. */
final class ExitStatus {
  /** Done, and nothing of severity {@code error}. */
  static final int OK = 0;

  /** A recording is at fault. */
  static final int FAULT = 1;

  /** The command could not run. */
  static final int TROUBLE = 2;

  private ExitStatus() {}
}
