package dev.aguiwire.testing;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what one logger warns of, and keeps it off the console meanwhile. */
public final class Logs extends Handler implements AutoCloseable {
  private final Logger logger;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  private Logs(Logger logger) {
    this.logger = logger;
  }

  public static Logs of(Class<?> owner) {
    var logs = new Logs(Logger.getLogger(owner.getName()));
    logs.logger.setUseParentHandlers(false);
    logs.logger.addHandler(logs);
    return logs;
  }

  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void publish(LogRecord entry) {
    if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
      warnings.add(entry.getMessage());
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setUseParentHandlers(true);
  }
}
