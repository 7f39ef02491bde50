package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.harmless;
import static dev.aguiwire.fuzz.Claims.holds;

import dev.aguiwire.AgUiException;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;

/** Any file is read as a recording in some form, or refused with our own exception. */
public final class RecordingFuzzer {
  private RecordingFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      for (RecordingSource source : RecordingSource.ofBytes("fuzz", input).split()) {
        try (RecordingReader reader = source.open()) {
          reader.form();
          reader.request();
          reader.read(frame -> holds(frame.text().length() <= frame.length(), "the frame's text"));
        }
      }
    } catch (AgUiException refused) {
      harmless(refused.getMessage());
    }
  }
}
