package dev.aguiwire.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonString;
import java.util.ArrayList;
import java.util.List;

/** One response of a provider. */
public final class Reply {
  private final List<String> frames = new ArrayList<>();
  private String refusal;
  private String usage;
  private String finishReason = "stop";
  private int calls;
  private int repeatMillis;
  private boolean chatCompletions = true;

  /** Begins a stream of OpenAI's Chat Completions with these deltas. */
  public static Reply says(String... deltas) {
    Reply reply = new Reply().delta("\"role\":\"assistant\"");
    return reply.text(deltas);
  }

  public static Reply refusal(String message) {
    Reply reply = new Reply();
    reply.refusal =
        "{\"error\":{\"type\":\"invalid_request_error\",\"message\":" + quote(message) + "}}";
    return reply;
  }

  /** Returns a stream of Anthropic's Messages, with these blocks: each a start and its deltas. */
  public static Reply anthropic(String stopReason, List<List<String>> blocks) {
    Reply reply = new Reply();
    reply.chatCompletions = false;
    String tokens =
        "\"input_tokens\":10,\"cache_read_input_tokens\":90,\"cache_creation_input_tokens\":0";
    reply.event(
        "message_start",
        ",\"message\":{\"id\":\"m\",\"type\":\"message\",\"role\":\"assistant\",\"model\":\"claude\","
            + "\"content\":[],\"usage\":{"
            + tokens
            + ",\"output_tokens\":1}}");
    for (int i = 0; i < blocks.size(); i++) {
      String index = ",\"index\":" + i;
      reply.event("content_block_start", index + ",\"content_block\":" + blocks.get(i).get(0));
      blocks.get(i).stream()
          .skip(1)
          .forEach(d -> reply.event("content_block_delta", index + ",\"delta\":" + d));
      reply.event("content_block_stop", index);
    }
    reply.event(
        "message_delta",
        ",\"delta\":{\"stop_reason\":\""
            + stopReason
            + "\"},\"usage\":{"
            + tokens
            + ",\"output_tokens\":7}");
    reply.event("message_stop", "");
    return reply;
  }

  /** Returns a stream of Gemini's API with one chunk, which has these parts. */
  public static Reply gemini(String parts) {
    Reply reply = new Reply();
    reply.chatCompletions = false;
    reply.frames.add(
        """
        data: {"candidates":[{"index":0,"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],\
        "modelVersion":"gemini","responseId":"r","usageMetadata":{"promptTokenCount":100,\
        "cachedContentTokenCount":40,"candidatesTokenCount":10,"thoughtsTokenCount":50,"totalTokenCount":160}}\
        """
            .formatted(parts));
    return reply;
  }

  public Reply endingWith(String reason) {
    finishReason = reason;
    return this;
  }

  private void event(String type, String members) {
    frames.add("event: " + type + "\ndata: {\"type\":\"" + type + "\"" + members + "}");
  }

  public Reply text(String... deltas) {
    List.of(deltas).forEach(delta -> delta("\"content\":" + quote(delta)));
    return this;
  }

  public Reply reasoning(String... deltas) {
    List.of(deltas).forEach(delta -> delta("\"reasoning_content\":" + quote(delta)));
    return this;
  }

  public Reply call(String id, String name, String arguments) {
    return call(id, name, arguments, "");
  }

  /** Adds a call whose arguments come in two pieces. */
  public Reply call(String id, String name, String arguments, String moreMembers) {
    String index = "\"tool_calls\":[{\"index\":" + calls++;
    int half = arguments.length() / 2;
    delta(
        index
            + ",\"id\":"
            + quote(id)
            + moreMembers
            + ",\"type\":\"function\",\"function\":{\"name\":"
            + quote(name)
            + ",\"arguments\":"
            + quote(arguments.substring(0, half))
            + "}}]");
    return delta(
        index + ",\"function\":{\"arguments\":" + quote(arguments.substring(half)) + "}}]");
  }

  public Reply usage(int input, int cached, int output, int reasoning) {
    usage =
        """
        ,"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d,\
        "prompt_tokens_details":{"cached_tokens":%d},"completion_tokens_details":{"reasoning_tokens":%d}}\
        """
            .formatted(input, output, input + output, cached, reasoning);
    return this;
  }

  /** Never ends, but repeats its last delta at this interval until the client hangs up. */
  public Reply thenRepeatsEvery(int millis) {
    frames.removeIf(
        frame -> frame.matches("(?s)event: (content_block_stop|message_(delta|stop))\n.*"));
    repeatMillis = millis;
    return this;
  }

  int repeatMillis() {
    return repeatMillis;
  }

  private Reply delta(String members) {
    frames.add(chunk("{\"index\":0,\"delta\":{" + members + "},\"finish_reason\":null}", ""));
    return this;
  }

  private static String chunk(String choice, String more) {
    return "data: {\"id\":\"c\",\"object\":\"chat.completion.chunk\",\"created\":1,\"model\":\"gpt\",\"choices\":["
        + choice
        + "]"
        + more
        + "}";
  }

  private static String quote(String text) {
    return JsonString.of(text).toString();
  }

  String toHttp() {
    if (refusal != null) {
      return "HTTP/1.1 400 Bad Request\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
          + refusal;
    }
    List<String> all = new ArrayList<>(frames);
    if (chatCompletions && repeatMillis == 0) {
      String reason = calls == 0 ? finishReason : "tool_calls";
      all.add(chunk("{\"index\":0,\"delta\":{},\"finish_reason\":\"" + reason + "\"}", ""));
      if (usage != null) {
        all.add(chunk("", usage));
      }
      all.add("data: [DONE]");
    }
    return "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n"
        + "Transfer-Encoding: chunked\r\n\r\n"
        + httpChunk(String.join("\n\n", all))
        + (repeatMillis > 0 ? "" : "0\r\n\r\n");
  }

  /** Returns the last delta once more, for a reply that never ends. */
  String again() {
    return httpChunk(frames.get(frames.size() - 1));
  }

  private static String httpChunk(String events) {
    return Integer.toHexString(events.getBytes(UTF_8).length + 2) + "\r\n" + events + "\n\n\r\n";
  }
}
