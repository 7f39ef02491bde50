package dev.aguiwire.codec;

import org.jspecify.annotations.Nullable;

/**
 * A well-formed document that is not what the protocol describes: a required field is missing, a
 * value has the wrong type or, in strict mode, something is unknown. The producer has to fix the
 * value at {@link #pointer()}.
 *
 * <p>It tells of the first fault only; the conformance checker lists them all. For a producer that
 * writes {@code null} in every empty field, see {@code AgUiJson.withNullsAsAbsent}.
 */
public final class ShapeException extends DecodingException {
  private static final long serialVersionUID = 1L;

  /**
   * Makes an exception for one fault.
   *
   * @param pointer the JSON Pointer to the fault
   * @param expected what should have been there
   * @param found what was there
   * @param likelyCause the mistake that usually leads to it, or null
   */
  public ShapeException(
      String pointer, String expected, String found, @Nullable String likelyCause) {
    super(pointer, expected, found, likelyCause);
  }
}
