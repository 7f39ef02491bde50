package dev.aguiwire.stream;

import dev.aguiwire.codec.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The warnings of one stream. A quirk of shape that a producer repeats in every event warns once a
 * run.
 */
final class Warnings {
  private final int capacity;
  private final TranscriptListener listener;
  private final List<Finding> kept = new ArrayList<>();
  private Set<String> quirks = new HashSet<>();

  Warnings(Limits limits, TranscriptListener listener) {
    this.capacity = limits.maxFindings();
    this.listener = listener;
  }

  /** An input's {@code state: null} means what absence does, and is too common to warn of. */
  static boolean isNullState(Finding finding) {
    String pointer = finding.pointer();
    return finding.rule().equals(Rule.OPTIONAL_OMITTED_NOT_NULL)
        && ("/state".equals(pointer) || "/input/state".equals(pointer));
  }

  void add(Finding finding) {
    if (isNullState(finding)) {
      return;
    }
    if (finding.rule().layer() == Layer.SHAPE) {
      String quirk = finding.pointer() + " " + finding.message();
      if (quirks.size() < capacity ? !quirks.add(quirk) : quirks.contains(quirk)) {
        return;
      }
    }
    Finding warning = finding.withSeverity(Severity.WARNING);
    if (kept.size() < capacity) {
      kept.add(warning);
    }
    listener.onWarning(warning);
  }

  void runEnded() {
    quirks = new HashSet<>();
  }

  List<Finding> kept() {
    return kept;
  }
}
