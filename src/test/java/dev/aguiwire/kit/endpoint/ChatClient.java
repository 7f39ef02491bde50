package dev.aguiwire.kit.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Calls Chat Completions for the tests' agents. */
record ChatClient(URI base, boolean streamed) {
  static final String KEY = "placeholder-for-the-scripted-model";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Takes a reply's deltas; a reply that is not streamed is one delta. */
  interface Listener {
    void delta(JsonValue delta) throws IOException;
  }

  record Ending(List<ToolCall> calls, JsonValue usage) {}

  /** Translates AG-UI messages, less what a client should not dictate and what is not text. */
  static List<JsonValue> prompt(List<JsonValue> messages, List<JsonValue> context) {
    List<JsonValue> prompt = new ArrayList<>(List.of(message("system", "Help. " + context)));
    for (JsonValue each : messages) {
      String role = Json.text(each, "/role");
      String parts =
          Json.list(each, "/content").stream()
              .map(part -> Json.text(part, "/text"))
              .collect(Collectors.joining());
      JsonObject message = message(role, Json.text(each, "/content") + parts);
      if (role.equals("tool")) {
        prompt.add(message.with("tool_call_id", Json.text(each, "/toolCallId")));
      } else if (role.equals("user") || role.equals("assistant")) {
        prompt.add(
            each.find("/toolCalls")
                .map(calls -> message.with("tool_calls", calls))
                .orElse(message));
      }
    }
    return prompt;
  }

  static JsonObject message(String role, String content) {
    return JsonObject.EMPTY.with("role", role).with("content", content);
  }

  Ending complete(List<JsonValue> prompt, List<JsonValue> tools, Listener listener)
      throws IOException, InterruptedException {
    JsonObject body =
        Json.object("{\"model\":\"scripted\",\"stream_options\":{\"include_usage\":true}}")
            .with("stream", streamed)
            .with("messages", JsonArray.of(prompt))
            .with(
                "tools",
                JsonArray.of(
                    tools.stream()
                        .map(t -> JsonObject.EMPTY.with("type", "function").with("function", t))
                        .toList()));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(base + "/chat/completions"))
            .header("Authorization", "Bearer " + KEY)
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
            .build();
    HttpResponse<InputStream> response =
        HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream());
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8))) {
      if (response.statusCode() != 200) {
        throw new IOException(lines.readLine());
      }
      List<ToolCall> calls = new ArrayList<>();
      JsonValue usage = JsonObject.EMPTY;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.isEmpty() || line.equals("data: [DONE]")) {
          continue;
        }
        if (!line.endsWith("}") || (!streamed && lines.read() >= 0)) {
          throw new IOException("the reply is cut");
        }
        JsonValue chunk = JsonValue.parse(streamed ? line.substring("data: ".length()) : line);
        usage = chunk.find("/usage").orElse(usage);
        JsonValue delta =
            chunk
                .find(streamed ? "/choices/0/delta" : "/choices/0/message")
                .orElse(JsonObject.EMPTY);
        listener.delta(delta);
        Json.list(delta, "/tool_calls").forEach(piece -> add(piece, calls));
      }
      return new Ending(calls, usage);
    }
  }

  private static void add(JsonValue piece, List<ToolCall> calls) {
    String arguments = Json.text(piece, "/function/arguments");
    if (piece.find("/id").isPresent()) {
      calls.add(
          ToolCall.of(
              Json.text(piece, "/id"),
              FunctionCall.of(Json.text(piece, "/function/name"), arguments)));
    } else {
      ToolCall open = calls.remove(calls.size() - 1);
      calls.add(
          open.withFunction(
              open.function().withArguments(open.function().arguments() + arguments)));
    }
  }

  /** Returns Chat Completions' counts as an AG-UI entry, with those that are absent left out. */
  static JsonObject usage(JsonValue given) {
    JsonObject.Builder entry = JsonObject.builder();
    Map.of(
            "inputTokens", "/prompt_tokens",
            "outputTokens", "/completion_tokens",
            "cachedInputTokens", "/prompt_tokens_details/cached_tokens",
            "reasoningTokens", "/completion_tokens_details/reasoning_tokens")
        .forEach(
            (field, pointer) -> given.find(pointer).ifPresent(count -> entry.put(field, count)));
    return entry.build();
  }
}
