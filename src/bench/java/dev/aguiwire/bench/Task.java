package dev.aguiwire.bench;

import java.util.function.Consumer;

/** One contender's work in one contest, already checked to give the right result. */
@FunctionalInterface
interface Task {
  /**
   * Does the work once.
   *
   * @param results takes what is produced, so that the compiler cannot leave the work out
   * @return the units of work done, which are events unless the contest says otherwise
   */
  long run(Consumer<Object> results) throws Exception;

  /** Stops the benchmark if a contender gave the wrong result. */
  static void require(Object actual, Object expected, String what) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException(
          "%s: expected %.600s but was %.600s".formatted(what, expected, actual));
    }
  }
}
