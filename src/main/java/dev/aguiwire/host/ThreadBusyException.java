package dev.aguiwire.host;

import dev.aguiwire.AgUiException;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.Text;

/**
 * A run was refused because another is under way on its thread. Wait for that one, or cancel it.
 */
public final class ThreadBusyException extends AgUiException {
  private static final long serialVersionUID = 1L;

  ThreadBusyException(ThreadId thread) {
    super(
        "thread "
            + Text.quote(thread)
            + " is busy with another run; wait for that run to end, or cancel it");
  }
}
