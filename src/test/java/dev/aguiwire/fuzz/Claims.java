package dev.aguiwire.fuzz;

import java.util.Objects;

/** Assertions light enough to run on every input. */
final class Claims {
  private Claims() {}

  static void same(Object expected, Object actual, String what) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError(what + ": expected " + expected + " but was " + actual);
    }
  }

  static void holds(boolean condition, String what) {
    if (!condition) {
      throw new AssertionError(what);
    }
  }

  /** Checks that a message cannot move a terminal's cursor or start a line. */
  static void harmless(String message) {
    holds(message.chars().noneMatch(Character::isISOControl), "a control character in " + message);
  }
}
