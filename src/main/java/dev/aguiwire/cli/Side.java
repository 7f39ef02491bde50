package dev.aguiwire.cli;

import dev.aguiwire.conformance.Checker;
import java.util.Locale;

/** The values of {@code --as}: whose findings are wanted. */
enum Side {
  PRODUCER,
  CONSUMER;

  Checker checker() {
    return this == CONSUMER ? Checker.consumer() : Checker.producer();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
