package dev.aguiwire.conformance.internal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.SavedExchange;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A browser's export cut down to what the checker reads: no address, header, cookie or time. */
final class HarFile {
  private final List<JsonValue> entries = new ArrayList<>();

  void add(@Nullable String request, byte[] body, WireFormat format, SavedExchange original) {
    JsonObject sent = JsonObject.EMPTY.with("method", "POST").with("url", "http://localhost/");
    if (request != null) {
      sent = sent.with("postData", typed("application/json").with("text", request));
    }
    JsonObject content = typed(format.mediaType());
    String text = new String(body, UTF_8);
    content =
        format.equals(WireFormat.PROTOBUF) || text.indexOf(StandIns.BAD_BYTES) >= 0
            ? content
                .with("encoding", "base64")
                .with("text", Base64.getEncoder().encodeToString(body))
            : content.with("text", text);
    if (original.damage() != null && body.length > 0) {
      // A size beyond the body is what tells a cut export from a truncated run.
      content = content.with("size", 2L * body.length);
    }
    JsonObject received =
        JsonObject.EMPTY.with("status", original.status()).with("content", content);
    entries.add(JsonObject.EMPTY.with("request", sent).with("response", received));
  }

  byte[] toBytes() {
    JsonObject log = JsonObject.EMPTY.with("version", "1.2").with("entries", JsonArray.of(entries));
    return (PrettyJson.text(JsonObject.EMPTY.with("log", log)) + "\n").getBytes(UTF_8);
  }

  private static JsonObject typed(String mediaType) {
    return JsonObject.EMPTY.with("mimeType", mediaType);
  }
}
