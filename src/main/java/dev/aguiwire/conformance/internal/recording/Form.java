package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.WireFormat;

/** What a saved file holds, once its encoding and headers are taken off. */
public enum Form {
  /** Server-sent events. */
  SSE,
  /** One event to a line. */
  JSON_LINES,
  /** Events in an array, in a wrapping object, or pretty-printed one after another. */
  JSON,
  /** Length-prefixed protobuf frames. */
  PROTOBUF,
  /** A request body and no events. */
  REQUEST,
  /** Nothing but white space. */
  EMPTY;

  /** Returns the format in which to parse this form's frames. */
  public WireFormat wireFormat() {
    if (this == SSE) {
      return WireFormat.SSE;
    }
    return this == PROTOBUF ? WireFormat.PROTOBUF : WireFormat.JSON_LINES;
  }
}
