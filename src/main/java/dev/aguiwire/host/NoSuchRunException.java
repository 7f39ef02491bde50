package dev.aguiwire.host;

import dev.aguiwire.AgUiException;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.Text;

/**
 * The log has no such run for this principal: it never existed, is past retention, or belongs to
 * someone else. The three are not told apart, so that nobody learns of the runs of others.
 */
public final class NoSuchRunException extends AgUiException {
  private static final long serialVersionUID = 1L;

  NoSuchRunException(ThreadId thread, RunId run) {
    super("there is no run " + Text.quote(run) + " in thread " + Text.quote(thread));
  }
}
