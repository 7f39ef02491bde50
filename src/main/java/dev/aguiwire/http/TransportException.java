package dev.aguiwire.http;

import dev.aguiwire.AgUiException;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Transcript;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A call to an agent failed in HTTP. Branch on {@link #kind()}. The message holds neither the
 * client's headers nor the URL's query.
 *
 * <p>A run that the agent itself fails is no transport failure: it ends in {@code RUN_ERROR}.
 */
public final class TransportException extends AgUiException {
  private static final long serialVersionUID = 1L;

  /** A way in which a call fails. Later releases may add kinds; compare them by identity. */
  public static final class Kind {
    /** No connection was made, so no run has started and trying again is safe. */
    public static final Kind UNREACHABLE = new Kind("unreachable");

    /** The status was not a success. That includes redirects, which are never followed. */
    public static final Kind ERROR_STATUS = new Kind("error-status");

    /** The answer was a success, but neither SSE nor protobuf, or in an unknown compression. */
    public static final Kind WRONG_CONTENT_TYPE = new Kind("wrong-content-type");

    /** The connection broke before the answer was complete. The run may have had effects. */
    public static final Kind CONNECTION_CUT = new Kind("connection-cut");

    /** The server ended its answer in good order, but in the middle of a run. */
    public static final Kind TRUNCATED = new Kind("truncated");

    /** Nothing arrived, not even a keep-alive, for the whole idle time-out. */
    public static final Kind IDLE_TIMEOUT = new Kind("idle-timeout");

    /** The caller cancelled the call, or its thread was interrupted. */
    public static final Kind CANCELLED = new Kind("cancelled");

    private final String name;

    private Kind(String name) {
      this.name = name;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private final transient Kind kind;
  private final int status;
  private final transient @Nullable JsonObject problem;
  private final transient @Nullable Transcript transcript;

  TransportException(CallFailure failure, @Nullable Transcript transcript) {
    super(failure.description(), failure.getCause());
    this.kind = failure.kind();
    this.status = failure.status();
    this.problem = failure.problem();
    this.transcript = transcript;
    for (Throwable later : failure.getSuppressed()) {
      addSuppressed(later);
    }
  }

  /** Returns how the call failed. */
  public Kind kind() {
    return kind;
  }

  /** Returns the status of the answer, if one came. */
  public OptionalInt status() {
    return status == 0 ? OptionalInt.empty() : OptionalInt.of(status);
  }

  /** Returns the body of an error status, if it was a JSON object such as a problem document. */
  public Optional<JsonObject> problem() {
    return Optional.ofNullable(problem);
  }

  /**
   * Returns the messages and state that had been built when the stream broke, if it had begun and
   * the call was one that builds them.
   */
  public Optional<Transcript> transcript() {
    return Optional.ofNullable(transcript);
  }
}
