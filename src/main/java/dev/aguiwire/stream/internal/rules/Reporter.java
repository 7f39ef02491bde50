package dev.aguiwire.stream.internal.rules;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.function.Consumer;

/**
 * Where the rules report on the event in hand. What comes of a finding is its receiver's policy.
 */
@FunctionalInterface
public interface Reporter {
  /** Reports on the current event. */
  void report(Finding finding);

  /** Reports on a field of the current event. */
  default void report(Rule rule, String pointer, String message) {
    report(Finding.of(rule, message).withPointer(pointer));
  }

  /**
   * A way to report on the current event once later ones have shown a fault in it.
   *
   * @param quoted whether to keep the event's text, so that a report can show it
   */
  default Consumer<Finding> later(boolean quoted) {
    return this::report;
  }

  /** Whether this field of the current event, or an object around it, was reported on. */
  default boolean isFaulted(String pointer) {
    return false;
  }

  /** Whether anything in this field of the current event was reported on. */
  default boolean isFaultedWithin(String pointer) {
    return false;
  }
}
