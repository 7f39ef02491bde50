package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.Finding;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where in a recording a finding belongs.
 *
 * @param event the event's index, or -1 if no one event is meant
 * @param line the line, or 0 if there are no lines
 * @param type the event's type as recorded, if that is known
 * @param text gives the text to take an excerpt from, if that is at hand
 */
public record Place(long event, long line, @Nullable String type, @Nullable Supplier<String> text) {
  public static final Place NOWHERE = new Place(-1, 0, null);

  private static final int LONGEST_TYPE = 64;

  public Place(long event, long line, @Nullable Supplier<String> text) {
    this(event, line, null, text);
  }

  /** This place without its text, which holds only while its frame is being read. */
  public Place bare() {
    return new Place(event, line, type, null);
  }

  /** This place with a copy of its text, for a finding that only later events can confirm. */
  public Place kept() {
    if (text == null) {
      return this;
    }
    String copy = text.get();
    return new Place(event, line, type, () -> copy);
  }

  Finding stamp(Finding finding) {
    Finding stamped = event < 0 ? finding : finding.withEvent(event);
    if (type != null) {
      stamped = stamped.withEventType(Text.shorten(type, LONGEST_TYPE));
    }
    return line == 0 ? stamped : stamped.withLine(line);
  }
}
