package dev.aguiwire.conformance.internal.recording;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One request and the stream that answered it, out of a file that may hold several.
 *
 * @param lines gives the line of the file for a line of the body
 * @param note says how it was unwrapped, if that is not plain
 * @param damage why the body is missing or is only the start of what was sent, if it is
 * @param status the HTTP status of the answer, or 0 if there was none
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
    int status,
    boolean inBrowser,
    @Nullable SavedExchange previous) {

  static SavedExchange of(
      @Nullable SavedRequest request, byte[] body, LongUnaryOperator lines, @Nullable String note) {
    return new SavedExchange(request, body, lines, note, null, 200, false, null);
  }

  SavedExchange noted(String how) {
    return new SavedExchange(request, body, lines, how, damage, status, inBrowser, previous);
  }

  SavedExchange damaged(String why) {
    return new SavedExchange(request, body, lines, note, why, status, inBrowser, previous);
  }

  SavedExchange refused(int status) {
    String answer = status > 0 ? "was answered with status " + status : "got no answer";
    String why = "the request " + answer + ", so no run was started";
    return new SavedExchange(request, body, lines, note, why, status, inBrowser, previous);
  }

  SavedExchange inBrowserAfter(@Nullable SavedExchange before) {
    return new SavedExchange(request, body, lines, note, damage, status, true, before);
  }
}
