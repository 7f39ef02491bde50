package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;

/** Thrown for a file that holds neither AG-UI events nor a request. */
public final class NotARecordingException extends AgUiException {
  private static final long serialVersionUID = 1L;

  NotARecordingException(String whatItIs) {
    super("not an AG-UI recording: " + whatItIs);
  }
}
