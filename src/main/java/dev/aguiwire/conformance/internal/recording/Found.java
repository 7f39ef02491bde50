package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.internal.Text;

/**
 * A JSON object that a search came upon.
 *
 * @param frame its text and its line in the file
 * @param path where it stood in the JSON around it, with {@code *} for an index
 * @param prefix the letters that stood before that JSON on its line
 * @param list tells apart the lists and strings that hold several events; 0 outside any
 */
record Found(Kind kind, Frame frame, String path, String prefix, int list, Names names) {
  enum Kind {
    EVENT,
    REQUEST,
    /** Text that names an event's type as JSON does, and cannot be read. */
    BROKEN
  }

  /** The members that say what an object is and where it belongs; empty if it lacks them. */
  record Names(String type, String threadId, String runId) {
    static final Names NONE = new Names("", "", "");
  }

  boolean startsRun() {
    return kind == Kind.EVENT && Text.fold(names.type()).equals("runstarted");
  }

  boolean endsRun() {
    String type = Text.fold(names.type());
    return kind == Kind.EVENT && (type.equals("runfinished") || type.equals("runerror"));
  }

  Found in(int otherList) {
    return new Found(kind, frame, path, prefix, otherList, names);
  }

  /** Returns this with bytes of its own, for keeping after the search has moved on. */
  Found kept() {
    return new Found(kind, frame.copy(), path, prefix, list, names);
  }
}
