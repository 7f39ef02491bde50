package dev.aguiwire.stream.internal;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Layer;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The warnings of one stream. A quirk of shape that a producer repeats in every event warns once a
 * run.
 */
public final class Warnings {
  private final int capacity;
  private final TranscriptListener listener;
  private final List<Finding> kept = new ArrayList<>();
  private Set<String> quirks = new HashSet<>();

  public Warnings(Limits limits, TranscriptListener listener) {
    this.capacity = limits.maxFindings();
    this.listener = listener;
  }

  /** An input's {@code state: null} means what absence does, and is too common to warn of. */
  public static boolean isNullState(Finding finding) {
    String pointer = finding.pointer();
    return finding.rule().equals(Rule.OPTIONAL_OMITTED_NOT_NULL)
        && ("/state".equals(pointer) || "/input/state".equals(pointer));
  }

  public void add(Finding finding) {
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

  public void runEnded() {
    quirks = new HashSet<>();
  }

  public List<Finding> kept() {
    return kept;
  }
}
