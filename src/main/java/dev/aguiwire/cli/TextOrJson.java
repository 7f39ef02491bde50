package dev.aguiwire.cli;

import java.util.Locale;

/** The values of {@code --format} for a command that writes for people or for scripts. */
enum TextOrJson {
  TEXT,
  JSON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
