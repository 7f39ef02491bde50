package dev.aguiwire.run.internal.writer;

import dev.aguiwire.run.RunWriter;
import java.lang.System.Logger.Level;

/** The package's log, which is where the exceptions that a client is not shown end up. */
public final class Diagnostics {
  private Diagnostics() {}

  public static void error(String message, Throwable cause) {
    logger().log(Level.ERROR, message, cause);
  }

  public static void warn(String message, Throwable cause) {
    logger().log(Level.WARNING, message, cause);
  }

  public static void warn(String message) {
    logger().log(Level.WARNING, message);
  }

  public static void debug(String message, Throwable cause) {
    logger().log(Level.DEBUG, message, cause);
  }

  private static System.Logger logger() {
    return System.getLogger(RunWriter.class.getName());
  }
}
