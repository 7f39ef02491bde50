package dev.aguiwire.http.internal.client;

import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Why a request or the reading of its answer failed. Its text holds no credentials. */
public final class CallFailure extends IOException {
  private static final long serialVersionUID = 1L;

  private final transient Kind kind;
  private final String description;
  private final int status;
  private final transient @Nullable JsonObject problem;

  CallFailure(
      Kind kind,
      String description,
      int status,
      @Nullable JsonObject problem,
      @Nullable Throwable cause) {
    super(description, cause);
    this.kind = kind;
    this.description = description;
    this.status = status;
    this.problem = problem;
  }

  /** Returns the failure for an answer that ended cleanly in the middle of a run. */
  public static CallFailure truncated(URI url) {
    return new CallFailure(
        Kind.TRUNCATED,
        Urls.display(url) + " ended its answer with neither RUN_FINISHED nor RUN_ERROR",
        200,
        null,
        null);
  }

  /** Returns the failure for a call that its caller gave up. */
  public static CallFailure cancelled(URI url) {
    return new CallFailure(
        Kind.CANCELLED, "the call to " + Urls.display(url) + " was cancelled", 0, null, null);
  }

  /** Returns how the call failed. */
  public Kind kind() {
    return kind;
  }

  /** Returns the message. */
  public String description() {
    return description;
  }

  /** Returns the answer's status, or 0 if none came. */
  public int status() {
    return status;
  }

  /** Returns the body of an error status, if it was a JSON object. */
  public @Nullable JsonObject problem() {
    return problem;
  }
}
