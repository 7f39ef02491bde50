package dev.aguiwire.stream;

import java.util.Locale;

/** The level of a stream at which the breach of a {@link Rule} shows. */
public enum Layer {
  /** The bytes around the events: HTTP, frames and JSON syntax. */
  FRAMING,
  /** One event or request, taken alone. */
  SHAPE,
  /** The order of events, and the ids that tie them together. */
  SEQUENCE,
  /** The messages, activities and state that the events build. */
  STATE;

  /** Returns the name used in reports, which is the constant's in lower case. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
