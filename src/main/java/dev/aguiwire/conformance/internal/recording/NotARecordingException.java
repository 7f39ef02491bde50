package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;

/** Thrown for a file that holds neither AG-UI events nor a request, or not readably. */
public final class NotARecordingException extends AgUiException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  NotARecordingException(String whatItIs) {
    this("not an AG-UI recording", whatItIs);
  }

  private NotARecordingException(String verdict, String why) {
    super(verdict + ": " + why);
    this.reason = why;
  }

  String reason() {
    return reason;
  }

  /** Returns one for events that are there, but were saved in a way that leaves them in doubt. */
  static NotARecordingException unclear(String why) {
    return new NotARecordingException("not checked", why);
  }
}
