package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each fault occurs in one source, against how often a baseline lists it. */
final class FingerprintCounts {
  private static final int MOST_REMEMBERED = 1000;

  /** All that a fingerprint is made from. A real producer repeats a few of these in each event. */
  private record Ingredients(String rule, @Nullable String eventType, @Nullable String pointer) {
    // The generated methods are linked on first use, which takes a tenth of a small check's time.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Ingredients that
          && rule.equals(that.rule)
          && Objects.equals(eventType, that.eventType)
          && Objects.equals(pointer, that.pointer);
    }

    @Override
    public int hashCode() {
      return Objects.hash(rule, eventType, pointer);
    }
  }

  private final Map<String, Long> listed;
  private final int limit;
  private final Map<Ingredients, String> remembered = new HashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private long hidden;

  FingerprintCounts(Map<String, Long> listed, int limit) {
    this.listed = listed;
    this.limit = Math.max(limit, MOST_REMEMBERED);
  }

  /** Counts a finding, and tells whether the baseline lists it. */
  boolean isListed(Finding finding) {
    if (finding.rule().equals(Rule.WITHIN_LIMITS)) {
      return false; // A check that stopped early must always say so.
    }
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    String fingerprint =
        remembered.computeIfAbsent(
            new Ingredients(finding.rule().id(), finding.eventType(), finding.pointer()),
            unused -> Fingerprint.of(finding));
    long allowed = listed.getOrDefault(fingerprint, 0L);
    if (allowed == 0 && counts.size() >= limit && !counts.containsKey(fingerprint)) {
      return false;
    }
    boolean isListed = counts.merge(fingerprint, 1L, Long::sum) <= allowed;
    hidden += isListed ? 1 : 0;
    return isListed;
  }

  Map<String, Long> counts() {
    return Map.copyOf(counts);
  }

  /** Says what the baseline hid, and if the source was read whole, what it lists in vain. */
  List<String> notes(boolean complete) {
    List<String> notes = new ArrayList<>();
    if (hidden > 0) {
      notes.add(hidden + (hidden == 1 ? " finding is" : " findings are") + " in the baseline");
    }
    for (Map.Entry<String, Long> entry : new TreeMap<>(listed).entrySet()) {
      long found = counts.getOrDefault(entry.getKey(), 0L);
      if (complete && found < entry.getValue()) {
        String now =
            found == 0 ? "no longer occurs" : "now has " + found + " of " + entry.getValue();
        notes.add("the baseline's entry \"" + entry.getKey() + "\" " + now);
      }
    }
    return notes;
  }
}
