package dev.aguiwire.http.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.host.RunLogException;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.InvalidInputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Answers an endpoint's requests, whichever server received them. */
public final class Responder {
  private static final byte[] NO_BODY = {};
  private static final String LAST_EVENT_ID = "Last-Event-ID";

  private final EndpointSettings settings;
  private final OriginPolicy origins;
  private final @Nullable HostedRuns hosted;
  private final InputReader inputs;

  public Responder(EndpointSettings settings, OriginPolicy origins) {
    this.settings = settings;
    this.origins = origins;
    this.hosted = settings.runs instanceof HostedRuns runs ? runs : null;
    this.inputs = new InputReader(settings.pipeline, settings.limits, hosted != null);
  }

  static System.Logger log() {
    return System.getLogger(AgentEndpoint.class.getName());
  }

  /** Answers a request, or throws if its connection is to be dropped. */
  public void answer(Exchange exchange) throws IOException {
    StreamResponse response = new StreamResponse(exchange, settings);
    try {
      route(exchange, response);
    } catch (Refusal refusal) {
      refuse(refusal, exchange, response);
    } catch (InvalidInputException invalid) {
      refuse(Refusal.of(invalid), exchange, response);
    } catch (RunLogException | RejectedExecutionException failure) {
      log().log(Level.ERROR, "An AG-UI host could not serve a request", failure);
      refuse(new Refusal(503, "the server cannot serve runs just now"), exchange, response);
    } catch (RuntimeException failure) {
      log().log(Level.ERROR, "A request to an AG-UI endpoint failed", failure);
      refuse(new Refusal(500, "the server failed; its log says why"), exchange, response);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the server is stopping");
    }
  }

  private static void refuse(Refusal refusal, Exchange exchange, StreamResponse response)
      throws IOException {
    if (response.hasBegun()) {
      // A host's run may well go on, so the client is to see a cut rather than a RUN_ERROR.
      throw new IOException("the stream cannot go on", refusal);
    }
    refusal.send(exchange);
  }

  private void route(Exchange exchange, StreamResponse response)
      throws IOException, InterruptedException {
    exchange.setHeader("X-Content-Type-Options", "nosniff");
    origins.admit(exchange);
    String method = exchange.method();
    String methods = hosted == null ? "POST, OPTIONS" : "POST, GET, DELETE, OPTIONS";
    if (method.equals("OPTIONS")) {
      exchange.setHeader("Allow", methods);
      OriginPolicy.describe(exchange, methods);
      exchange.respond(204, NO_BODY);
      return;
    }
    String principal = authenticate(exchange);
    if (method.equals("POST")) {
      post(principal, exchange, response);
    } else if (hosted != null && method.equals("GET")) {
      follow(hosted.follow(principal, thread(exchange), run(exchange), after(exchange)), response);
    } else if (hosted != null && method.equals("DELETE")) {
      hosted.cancel(principal, thread(exchange), run(exchange));
      exchange.respond(202, NO_BODY);
    } else {
      exchange.setHeader("Allow", methods);
      throw new Refusal(405, "this is an AG-UI endpoint: POST a RunAgentInput to it as JSON");
    }
  }

  private String authenticate(Exchange exchange) {
    String principal;
    try {
      principal = settings.authentication.principal(exchange);
    } catch (Refusal badQuery) {
      throw badQuery;
    } catch (Exception failure) {
      // Its message may quote the credentials, so only its type and frames go to the log.
      var anonymous = new IllegalStateException("the authenticator threw " + failure.getClass());
      anonymous.setStackTrace(failure.getStackTrace());
      throw anonymous;
    }
    if (principal == null) {
      exchange.setHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "the request's credentials are missing or were not accepted");
    }
    return principal;
  }

  private void post(String principal, Exchange exchange, StreamResponse response)
      throws IOException, InterruptedException {
    RunAgentInput input = inputs.read(exchange);
    if (hosted != null && exchange.header(LAST_EVENT_ID) != null) {
      // SSE libraries reconnect by repeating their request. That must never be a second run.
      follow(hosted.follow(principal, input.threadId(), input.runId(), after(exchange)), response);
      return;
    }
    try (EventFeed feed = settings.runs.start(principal, input, settings.runOptions)) {
      response.start(feed);
    }
  }

  private static void follow(EventFeed feed, StreamResponse response)
      throws IOException, InterruptedException {
    try (feed) {
      response.follow(feed);
    }
  }

  private static ThreadId thread(Exchange exchange) {
    return ThreadId.of(parameter(exchange, "threadId"));
  }

  private static RunId run(Exchange exchange) {
    return RunId.of(parameter(exchange, "runId"));
  }

  private static String parameter(Exchange exchange, String name) {
    return exchange
        .queryParameter(name)
        .orElseThrow(
            () -> new Refusal(400, "the query lacks " + name + "; to start a run, use POST"));
  }

  private static long after(Exchange exchange) {
    String id = requireNonNullElse(exchange.header(LAST_EVENT_ID), "").strip();
    if (!id.matches("\\d{0,18}")) {
      throw new Refusal(
          400, "expected a sequence number in Last-Event-ID but was " + Text.quote(id));
    }
    return id.isEmpty() ? 0 : Long.parseLong(id);
  }
}
