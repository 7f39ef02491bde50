package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Writes a list of events in each of the ways that people save a stream. */
public final class SavedForms {
  public static final String HEADERS =
      "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";

  private SavedForms() {}

  /** The forms that hold the events alone, by name. */
  public static Map<String, byte[]> of(List<JsonValue> events) {
    String sse = sse(events);
    String lines = each(events, "", "\n");
    JsonArray array = JsonArray.of(events);
    int half = events.size() / 2;
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("SSE", sse);
    texts.put("SSE with CRLF", sse.replace("\n", "\r\n"));
    texts.put("SSE with CR", sse.replace("\n", "\r"));
    texts.put("SSE without the last blank line", sse.substring(0, sse.length() - 1));
    texts.put("SSE without any last line break", sse.stripTrailing());
    texts.put("SSE with other fields", each(events, ": ping\n\nid: 7\nevent: e\ndata:", "\n\n"));
    texts.put("SSE after blank lines", "\n\n" + sse);
    texts.put("SSE with a byte order mark", "\uFEFF" + sse);

    texts.put("curl -i", HEADERS + sse);
    texts.put(
        "curl -i with HTTP/2", "HTTP/2 200 \r\ncontent-type: text/event-stream\r\n\r\n" + sse);
    texts.put("curl -i after 100", "HTTP/1.1 100 Continue\r\n\r\n" + HEADERS + sse);
    texts.put("curl -iL", "HTTP/1.1 307 Moved\r\nLocation: /a\r\n\r\n" + HEADERS + sse);
    texts.put("curl -i converted to CRLF", (HEADERS + sse).replace("\n", "\r\n"));
    texts.put("curl -i of JSON Lines", HEADERS + lines);
    texts.put(
        "curl -v", "*   Trying ::1\n> POST / HTTP/1.1\r\n> \r\n< HTTP/1.1 200\r\n< \r\n" + sse);
    texts.put("a request line", "POST /agent HTTP/1.1\n" + sse);
    texts.put("JSON Lines", lines);
    texts.put("JSON Lines with CRLF and gaps", lines.replace("\n", "\r\n\r\n"));
    texts.put("JSON Lines with a byte order mark", "\uFEFF" + lines.stripTrailing());
    texts.put("objects with nothing between", each(events, "", ""));
    texts.put("objects with commas between", each(events, "", ",\n"));
    texts.put("jq", events.stream().map(PrettyJson::text).collect(joining("\n")));
    texts.put("jq --seq", each(events, "\u001E", "\n"));
    texts.put("an array", array.toString());
    texts.put("an indented array", "\uFEFF" + PrettyJson.text(array).replace("\n", "\r\n"));
    JsonArray first = JsonArray.of(events.subList(0, half));
    JsonArray second = JsonArray.of(events.subList(half, events.size()));
    texts.put("an array of runs", PrettyJson.text(JsonArray.of(first, second)));
    texts.put("an array to a line", first + "\n" + second + "\n");
    texts.put("a wrapper", "{\"type\":\"log\",\"tags\":[\"]\"],\"events\":" + array + ",\"n\":{}}");
    texts.put("wrapped runs", "[{\"events\":" + first + "},{\"events\":" + second + "}]");
    texts.put("HAR", PrettyJson.text(har(script(), entry(null, content(sse)), script())));
    String base64 = Base64.getEncoder().encodeToString(sse.getBytes(UTF_8));
    texts.put("HAR in base64", har(entry(null, content(base64).with("encoding", "base64"))) + "");
    List<JsonObject> messages =
        events.stream().map(e -> JsonObject.EMPTY.with("data", e.toString())).toList();
    JsonObject listed =
        entry(null, content("")).with("_eventSourceMessages", JsonArray.of(messages));
    texts.put("HAR with a list of messages", har(listed).toString());

    Map<String, byte[]> forms = new LinkedHashMap<>();
    texts.forEach((name, text) -> forms.put(name, text.getBytes(UTF_8)));
    forms.put("PowerShell", ("\uFEFF" + sse.replace("\n", "\r\n")).getBytes(UTF_16LE));
    forms.put("UTF-16BE", ("\uFEFF" + array).getBytes(UTF_16BE));
    forms.put("UTF-16LE with no mark", lines.getBytes(UTF_16LE));
    forms.put("UTF-16BE with no mark", sse.getBytes(UTF_16BE));
    forms.put("UTF-32", ("\uFEFF" + sse).getBytes(Charset.forName("UTF-32LE")));
    forms.put("gzip", gzip(sse.getBytes(UTF_8)));
    forms.put("gzip of PowerShell", gzip(forms.get("PowerShell")));
    forms.put("gzip of HAR", gzip(forms.get("HAR")));
    forms.put(
        "gzip in two members",
        join(
            gzip(sse(first.elements()).getBytes(UTF_8)),
            gzip(sse(second.elements()).getBytes(UTF_8))));
    forms.put("curl -i of gzip", join(HEADERS.getBytes(UTF_8), forms.get("gzip")));
    forms.put("curl -i --raw", join(HEADERS.getBytes(UTF_8), chunked(sse.getBytes(UTF_8))));
    return forms;
  }

