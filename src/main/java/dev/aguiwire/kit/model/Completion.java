package dev.aguiwire.kit.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.net.httpserver.HttpExchange;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Writes one reply in the form of the Chat Completions API. */
final class Completion {
  private static final int ARGUMENT_PIECE = 8;

  private final HttpExchange exchange;
  private final Prompt prompt;
  private final Reply reply;
  private final JsonObject envelope;

  Completion(HttpExchange exchange, Prompt prompt, Reply reply) {
    this.exchange = exchange;
    this.prompt = prompt;
    this.reply = reply;
    this.envelope =
        JsonObject.EMPTY
            .with("id", "chatcmpl-" + UUID.randomUUID())
            .with("created", Instant.now().getEpochSecond())
            .with("model", prompt.model());
  }

  static void fail(HttpExchange exchange, int status, String message) throws IOException {
    // OpenAI's clients obey the first header, and those that retry anyway mostly obey the second.
    exchange.getResponseHeaders().set("x-should-retry", "false");
    exchange.getResponseHeaders().set("retry-after-ms", "10");
    String type = status >= 500 ? "server_error" : "invalid_request_error";
    JsonObject error = JsonObject.EMPTY.with("message", message).with("type", type);
    send(exchange, status, "application/json", bytes(JsonObject.EMPTY.with("error", error)));
  }

  static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  /** Writes the reply. One that is to be cut is left open. */
  void write() throws IOException {
    if (reply.failure != null) {
      fail(exchange, 500, reply.failure);
    } else if (prompt.isStreamed()) {
      stream();
    } else if (reply.cut) {
      byte[] body = bytes(whole());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body, 0, body.length / 2);
      exchange.getResponseBody().flush();
    } else {
      send(exchange, 200, "application/json", bytes(whole()));
    }
  }

  private JsonObject whole() {
    Map<String, String> texts = new LinkedHashMap<>();
    JsonArray calls = JsonArray.EMPTY;
    for (Reply.Step step : reply.steps) {
      if (step instanceof Reply.Delta delta) {
        texts.merge(delta.field(), delta.text(), String::concat);
      } else if (step instanceof Reply.Call call) {
        calls = calls.append(call(call, call.arguments()));
      } else if (step instanceof Reply.Signal signal) {
        signal.latch().countDown();
      }
    }
    JsonObject message =
        JsonObject.EMPTY.with("role", "assistant").with("content", JsonNull.INSTANCE);
    for (Map.Entry<String, String> text : texts.entrySet()) {
      message = message.with(text.getKey(), text.getValue());
    }
    message = calls.isEmpty() ? message : message.with("tool_calls", calls);
    JsonObject body = choice("chat.completion", "message", message, finishReason());
    return reply.usage == null ? body : body.with("usage", reply.usage);
  }

  private void stream() throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    delta(JsonObject.EMPTY.with("role", "assistant"));
    int calls = 0;
    for (Reply.Step step : reply.steps) {
      if (step instanceof Reply.Delta delta) {
        delta(JsonObject.EMPTY.with(delta.field(), delta.text()));
      } else if (step instanceof Reply.Call call) {
        stream(call, calls++);
      } else if (step instanceof Reply.Signal signal) {
        signal.latch().countDown();
      } else if (step instanceof Reply.Wait wait) {
        await(wait);
      }
    }
    if (reply.cut) {
      return;
    }
    JsonObject last = choice("chat.completion.chunk", "delta", JsonObject.EMPTY, finishReason());
    frame(last.toString());
    if (reply.usage != null && prompt.getsUsage()) {
      frame(last.with("choices", JsonArray.EMPTY).with("usage", reply.usage).toString());
    }
    frame("[DONE]");
    exchange.close();
  }

  private void stream(Reply.Call call, int index) throws IOException {
    callDelta(call(call, ""), index);
    String arguments = call.arguments();
    for (int at = 0; at < arguments.length(); at += ARGUMENT_PIECE) {
      String piece = arguments.substring(at, Math.min(arguments.length(), at + ARGUMENT_PIECE));
      callDelta(
          JsonObject.EMPTY.with("function", JsonObject.EMPTY.with("arguments", piece)), index);
    }
  }

  private static void await(Reply.Wait wait) throws InterruptedIOException {
    try {
      var unused = wait.latch().await(wait.longest().toNanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the model is stopping");
    }
  }

  private static JsonObject call(Reply.Call call, String arguments) {
    return JsonObject.EMPTY
        .with("id", call.id())
        .with("type", "function")
        .with("function", JsonObject.EMPTY.with("name", call.name()).with("arguments", arguments));
  }

  private JsonValue finishReason() {
    boolean calls = reply.steps.stream().anyMatch(Reply.Call.class::isInstance);
    return JsonString.of(calls ? "tool_calls" : "stop");
  }

  private JsonObject choice(String object, String field, JsonObject value, JsonValue reason) {
    JsonObject choice =
        JsonObject.EMPTY.with("index", 0).with(field, value).with("finish_reason", reason);
    return envelope.with("object", object).with("choices", JsonArray.of(choice));
  }

  private void callDelta(JsonObject call, int index) throws IOException {
    delta(JsonObject.EMPTY.with("tool_calls", JsonArray.of(call.with("index", index))));
  }

  private void delta(JsonObject delta) throws IOException {
    frame(choice("chat.completion.chunk", "delta", delta, JsonNull.INSTANCE).toString());
  }

  private void frame(String data) throws IOException {
    exchange.getResponseBody().write(("data: " + data + "\n\n").getBytes(UTF_8));
    exchange.getResponseBody().flush();
  }

  static byte[] bytes(JsonValue json) {
    return json.toString().getBytes(UTF_8);
  }
}
