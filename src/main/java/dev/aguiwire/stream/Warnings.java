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

  void add(Finding finding) {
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