  /** The forms that hold the request too, by name. */
  public static Map<String, String> withInput(JsonValue request, List<JsonValue> events) {
    String sse = sse(events);
    JsonArray array = JsonArray.of(events);
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("an envelope above SSE", "{\"__request__\": " + request + "}\n" + sse);
    texts.put("a request above SSE", request + "\n\n" + sse);
    texts.put("a request above JSON Lines", request + "\n" + each(events, "", "\n"));
    texts.put("an indented request above curl -i", PrettyJson.text(request) + "\n" + HEADERS + sse);
    texts.put("a whole exchange", "POST / HTTP/1.1\r\nHost: a\r\n\r\n" + request + HEADERS + sse);
    texts.put("a request first in an array", array.insert(0, request).toString());
    texts.put("a request before events", "{\"request\":" + request + ",\"events\":" + array + "}");
    texts.put("a request after events", "{\"events\":" + array + ",\"input\":" + request + "}");
    texts.put("HAR with a request", har(script(), entry(request, content(sse))).toString());
    return texts;
  }

  public static String sse(List<JsonValue> events) {
    return each(events, "data: ", "\n\n");
  }

  public static JsonObject har(JsonObject... entries) {
    JsonObject log = JsonObject.EMPTY.with("version", "1.2").with("entries", JsonArray.of(entries));
    return JsonObject.EMPTY.with("log", log);
  }

  public static JsonObject entry(JsonValue request, JsonObject content) {
    JsonObject post = JsonObject.EMPTY.with("text", request == null ? "" : request.toString());
    return JsonObject.EMPTY
        .with("request", JsonObject.EMPTY.with("method", "POST").with("postData", post))
        .with("response", JsonObject.EMPTY.with("status", 200).with("content", content));
  }

  public static JsonObject content(String text) {
    return JsonObject.EMPTY.with("mimeType", "text/event-stream; charset=utf-8").with("text", text);
  }

  /** A page's script, which names event types and is no stream. */
  public static JsonObject script() {
    return entry(null, content("a=\"RUN_STARTED\"").with("mimeType", "text/javascript"))
        .with("request", JsonObject.EMPTY.with("method", "GET"));
  }

  public static byte[] gzip(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  private static byte[] chunked(byte[] body) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int from = 0; from < body.length; from += 47) {
      int length = Math.min(47, body.length - from);
      out.writeBytes((Integer.toHexString(length) + "\r\n").getBytes(UTF_8));
      out.write(body, from, length);
      out.writeBytes("\r\n".getBytes(UTF_8));
    }
    out.writeBytes("0\r\n\r\n".getBytes(UTF_8));
    return out.toByteArray();
  }

  private static String each(List<JsonValue> events, String before, String after) {
    return events.stream().map(event -> before + event + after).collect(joining());
  }
}
