package dev.aguiwire.codec;

import dev.aguiwire.AgUiException;
import dev.aguiwire.event.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/** Whole streams to bytes and back. */
final class Streams {
  private Streams() {}

  static byte[] write(WireFormat format, List<? extends Event> events) throws IOException {
    var out = new ByteArrayOutputStream();
    try (EventWriter writer = EventWriter.of(out, format)) {
      for (Event event : events) {
        writer.write(event);
      }
    }
    return out.toByteArray();
  }

  /** Returns the events, followed by the message of the failure if there is one. */
  static List<Object> read(WireFormat format, AgUiJson json, byte[] bytes, IntSupplier pieceSizes) {
    List<Object> results = new ArrayList<>();
    EventDecoder decoder = EventDecoder.of(format, json, results::add);
    try {
      for (int at = 0; at < bytes.length; ) {
        int length = Math.min(pieceSizes.getAsInt(), bytes.length - at);
        byte[] piece = new byte[length + 2];
        System.arraycopy(bytes, at, piece, 1, length);
        decoder.feed(piece, 1, length);
        Arrays.fill(piece, (byte) '!'); // The decoder must not have kept the array.
        at += length;
      }
      decoder.finish();
    } catch (AgUiException failure) {
      results.add(failure.getMessage());
    }
    return results;
  }

  static List<Object> read(WireFormat format, AgUiJson json, byte[] bytes) {
    return read(format, json, bytes, () -> bytes.length);
  }
}
