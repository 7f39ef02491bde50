package dev.aguiwire.http.internal.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.id.RunId;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One SSE stream, spliced from as many connections as it takes. Every connection after the first is
 * a GET, which cannot start a run.
 */
public final class RejoiningResponse extends Response {
  private static final long FIRST_PAUSE_MILLIS = 25;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  /** A connection that still brings bytes at this age works, even if the run is silent. */
  private static final long PROVEN_NANOS = SECONDS.toNanos(1);

  private final Connector connector;
  private final RejoinPolicy policy;
  private final RunId run;
  private final Splice splice;
  private final Deque<URI> endpoints;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Call call;
  private long connectedAt;
  private boolean progressed = true;
  private long troubleSince;
  private long pauseMillis;
  private boolean ended;

  /** Makes an answer that begins with the given call, at the given place in its run. */
  public RejoiningResponse(
      Call first, Connector connector, RejoinPolicy policy, RunPosition start, Limits limits) {
    this.call = first;
    this.connector = connector;
    this.policy = policy;
    this.run = start.run();
    this.splice = new Splice(start, limits);
    this.endpoints = new ArrayDeque<>(policy.endpoints());
  }

  @Override
  public WireFormat open() throws CallFailure {
    try {
      if (!call.open().equals(WireFormat.SSE)) {
        throw call.wrongContentType();
      }
      connected();
    } catch (CallFailure failure) {
      // Without an answer the run may have started all the same, and asking is harmless.
      rejoin(failure);
    }
    return WireFormat.SSE;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws CallFailure {
    if (length == 0) {
      return 0;
    }
    while (!splice.hasOutput() && !ended) {
      try {
        receive(buffer, offset, length);
      } catch (CallFailure failure) {
        if (failure.kind() != Kind.CANCELLED && splice.hasEnded()) {
          ended = true;
        } else {
          rejoin(failure);
        }
      }
    }
    return splice.hasOutput() ? splice.take(buffer, offset, length) : -1;
  }

  private void receive(byte[] scratch, int offset, int length) throws CallFailure {
    int count = call.read(scratch, offset, length);
    if (count >= 0) {
      splice.feed(scratch, offset, count);
      progressed |= splice.hasOutput() || System.nanoTime() - connectedAt > PROVEN_NANOS;
    } else if (call.status() == 204 || splice.hasEnded() || !splice.canContinue()) {
      splice.finish();
      ended = true;
    } else {
      // A proxy that tires of a stream ends it as cleanly as a server would.
      throw CallFailure.truncated(endpoints.element());
    }
  }

  /** Connects again, or throws the given failure with the last attempt's as suppressed. */
  private void rejoin(CallFailure failure) throws CallFailure {
    if (!isBreak(failure) || !splice.canContinue()) {
      throw failure;
    }
    if (progressed) {
      progressed = false;
      troubleSince = System.nanoTime();
      pauseMillis = 0;
    }
    endpoints.add(endpoints.remove());
    CallFailure last = null;
    while (!endpoints.isEmpty() && pause()) {
      try {
        connect(endpoints.element());
        return;
      } catch (CallFailure attempt) {
        if (attempt.kind() == Kind.CANCELLED) {
          throw attempt;
        }
        last = attempt;
        URI tried = endpoints.remove();
        if (mayPass(attempt)) {
          endpoints.add(tried);
        }
      }
    }
    if (last != null) {
      failure.addSuppressed(last);
    }
    throw failure;
  }

  private void connect(URI endpoint) throws CallFailure {
    RunPosition position = splice.position();
    Call next = connector.follow(Urls.ofRun(endpoint, position.thread(), run), position.after());
    call = next;
    if (closed.getCount() == 0) {
      next.close();
    }
    if (!next.open().equals(WireFormat.SSE)) {
      throw next.wrongContentType();
    }
    splice.restart();
    connected();
  }

  private void connected() {
    connectedAt = System.nanoTime();
  }

  /** Waits before an attempt, and returns false if patience has run out instead. */
  private boolean pause() throws CallFailure {
    long left = NANOSECONDS.convert(policy.patience()) - (System.nanoTime() - troubleSince);
    if (left <= 0) {
      return false;
    }
    // Jitter keeps the clients of a replica that died from arriving at the next all at once.
    long millis = pauseMillis / 2 + ThreadLocalRandom.current().nextLong(pauseMillis / 2 + 1);
    pauseMillis = Math.min(Math.max(FIRST_PAUSE_MILLIS, pauseMillis * 2), LONGEST_PAUSE_MILLIS);
    try {
      if (!closed.await(Math.min(left, MILLISECONDS.toNanos(millis)), NANOSECONDS)) {
        return true;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw CallFailure.cancelled(policy.endpoints().get(0));
  }

  private static boolean isBreak(CallFailure failure) {
    return Set.of(Kind.CONNECTION_CUT, Kind.IDLE_TIMEOUT, Kind.TRUNCATED).contains(failure.kind());
  }

  private static boolean mayPass(CallFailure failure) {
    int status = failure.status();
    return status == 0 || status == 408 || status == 429 || status >= 500;
  }

  @Override
  public void close() {
    closed.countDown();
    call.close();
  }
}
