package dev.aguiwire.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code Accept} header of RFC 9110, section 12.5.1. */
final class AcceptHeader {
  private AcceptHeader() {}

  /** Whether the most specific range that covers the media type has a quality above zero. */
  static boolean admits(String header, String mediaType) {
    List<String> widestFirst =
        List.of("*/*", mediaType.substring(0, mediaType.indexOf('/')) + "/*", mediaType);
    int closest = -1;
    boolean admitted = false;
    for (String range : split(header.toLowerCase(Locale.ROOT), ',')) {
      List<String> parts = split(range, ';');
      int closeness = widestFirst.indexOf(parts.get(0));
      if (closeness > closest) {
        closest = closeness;
        admitted = hasPositiveQuality(parts);
      } else if (closeness == closest && closeness >= 0) {
        admitted |= hasPositiveQuality(parts);
      }
    }
    return admitted;
  }

  private static boolean hasPositiveQuality(List<String> parts) {
    for (String parameter : parts) {
      if (parameter.startsWith("q=")) {
        try {
          return Double.parseDouble(parameter.substring(2)) > 0;
        } catch (NumberFormatException unreadable) {
          return false;
        }
      }
    }
    return true;
  }

  /** Splits at each separator that is outside a quoted string. */
  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quoted && c == '\\') {
        i++;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (c == separator && !quoted) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }
}
