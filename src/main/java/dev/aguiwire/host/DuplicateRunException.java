package dev.aguiwire.host;

import dev.aguiwire.AgUiException;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.Text;

/** A run was refused because its thread already has one with that id. A retry needs a new id. */
public final class DuplicateRunException extends AgUiException {
  private static final long serialVersionUID = 1L;

  DuplicateRunException(ThreadId thread, RunId run) {
    super(
        "thread "
            + Text.quote(thread)
            + " already has a run "
            + Text.quote(run)
            + "; follow that run, or use a new runId");
  }
}
