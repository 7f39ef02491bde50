package dev.aguiwire.http.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.InvalidInputException;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;

/** The reason why a request gets an error status, and the problem document that says so. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;
  static final int MAX_ERRORS = 20;

  /** Where an upstream's reason concerns the caller, and not the relay's credentials or set-up. */
  private static final Set<Integer> ABOUT_THE_REQUEST = Set.of(400, 409, 413, 422, 429);

  /** A fault at one place in the request's body. */
  record Fault(String pointer, String detail) {}

  private final int status;
  private final String detail;
  private final int upstreamStatus;
  private final transient List<Fault> faults;

  public Refusal(int status, String detail) {
    this(status, detail, List.of());
  }

  Refusal(int status, String detail, List<Fault> faults) {
    this(status, detail, faults, 0);
  }

  private Refusal(int status, String detail, List<Fault> faults, int upstreamStatus) {
    super(detail, null, false, false);
    this.upstreamStatus = upstreamStatus;
    this.status = status;
    this.detail = detail;
    this.faults = faults;
  }

  static Refusal at(String pointer, String detail) {
    return new Refusal(400, detail, List.of(new Fault(pointer, detail)));
  }

  /** Returns the answer to whatever a step threw, and logs what is not the client's doing. */
  static Refusal of(Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (failure instanceof InvalidInputException invalid) {
      return ofInvalid(invalid);
    }
    Responder.log().log(Level.ERROR, "A request to an AG-UI endpoint failed", failure);
    return failure instanceof RunLogException
            || failure instanceof RejectedExecutionException
            || failure instanceof OutOfMemoryError
        ? new Refusal(503, "the server cannot serve runs just now")
        : new Refusal(500, "the server failed; its log says why");
  }

  /** Returns the answer when the source of a run's events fails before its first. */
  static Refusal ofSource(Throwable failure) {
    if (failure instanceof RejectedExecutionException || failure instanceof OutOfMemoryError) {
      return new Refusal(503, "the server has no room for another run");
    }
    if (!(failure instanceof TransportException upstream)
        || upstream.kind() != TransportException.Kind.ERROR_STATUS) {
      return new Refusal(502, "the agent did not answer");
    }
    int status = upstream.status().orElse(0);
    String detail = "the agent refused the request" + (status == 0 ? "" : " with status " + status);
    if (ABOUT_THE_REQUEST.contains(status)
        && upstream.problem().orElse(JsonObject.EMPTY).get("detail") instanceof JsonString reason) {
      detail += ": " + reason.value();
    }
    return new Refusal(502, detail, List.of(), status);
  }

  private static Refusal ofInvalid(InvalidInputException invalid) {
    List<Fault> faults =
        invalid.findings().stream()
            .limit(MAX_ERRORS)
            .map(finding -> new Fault(requireNonNullElse(finding.pointer(), ""), finding.message()))
            .toList();
    return new Refusal(400, faults.get(0).detail(), faults);
  }

  void send(Exchange exchange) {
    Map<String, Object> problem = new LinkedHashMap<>();
    problem.put("type", "about:blank");
    problem.put("title", title());
    problem.put("status", status);
    problem.put("detail", detail);
    if (upstreamStatus != 0) {
      problem.put("upstreamStatus", upstreamStatus);
    }
    if (!faults.isEmpty()) {
      problem.put("pointer", faults.get(0).pointer());
      problem.put("errors", faults.stream().map(Refusal::toJson).toList());
    }
    if (status == 503) {
      exchange.setHeader("Retry-After", "1");
    }
    exchange.setHeader("Content-Type", "application/problem+json");
    exchange.respond(status, JsonValue.from(problem).toString().getBytes(UTF_8));
  }

  private static JsonObject toJson(Fault fault) {
    return JsonObject.EMPTY.with("pointer", fault.pointer()).with("detail", fault.detail());
  }

  private String title() {
    return switch (status) {
      case 400 -> "Bad Request";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "Not Found";
      case 405 -> "Method Not Allowed";
      case 408 -> "Request Timeout";
      case 409 -> "Conflict";
      case 413 -> "Content Too Large";
      case 415 -> "Unsupported Media Type";
      case 502 -> "Bad Gateway";
      case 503 -> "Service Unavailable";
      default -> "Internal Server Error";
    };
  }
}
