package dev.aguiwire.conformance.internal.check;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.OfficialClient;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The official client's two limits on one event. The specification has none. */
final class EventSize {
  private static final int MOST_CHARACTERS = 10 * 1024 * 1024;
  private static final int MOST_ENTRIES = 1_000_000;

  /** An entry takes at least two bytes. */
  static final int ALWAYS_FITS = 2 * MOST_ENTRIES;

  /** The fields that hold any JSON, which that client does not count. */
  private static final Set<String> OPEN =
      Set.of(
          "event",
          "forwardedProps",
          "metadata",
          "parameters",
          "payload",
          "rawEvent",
          "responseSchema",
          "result",
          "snapshot",
          "state",
          "value");

  private EventSize() {}

  static void check(Frame frame, boolean binary, Cursor cursor) {
    String excess;
    if ((binary ? frame.length() + Integer.BYTES : characters(frame)) > MOST_CHARACTERS) {
      excess = "the event is larger than 10 MiB";
    } else if (!binary && entries(frame) > MOST_ENTRIES) {
      excess = "the event has more than a million list elements and fields";
    } else {
      return;
    }
    Finding finding = OfficialClient.fails(Finding.of(Rule.EVENT_FITS_OFFICIAL_CLIENT, excess));
    cursor.report(finding, cursor.here().bare());
  }

  /** The length in UTF-16 units, without making a string of it. */
  private static int characters(Frame frame) {
    int units = 0;
    for (int i = frame.offset(); i < frame.offset() + frame.length(); i++) {
      int unsigned = frame.buffer()[i] & 0xff;
      units += unsigned >= 0xf0 ? 2 : (unsigned & 0xc0) == 0x80 ? 0 : 1;
    }
    return units;
  }

  private static int entries(Frame frame) {
    int entries = 0;
    try (JsonParser json = TreeReader.parserOf(frame.text())) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token == JsonToken.PROPERTY_NAME || token.isStructEnd()) {
          continue;
        }
        entries++;
        String name = json.currentName();
        if (name != null
            && (OPEN.contains(name)
                || (name.equals("content") && token == JsonToken.START_OBJECT))) {
          json.skipChildren();
        }
      }
      return entries - 1; // The event itself is no entry.
    } catch (JacksonException reportedAsUnreadable) {
      return 0;
    }
  }
}
