package dev.aguiwire.http.internal.server;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.capability.TransportCapabilities;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.flow.Tasks;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an authenticated request asks for. A route answers, or throws a {@link Refusal}. */
final class Routes {
  private static final String LAST_EVENT_ID = "Last-Event-ID";

  private enum Target {
    RUNS,
    CONNECT,
    CAPABILITIES,
    NOTHING
  }

  private final EndpointSettings settings;
  private final @Nullable HostedRuns hosted;
  private final InputReader inputs;

  Routes(EndpointSettings settings) {
    this.settings = settings;
    this.hosted = settings.runs instanceof HostedRuns runs ? runs : null;
    this.inputs = new InputReader(settings, hosted != null && !settings.threadIdRequired);
  }

  /** Returns the value of {@code Allow} for the request's URL. */
  String methods(RequestHead request) {
    return switch (target(request)) {
      case RUNS -> hosted == null ? "POST, OPTIONS" : "POST, GET, DELETE, OPTIONS";
      // A page may read the 404 of a path that has nothing only once its preflight has passed.
      case CONNECT, NOTHING -> "POST, OPTIONS";
      case CAPABILITIES -> "GET, OPTIONS";
    };
  }

  private Target target(RequestHead request) {
    String own = settings.route;
    String route = request.route();
    if (own == null || own.equals(route)) {
      return Target.RUNS;
    }
    String below = own.isEmpty() ? "" : own + "/";
    if (route.equals(below + "capabilities")) {
      return Target.CAPABILITIES;
    }
    return route.equals(below + "connect") ? Target.CONNECT : Target.NOTHING;
  }

  void answer(String principal, Exchange exchange) {
    RequestHead request = exchange.request();
    HostedRuns host = hosted;
    Target target = target(request);
    if (target == Target.RUNS) {
      answerAboutRuns(principal, exchange);
    } else if (target == Target.CAPABILITIES) {
      requireMethod("GET", exchange);
      exchange.setHeader("Content-Type", "application/json");
      exchange.respond(200, AgUiJson.tolerant().encodeToBytes(capabilities()));
    } else if (target == Target.CONNECT && host != null) {
      requireMethod("POST", exchange);
      inputs.read(
          exchange,
          input -> StreamResponse.start(exchange, host.connect(principal, input), settings));
    } else {
      throw new Refusal(404, "this AG-UI endpoint has nothing at " + Text.quote(request.path()));
    }
  }

  private void requireMethod(String method, Exchange exchange) {
    if (!exchange.request().method().equals(method)) {
      exchange.setHeader("Allow", methods(exchange.request()));
      throw new Refusal(405, "this path takes only " + method);
    }
  }

  /** By default an endpoint declares only what it knows itself. */
  private AgentCapabilities capabilities() {
    if (settings.capabilities != null) {
      return settings.capabilities;
    }
    return AgentCapabilities.of()
        .withTransport(
            TransportCapabilities.of()
                .withStreaming(true)
                .withHttpBinary(settings.protobuf)
                .withResumable(hosted != null));
  }

  private void answerAboutRuns(String principal, Exchange exchange) {
    RequestHead request = exchange.request();
    HostedRuns host = hosted;
    String method = request.method();
    if (method.equals("POST")) {
      inputs.read(exchange, input -> post(principal, input, exchange));
    } else if (host != null && method.equals("GET")) {
      follow(exchange, () -> host.follow(principal, thread(request), run(request), after(request)));
    } else if (host != null && method.equals("DELETE")) {
      if (settings.route != null && request.queryParameter("runId").isEmpty()) {
        host.cancel(principal, thread(request));
      } else {
        host.cancel(principal, thread(request), run(request));
      }
      exchange.respond(202, new byte[0]);
    } else {
      exchange.setHeader("Allow", methods(request));
      throw new Refusal(405, "this is an AG-UI endpoint: POST a RunAgentInput to it as JSON");
    }
  }

  private void post(String principal, RunAgentInput input, Exchange exchange) {
    RequestHead request = exchange.request();
    HostedRuns host = hosted;
    if (host != null && request.header(LAST_EVENT_ID) != null) {
      // SSE libraries reconnect by repeating their request. That must never be a second run.
      follow(
          exchange, () -> host.follow(principal, input.threadId(), input.runId(), after(request)));
      return;
    }
    EventFeed feed =
        Tasks.keepingCallerFree(() -> settings.runs.start(principal, request, input, settings));
    StreamResponse.start(exchange, feed, settings);
  }

  /** A stream begins only after the request's body has ended, even where that is of no use. */
  private void follow(Exchange exchange, Supplier<EventFeed> feed) {
    exchange.readBody(piece -> {}, () -> StreamResponse.follow(exchange, feed.get(), settings));
  }

  private static ThreadId thread(RequestHead request) {
    return ThreadId.of(parameter(request, "threadId"));
  }

  private static RunId run(RequestHead request) {
    return RunId.of(parameter(request, "runId"));
  }

  private static String parameter(RequestHead request, String name) {
    return request
        .queryParameter(name)
        .orElseThrow(
            () -> new Refusal(400, "the query lacks " + name + "; to start a run, use POST"));
  }

  private static long after(RequestHead request) {
    String id = requireNonNullElse(request.header(LAST_EVENT_ID), "").strip();
    if (!id.matches("\\d{0,18}")) {
      throw new Refusal(
          400, "expected a sequence number in Last-Event-ID but was " + Text.quote(id));
    }
    return id.isEmpty() ? 0 : Long.parseLong(id);
  }
}
