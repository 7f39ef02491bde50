package dev.aguiwire.conformance.internal.recording;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One request and the stream that answered it, out of a file that may hold several.
 *
 * @param lines gives the line of the file for a line of the body
 * @param note says how it was unwrapped, if that is not plain
 * @param damage why the body is missing or is only the start of what was sent, if it is
 * @param inBrowser whether the request is just what a front end sent, as in a browser's export
 * @param previous the exchange before it in its thread, if the browser saved one
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record SavedExchange(
    @Nullable SavedRequest request,
    byte[] body,
    LongUnaryOperator lines,
    @Nullable String note,
    @Nullable String damage,
    boolean inBrowser,
    @Nullable SavedExchange previous) {

  static SavedExchange of(
      @Nullable SavedRequest request, byte[] body, LongUnaryOperator lines, @Nullable String note) {
    return new SavedExchange(request, body, lines, note, null, false, null);
  }

  SavedExchange noted(String how) {
    return new SavedExchange(request, body, lines, how, damage, inBrowser, previous);
  }

  SavedExchange damaged(String why) {
    return new SavedExchange(request, body, lines, note, why, inBrowser, previous);
  }

  SavedExchange inBrowserAfter(@Nullable SavedExchange before) {
    return new SavedExchange(request, body, lines, note, damage, true, before);
  }
}
