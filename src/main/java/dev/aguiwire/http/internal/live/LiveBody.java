package dev.aguiwire.http.internal.live;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.http.internal.client.BlockInputStream;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The body of a live answer, which always comes to an end: also where the connection is cut, and
 * where the server holds it open after its run, if only with keep-alives.
 */
final class LiveBody extends BlockInputStream {
  private final Call call;
  private final RunEnd end;
  private final Duration patience;
  private @Nullable CallFailure cut;
  private boolean heldOpen;

  LiveBody(Call call, WireFormat format, Limits limits, Duration patience) {
    this.call = call;
    this.end = new RunEnd(format, limits);
    this.patience = patience;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws CallFailure {
    heldOpen |= end.cameLongerAgoThan(patience);
    if (heldOpen || cut != null) {
      return -1;
    }
    try {
      int count = call.read(buffer, offset, length);
      end.feed(buffer, offset, Math.max(count, 0));
      return count;
    } catch (CallFailure failure) {
      if (failure.kind() == TransportException.Kind.CONNECTION_CUT) {
        cut = failure;
      } else if (failure.kind() == TransportException.Kind.IDLE_TIMEOUT && runHasEnded()) {
        heldOpen = true;
      } else {
        throw failure;
      }
      return -1;
    }
  }

  /** Returns whether the last whole frame was a terminal event. */
  boolean runHasEnded() {
    return end.hasCome();
  }

  /** Returns the cut that ended the body, if one did. */
  @Nullable CallFailure cut() {
    return cut;
  }

  /** Returns whether the server was still holding the response open, well after its run. */
  boolean wasHeldOpen() {
    return heldOpen;
  }

  @Override
  public void close() {
    call.close();
  }
}
