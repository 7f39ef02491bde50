package dev.aguiwire.codec.internal.fast;

/**
 * Ends a fast path at input that it does not handle. It says nothing about the input, which the
 * reference path then reads from the start, and it never leaves this package.
 */
final class Unusual extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace and no other state.
  static final Unusual INPUT = new Unusual();

  private Unusual() {
    super(null, null, false, false);
  }
}
