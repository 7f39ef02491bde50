package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where in a recording a finding belongs.
 *
 * @param event the event's index, or -1 if no one event is meant
 * @param line the line, or 0 if there are no lines
 * @param text gives the text to take an excerpt from, if that is at hand
 */
public record Place(long event, long line, @Nullable Supplier<String> text) {
  public static final Place NOWHERE = new Place(-1, 0, null);

  /** This place without its text, which holds only while its frame is being read. */
  public Place bare() {
    return new Place(event, line, null);
  }

  /** This place with a copy of its text, for a finding that only later events can confirm. */
  public Place kept() {
    if (text == null) {
      return this;
    }
    String copy = text.get();
    return new Place(event, line, () -> copy);
  }

  Finding stamp(Finding finding) {
    Finding stamped = event < 0 ? finding : finding.withEvent(event);
    return line == 0 ? stamped : stamped.withLine(line);
  }
}
