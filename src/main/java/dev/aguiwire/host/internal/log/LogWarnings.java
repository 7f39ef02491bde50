package dev.aguiwire.host.internal.log;

import dev.aguiwire.host.RunLog;
import java.lang.System.Logger.Level;

/** The logger of the run log. */
public final class LogWarnings {
  private static final System.Logger LOG = System.getLogger(RunLog.class.getName());

  private LogWarnings() {}

  public static void warn(String message) {
    LOG.log(Level.WARNING, message);
  }

  public static void warn(String message, Throwable cause) {
    LOG.log(Level.WARNING, message, cause);
  }
}
