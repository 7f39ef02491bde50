package dev.aguiwire.codec;

import org.jspecify.annotations.Nullable;

/**
 * Bytes that are not one JSON document or one protobuf message. Unless the input {@linkplain
 * #isCutOff() was cut off}, look at how the producer frames its events and at whether the format is
 * the one you asked for.
 */
public final class SyntaxException extends DecodingException {
  private static final long serialVersionUID = 1L;

  private final boolean cutOff;

  /**
   * Makes an exception for bytes that are wrong as they stand.
   *
   * @param expected what should have been there
   * @param found what was there
   * @param likelyCause the mistake that usually leads to it, or null
   */
  public SyntaxException(String expected, String found, @Nullable String likelyCause) {
    this(expected, found, likelyCause, false);
  }

  private SyntaxException(
      String expected, String found, @Nullable String likelyCause, boolean cutOff) {
    super("", expected, found, likelyCause);
    this.cutOff = cutOff;
  }

  /** Returns an exception for a stream that ends in the middle of an event. */
  public static SyntaxException ofCutOff() {
    return new SyntaxException(
        "the rest of an event",
        "the end of the stream",
        "the connection was lost or the recording was cut short",
        true);
  }

  /** Returns whether the stream ended inside this event, so that the run is truncated. */
  public boolean isCutOff() {
    return cutOff;
  }
}
