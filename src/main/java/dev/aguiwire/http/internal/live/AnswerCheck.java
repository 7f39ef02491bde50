package dev.aguiwire.http.internal.live;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Check;
import dev.aguiwire.http.internal.client.BlockInputStream;
import dev.aguiwire.http.internal.client.Call;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/**
 * Reads a call's successful answer to its end, and checks it by the transport's rules too.
 *
 * @param admitsProtobuf whether the request's {@code Accept} did
 * @param patience how long the response may stay open after its run
 */
public record AnswerCheck(boolean admitsProtobuf, Limits limits, Duration patience) {
  /** Checks the answer, and writes the bytes that it reads to {@code copy}, less credentials. */
  public void check(Call call, Check check, OutputStream copy) throws IOException {
    ResponseRules.judgeHead(
        call.status(), call.contentType().orElse(""), admitsProtobuf, check::add);
    WireFormat format = call.format().orElse(WireFormat.SSE);
    LiveBody body = new LiveBody(call, format, limits, patience);
    InputStream in = new BufferedInputStream(copying(call.secrets().hide(body), copy));
    // Under a wrong content type, a page of HTML is one fault rather than one on each line.
    if (call.format().isPresent() || ResponseRules.startsLikeSse(in)) {
      check.readResponse(in, format);
    }
    if (body.wasHeldOpen()) {
      check.add(ResponseRules.heldOpen());
    } else if (body.cut() != null && body.runHasEnded()) {
      check.add(ResponseRules.cutAfterRun());
    }
  }

  private static InputStream copying(InputStream source, OutputStream copy) {
    return new BlockInputStream() {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = source.read(buffer, offset, length);
        copy.write(buffer, offset, Math.max(count, 0));
        return count;
      }
    };
  }

  /** Returns what to do about a request that was refused with this status. */
  public static String fixFor(int status) {
    return switch (status) {
      case 400, 422 ->
          "The endpoint refused the request's body. Send one that it takes with --input; if 'agui check' passes that file, the endpoint demands more than the protocol does.";
      case 401, 403 -> "The endpoint wants credentials. Send them with --header.";
      case 404, 405 -> "Give the URL of the route that takes the agent's POST requests.";
      default ->
          status / 100 == 3
              ? "Give the URL that it redirects to."
              : "The endpoint was reached, and would not run the agent. Its own log should say why.";
    };
  }
}
