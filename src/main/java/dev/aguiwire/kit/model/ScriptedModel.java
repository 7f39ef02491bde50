package dev.aguiwire.kit.model;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.flow.Threads;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves Chat Completions on loopback. A marker in the user's message chooses the reply. */
public final class ScriptedModel implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String MARKER_PREFIX = "agui-kit-";
  private static final Pattern MARKER = Pattern.compile(MARKER_PREFIX + "[0-9a-f]{8}");

  /** A shorter key is a placeholder, and may be an ordinary word. */
  private static final int SHORTEST_KEY = 16;

  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Threads.pooled("agui-model"));
  private final Map<String, Script> scripts = new ConcurrentHashMap<>();
  private final Map<String, File> files = new ConcurrentHashMap<>();
  private final Set<String> fetched = ConcurrentHashMap.newKeySet();
  private final Set<String> keys = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String unknownPath;
  private volatile boolean onAgentsLoopback;

  @FunctionalInterface
  private interface File {
    void sendTo(HttpExchange exchange) throws IOException;
  }

  private ScriptedModel(HttpServer server) {
    this.server = server;
  }

  /** Starts listening on a port, or on a free one if it is 0. */
  public static ScriptedModel start(int port) throws IOException {
    ScriptedModel model;
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      model = new ScriptedModel(HttpServer.create(new InetSocketAddress(loopback, port), 0));
    } catch (BindException e) {
      throw new IOException("the model cannot listen on port " + port + ": " + e.getMessage(), e);
    }
    model.server.createContext("/", model::handle);
    model.server.setExecutor(model.threads);
    model.server.start();
    return model;
  }

  /** Returns the base URL for the agent's model client. */
  public URI uri() {
    return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + "/v1");
  }

  /** Returns a new script, which makes its reply from the prompt. */
  public Script script(Function<Prompt, Reply> reply) {
    Script script = new Script(MARKER_PREFIX + UUID.randomUUID().toString().substring(0, 8), reply);
    scripts.put(script.marker(), script);
    return script;
  }

  /** Serves these bytes, and returns their URL. */
  public URI offer(String name, String type, byte[] content) {
    String path = "/media/" + UUID.randomUUID() + "/" + name;
    files.put(path, exchange -> Completion.send(exchange, 200, type, content));
    return uri().resolve(path);
  }

  /** Returns whether the agent has called by {@link #uri}, and not through a tunnel's own name. */
  public boolean isOnAgentsLoopback() {
    return onAgentsLoopback;
  }

  public boolean wasFetched(URI file) {
    return fetched.contains(file.getPath());
  }

  /** Returns the API keys that the agent has sent. */
  public List<String> keys() {
    return List.copyOf(keys);
  }

  /** Returns the last path that was asked for and is not served, or null. */
  public @Nullable String unknownPath() {
    return unknownPath;
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = String.valueOf(exchange.getRequestURI().getPath());
    File file = files.get(path);
    if (file != null) {
      fetched.add(path);
      file.sendTo(exchange);
    } else if (path.endsWith("/chat/completions")) {
      complete(exchange);
    } else if (path.endsWith("/models")) {
      JsonObject model = JsonObject.EMPTY.with("id", "scripted").with("object", "model");
      JsonObject list = JsonObject.EMPTY.with("object", "list").with("data", JsonArray.of(model));
      Completion.send(exchange, 200, "application/json", Completion.bytes(list));
    } else {
      unknownPath = path;
      Completion.fail(exchange, 404, "the scripted model serves only /v1/chat/completions");
    }
  }

  private void complete(HttpExchange exchange) throws IOException {
    String host = String.valueOf(exchange.getRequestHeaders().getFirst("Host"));
    onAgentsLoopback = host.replace("localhost", HOST).equals(uri().getAuthority());
    for (String value : exchange.getRequestHeaders().getOrDefault("Authorization", List.of())) {
      String key = value.substring(value.indexOf(' ') + 1).strip();
      if (key.length() >= SHORTEST_KEY) {
        keys.add(key);
      }
    }
    Prompt prompt;
    try {
      prompt = read(exchange);
    } catch (AgUiException e) {
      Completion.fail(exchange, 400, String.valueOf(e.getMessage()));
      return;
    }
    Script script = scriptFor(prompt);
    Reply reply = script.answer(prompt);
    try {
      new Completion(exchange, prompt, reply).write();
      script.heardOut().complete(true);
    } finally {
      script.heardOut().complete(false);
    }
    if (reply.cut) {
      // The JDK's server drops a connection only when its handler throws.
      throw new IOException("cut, as scripted");
    }
  }

  private static Prompt read(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(Limits.defaults().maxRequestBytes());
    if (AgUiJson.tolerant().decode(body, JsonValue.class) instanceof JsonObject object) {
      return new Prompt(object);
    }
    throw new AgUiException("expected a JSON object");
  }

  private Script scriptFor(Prompt prompt) {
    Script chosen = new Script(MARKER_PREFIX, unmarked -> Reply.of("Hello."));
    String said = String.join("\n", prompt.messagesOf("user"));
    for (String marker : MARKER.matcher(said).results().map(MatchResult::group).toList()) {
      chosen = scripts.getOrDefault(marker, chosen);
    }
    return chosen;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
