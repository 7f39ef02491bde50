package dev.aguiwire.stream;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameSplitter;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonValue;
import java.util.Objects;

/**
 * One stream on its way through a {@link Pipeline}. It is pushed events or bytes, and never blocks.
 *
 * <p>What a stream holds never makes it throw: at the first fatal breach the run ends as {@link
 * RunOutcome#REJECTED}, the {@code accept} methods return false and ignore what follows, and all
 * that came before is kept. Only input past a limit throws ({@link LimitExceededException}). After
 * that, or an exception from the listener or middleware, the session takes no more, and {@link
 * #finish()} gives what it had as a truncated run.
 *
 * <p>Calls must not overlap. The listener may call {@link #transcript()}.
 */
public final class PipelineSession {
  private enum Readiness {
    READY,
    /** Inside a call, or left by one through an exception. */
    BUSY,
    CLOSED
  }

  private final SessionStages stages;
  private Readiness phase = Readiness.READY;

  PipelineSession(SessionStages stages) {
    this.stages = stages;
  }

  /**
   * Takes the next event, which may be a chunk or hold unknown material. Returns false once
   * rejected.
   */
  public boolean accept(Event event) {
    if (enter()) {
      stages.accept(event);
    }
    return leave();
  }

  /** Takes the next event as JSON, well formed or not. Returns false once rejected. */
  public boolean accept(JsonValue json) {
    if (enter()) {
      stages.accept(json);
    }
    return leave();
  }

  /**
   * Takes the next bytes of a body, split anywhere. Returns false once rejected.
   *
   * @throws IllegalStateException if the stream began in another format
   */
  public boolean acceptBytes(WireFormat format, byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    FrameSplitter splitter = stages.splitter(format);
    if (enter()) {
      try {
        splitter.feed(bytes, offset, length);
      } catch (LimitExceededException tooLong) {
        // What follows a rejection is ignored, whether or not it came in the same piece.
        if (!stages.isRejected()) {
          throw tooLong;
        }
      }
    }
    return leave();
  }

  /**
   * Takes one whole event from a transport that frames by itself, such as a WebSocket: bare JSON,
   * or a protobuf message with no length before it. Returns false once rejected.
   *
   * @param line where the frame stands in a file, counted from 1, for findings; else 0
   */
  public boolean acceptFrame(WireFormat format, byte[] bytes, int offset, int length, long line) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (enter()) {
      stages.acceptFrame(format, Frame.of(bytes, offset, length, line));
    }
    return leave();
  }

  /**
   * Notes that the caller's own transport stopped inside a frame, so that the stream ends as
   * truncated.
   */
  public void markCutOff() {
    stages.markIncomplete();
  }

  /** Rejects the stream for a fault that the caller found in its own transport. */
  public void reject(Finding fault) {
    if (enter()) {
      stages.reject(fault);
    }
    leave();
  }

  /**
   * The transcript so far, at a cost in proportion to its size. A run under way reads as truncated.
   */
  public Transcript transcript() {
    return stages.transcript();
  }

  /**
   * Ends a stream that has been read to its end: takes a last unterminated frame, flushes the
   * middleware, and ends a run that is still open as truncated. A further call changes nothing.
   */
  public Transcript finish() {
    if (phase == Readiness.READY) {
      if (enter()) {
        stages.finishBytes();
      }
      stages.flush();
      leave();
    }
    return abandon();
  }

  /**
   * Ends a stream that was cut, or that the caller stops reading. A run that is still open is
   * truncated, never cancelled, and nothing that middleware holds back can make it a success.
   */
  public Transcript abandon() {
    Readiness before = phase;
    phase = Readiness.CLOSED;
    if (before == Readiness.BUSY) {
      stages.markIncomplete();
    }
    if (before != Readiness.CLOSED) {
      stages.close();
    }
    return transcript();
  }

  private boolean enter() {
    if (phase != Readiness.READY) {
      throw new IllegalStateException("the session has ended or failed, or is delivering an event");
    }
    phase = Readiness.BUSY;
    return !stages.isRejected();
  }

  private boolean leave() {
    if (phase == Readiness.BUSY) {
      phase = Readiness.READY;
    }
    return !stages.isRejected();
  }
}
