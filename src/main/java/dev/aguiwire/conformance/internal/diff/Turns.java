package dev.aguiwire.conformance.internal.diff;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.conformance.internal.recording.Replay;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.conformance.internal.recording.Spool;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares whole files, in which each exchange may have a request of its own. */
public final class Turns {
  private Turns() {}

  /**
   * Replays each exchange from its request. Without requests, they are one stream.
   *
   * @throws AgUiException if an export lacks a response, since that is no difference
   */
  public static List<Transcript> of(RecordingSource given, Pipeline pipeline) {
    try (Spool spool = new Spool()) {
      RecordingSource source = given.rereadable(spool);
      return parts(source).stream().map(part -> Replay.of(part, pipeline)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<RecordingSource> parts(RecordingSource source) {
    try (RecordingReader reader = source.open()) {
      List<SavedExchange> all = reader.exchanges();
      for (int i = 0; i < all.size(); i++) {
        if (all.get(i).damage() != null) {
          String which = all.size() > 1 ? "exchange #" + (i + 1) + ": " : "";
          throw new AgUiException("not compared: " + which + all.get(i).damage());
        }
      }
      boolean hasRequests = all.stream().anyMatch(each -> each.request() != null);
      return hasRequests ? source.parts(reader) : List.of(source);
    }
  }

  /** Compares in order. What a later request only repeats as history is listed once. */
  public static List<Difference> compare(List<Transcript> first, List<Transcript> second) {
    int count = Math.max(first.size(), second.size());
    List<Difference> all = new ArrayList<>();
    Set<Difference> earlier = Set.of();
    for (int i = 0; i < count; i++) {
      List<Difference> found = Comparison.between(at(first, i), at(second, i));
      String prefix = count > 1 ? "#" + (i + 1) + " " : "";
      for (Difference each : found) {
        if (each.subject().startsWith("run ") || !earlier.contains(each)) {
          all.add(
              new Difference(prefix + each.subject(), each.pointer(), each.before(), each.after()));
        }
      }
      earlier = new HashSet<>(found);
    }
    return all;
  }

  /** A file that has ended stays as its last exchange left it, with no further run. */
  private static Transcript at(List<Transcript> turns, int index) {
    if (index < turns.size()) {
      return turns.get(index);
    }
    Transcript last = turns.get(turns.size() - 1);
    return Transcript.of(last.messages(), last.state());
  }
}
