package dev.aguiwire.kit.endpoint;

import static dev.aguiwire.kit.endpoint.Fault.ACTS_WITHOUT_ANSWER;
import static dev.aguiwire.kit.endpoint.Fault.DENIES_PROTOBUF;
import static dev.aguiwire.kit.endpoint.Fault.DOES_NOT_STREAM;
import static dev.aguiwire.kit.endpoint.Fault.DROPS_BAD_REQUEST;
import static dev.aguiwire.kit.endpoint.Fault.IGNORES_WILDCARD;
import static dev.aguiwire.kit.endpoint.Fault.IGNORES_ZERO_QUALITY;
import static dev.aguiwire.kit.endpoint.Fault.INVENTS_RUN_ID;
import static dev.aguiwire.kit.endpoint.Fault.KEEPS_CLIENT_TOOLS;
import static dev.aguiwire.kit.endpoint.Fault.MISSHAPEN_CAPABILITIES;
import static dev.aguiwire.kit.endpoint.Fault.NEEDS_ACCEPT;
import static dev.aguiwire.kit.endpoint.Fault.NEEDS_PROPS;
import static dev.aguiwire.kit.endpoint.Fault.NEEDS_STATE;
import static dev.aguiwire.kit.endpoint.Fault.NEEDS_TOOLS;
import static dev.aguiwire.kit.endpoint.Fault.NEEDS_VERSION;
import static dev.aguiwire.kit.endpoint.Fault.PROTOBUF_ONLY;
import static dev.aguiwire.kit.endpoint.Fault.RANKS_QUALITY;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_EMPTY_LIST;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_IN_STREAM;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_NEWER_MINOR;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_STRAY_RESUME;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_UNKNOWN_MEMBER;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_UNKNOWN_PART;
import static dev.aguiwire.kit.endpoint.Fault.REFUSES_UNKNOWN_ROLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Pipeline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * An endpoint on the scripted model that does all that the kit looks at, with one fault or none.
 */
final class FaultyEndpoint implements AutoCloseable {
  static final String APPROVAL_TOOL = "pay";
  static final JsonObject PAY =
      Json.object(
          """
          {"name": "pay", "description": "Pays a bill.", "parameters":
            {"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"]}}
          """);

  /** For the faults that are a refusal, what in a request's text brings it on. */
  private static final Map<Fault, Predicate<String>> REFUSALS =
      Map.ofEntries(
          Map.entry(NEEDS_TOOLS, body -> !body.contains("\"tools\"")),
          Map.entry(NEEDS_STATE, body -> !body.contains("\"state\"")),
          Map.entry(NEEDS_PROPS, body -> !body.contains("\"forwardedProps\"")),
          Map.entry(NEEDS_VERSION, body -> !body.contains("\"protocolVersion\"")),
          Map.entry(REFUSES_EMPTY_LIST, body -> body.contains("\"tools\":[]")),
          Map.entry(REFUSES_UNKNOWN_MEMBER, body -> body.contains("\"aguiKitFuture\":")),
          Map.entry(REFUSES_UNKNOWN_ROLE, body -> body.contains("\"role\":\"aguiKitFuture\"")),
          Map.entry(REFUSES_UNKNOWN_PART, body -> body.contains("\"type\":\"aguiKitFuture\"")),
          Map.entry(REFUSES_STRAY_RESUME, body -> body.contains("\"interruptId\"")),
          Map.entry(REFUSES_NEWER_MINOR, body -> body.contains("\"1.99\"")));

  final Fault fault;
  final ChatClient model;
  final AtomicInteger posts = new AtomicInteger();
  final AtomicLong tokens = new AtomicLong();
  final List<JsonValue> everyMessage = new CopyOnWriteArrayList<>();
  final Map<String, String> firstRuns = new ConcurrentHashMap<>();

  /** For each thread that was asked a question, the call that it is about. */
  final Map<String, String> questions = new ConcurrentHashMap<>();

  private final List<JsonValue> ownTools = new CopyOnWriteArrayList<>(List.of(PAY));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  FaultyEndpoint(Fault fault, URI model) throws IOException {
    this.fault = fault;
    this.model = new ChatClient(model, fault != DOES_NOT_STREAM);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/agent");
  }

  private void handle(HttpExchange exchange) throws IOException {
    if (exchange.getRequestMethod().equals("GET")) {
      boolean found = exchange.getRequestURI().getPath().equals("/agent/capabilities");
      answer(exchange, found ? 200 : 404, "application/json", capabilities());
      return;
    }
    posts.incrementAndGet();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String accept = exchange.getRequestHeaders().getFirst("Accept");
    JsonValue input;
    try {
      JsonObject json = (JsonObject) JsonValue.parse(body);
      json = fault == INVENTS_RUN_ID && !json.has("runId") ? json.with("runId", "r") : json;
      input = AgUiJson.tolerant().toJson(Pipeline.standard().admit(json, stripped -> {}));
    } catch (RuntimeException malformed) {
      if (fault == DROPS_BAD_REQUEST) {
        throw malformed;
      }
      String error = "data: {\"type\":\"RUN_ERROR\",\"message\":\"Bad request.\"}\n\n";
      answer(exchange, fault == REFUSES_IN_STREAM ? 200 : 400, "text/event-stream", error);
      return;
    }
    boolean unanswered =
        questions.containsKey(Json.text(input, "/threadId")) && input.find("/resume").isEmpty();
    if (REFUSALS.getOrDefault(fault, any -> false).test(body)
        || (fault == NEEDS_ACCEPT && accept == null)
        || (unanswered && fault != ACTS_WITHOUT_ANSWER)) {
      answer(exchange, 422, "text/plain", "No.");
      return;
    }
    ownTools.addAll(fault == KEEPS_CLIENT_TOOLS ? Json.list(input, "/tools") : List.of());
    WireFormat format = format(accept);
    exchange.getResponseHeaders().set("Content-Type", format.mediaType());
    exchange.sendResponseHeaders(200, 0);
    try (exchange) {
      new FaultyRun(this, input, exchange.getResponseBody(), format).run();
    }
  }

  private WireFormat format(String accept) {
    if (fault == PROTOBUF_ONLY || (fault == IGNORES_ZERO_QUALITY && accept.contains("proto"))) {
      return WireFormat.PROTOBUF;
    }
    boolean passedOver =
        (fault == IGNORES_WILDCARD && accept.equals("*/*"))
            || (fault == RANKS_QUALITY && accept.contains("q="));
    return passedOver ? WireFormat.SSE : WireFormat.negotiate(accept);
  }

  private String capabilities() {
    return "{\"transport\":{\"streaming\":%s,\"httpBinary\":%s},\"tools\":{\"items\":%s}}"
        .formatted(
            fault == MISSHAPEN_CAPABILITIES ? "\"yes\"" : "true",
            fault != DENIES_PROTOBUF,
            JsonArray.of(ownTools));
  }

  private static void answer(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
