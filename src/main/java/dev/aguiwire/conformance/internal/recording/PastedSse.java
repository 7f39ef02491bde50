package dev.aguiwire.conformance.internal.recording;

import java.io.IOException;

/** SSE that stands among other text, with each line of that text made blank. */
final class PastedSse extends BlockStream {
  private static final int MAX_PREFIX = 1024;

  private final Lookahead in;
  private final boolean dropsCarriageReturns;
  private boolean atLineStart = true;

  /** Where the other text ends in CRLF too, that is not the producer's doing, and is dropped. */
  PastedSse(Lookahead in, boolean dropsCarriageReturns) {
    this.in = in;
    this.dropsCarriageReturns = dropsCarriageReturns;
  }

  @Override
  int readBlock(byte[] target, int offset, int length) throws IOException {
    if (atLineStart) {
      skipOtherText();
    }
    if (dropsCarriageReturns && in.has(0, "\r\n")) {
      in.consume(1);
    }
    int count = in.lineEnd(0, Math.min(length, in.available()));
    atLineStart = count == 0;
    return in.read(target, offset, Math.max(count, 1));
  }

  private void skipOtherText() throws IOException {
    // Bare JSON among SSE is an event that lacks its field, which the checker has to see.
    if (in.has(0, "data:") || in.has(0, "{\"") || Signatures.isSseField(in, 0)) {
      return;
    }
    for (int end; (end = in.lineEnd(0, MAX_PREFIX)) > 0; in.consume(end)) {
      for (int at = 0; at < end; at++) {
        if (Signatures.isData(in, at)) {
          in.consume(at);
          return;
        }
      }
    }
  }
}
