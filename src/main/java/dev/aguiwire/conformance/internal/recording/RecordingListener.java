package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.internal.framing.FrameListener;
import dev.aguiwire.stream.Finding;

/** What a feature does with a recording, as {@link RecordingSource#play} goes through it. */
@FunctionalInterface
public interface RecordingListener {
  /** Learns the form and the request from the reader, and returns what is to take the frames. */
  FrameListener begin(RecordingReader reader);

  /** Takes the request of the exchange that comes next, where several are played as one stream. */
  default void nextRequest(SavedRequest request) {}

  /** Takes a sentence on what was unwrapped or passed over, after the last frame. */
  default void note(String note) {}

  /** Takes the finding for a file with nothing in it. */
  default void empty(Finding truncation) {}

  /** Takes a fault of the file around the events, after the last frame that could be read. */
  default void broken(AgUiException damage) {
    throw damage;
  }
}
