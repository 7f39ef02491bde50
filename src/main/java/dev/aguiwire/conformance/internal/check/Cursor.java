package dev.aguiwire.conformance.internal.check;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.rules.Reporter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The event being checked, and the way for a rule to report on it. */
public final class Cursor implements Reporter, Supplier<String> {
  private final FindingLog log;
  private Set<String> faulted = new HashSet<>();
  private final Map<Rule, IdTable<Boolean>> reportedItems = new HashMap<>();
  private long latestFault = -1;
  private long index = -1;
  private long line;
  private @Nullable String type;
  private @Nullable Frame frame;
  private @Nullable Object decoded;
  private boolean finished = true;

  Cursor(FindingLog log) {
    this.log = log;
  }

  /** A cursor that stays on a request body, which is no event and has no index. */
  static Cursor atRequest(FindingLog log, Frame body) {
    Cursor cursor = new Cursor(log);
    cursor.frame = body;
    cursor.line = body.line();
    return cursor;
  }

  /** Moves to the event in a frame, which is null if its bytes are not text. */
  public void advanceTo(@Nullable Frame next, long nextLine) {
    frame = next;
    decoded = null;
    type = null;
    line = nextLine;
    finished = false;
    log.reach(++index);
    if (!faulted.isEmpty()) {
      faulted = new HashSet<>(); // Clearing would cost as much as the worst event so far.
    }
  }

  public void advanceTo(Event next) {
    advanceTo(null, 0);
    decoded = next;
  }

  /** Names the type of the current event. */
  void setType(@Nullable String type) {
    this.type = type;
  }

  /** Gives the JSON to quote from, where the frame's own bytes will not do. */
  void show(JsonValue json) {
    decoded = json;
  }

  /** Notes that the check of the current event came to its end. */
  void finishEvent() {
    finished = true;
  }

  /** The current event if its check was broken off, or else no place. */
  public Place unfinished() {
    return finished ? Place.NOWHERE : here().bare();
  }

  public long count() {
    return index + 1;
  }

  long line() {
    return line;
  }

  Place here() {
    return new Place(index, line, type, frame != null || decoded != null ? this : null);
  }

  /** The text of the current event. */
  @Override
  public String get() {
    if (frame != null) {
      return frame.text();
    }
    return String.valueOf(decoded instanceof Event event ? Unbinder.toJson(event) : decoded);
  }

  /** Notes that a field was reported on, so that its value may be missing or a stand-in. */
  void markFaulted(@Nullable String pointer) {
    latestFault = index;
    if (pointer != null && !pointer.isEmpty()) {
      faulted.add(pointer);
    }
  }

  @Override
  public boolean isFaulted(String pointer) {
    if (faulted.isEmpty()) {
      return false;
    }
    for (int end = pointer.length(); end > 0; end = pointer.lastIndexOf('/', end - 1)) {
      if (faulted.contains(pointer.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isFaultedWithin(String pointer) {
    for (String other : faulted) {
      if (other.equals(pointer) || other.startsWith(pointer + "/")) {
        return true;
      }
    }
    return false;
  }

  /** Reports on the current event, unless the field in question has had its finding. */
  @Override
  public void report(Finding finding) {
    String pointer = finding.pointer();
    if (pointer == null || !isFaulted(pointer)) {
      report(finding, here());
    }
  }

  /** Changes the one finding of this rule that has been reported. */
  void amend(Rule rule, UnaryOperator<Finding> change) {
    log.amend(rule, change);
  }

  @Override
  public Consumer<Finding> later(boolean quoted) {
    Place place = quoted ? here().kept() : here().bare();
    return finding -> report(finding, place);
  }

  /** Whether a field of the current event whose pointer matches was reported on. */
  boolean isFaultedAt(Pattern pointers) {
    return !faulted.isEmpty() && faulted.stream().anyMatch(pointers.asMatchPredicate());
  }

  /** Whether this event or a later one had an error, or something that a consumer warns about. */
  boolean hasFaultSince(long event) {
    return latestFault >= event;
  }

  /** Whether the rule has been reported for this message or call. */
  boolean hasReported(Rule rule, String itemId) {
    IdTable<Boolean> items = reportedItems.get(rule);
    return items != null && items.get(itemId) != null;
  }

  void markReported(Finding finding) {
    String itemId = finding.itemId();
    if (itemId != null) {
      reportedItems.computeIfAbsent(finding.rule(), rule -> new IdTable<>()).put(itemId, true);
    }
  }

  void report(Finding finding, Place place) {
    markReported(finding);
    latestFault = finding.severity() == Severity.ERROR ? index : latestFault;
    log.add(finding, place);
  }
}
