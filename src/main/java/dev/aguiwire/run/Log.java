package dev.aguiwire.run;

import java.lang.System.Logger.Level;

/** The package's log, which is where the exceptions that a client is not shown end up. */
final class Log {
  private Log() {}

  static void error(String message, Throwable cause) {
    logger().log(Level.ERROR, message, cause);
  }

  static void warn(String message, Throwable cause) {
    logger().log(Level.WARNING, message, cause);
  }

  static void warn(String message) {
    logger().log(Level.WARNING, message);
  }

  static void debug(String message, Throwable cause) {
    logger().log(Level.DEBUG, message, cause);
  }

  private static System.Logger logger() {
    return System.getLogger(RunWriter.class.getName());
  }
}
