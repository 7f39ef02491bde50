package dev.aguiwire.conformance.internal.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.internal.framing.Frame;
import java.nio.charset.Charset;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Gets back the bytes that a server sent from what a browser saved of them. */
final class HarBody {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  /** A browser counts a byte order mark in the size, and leaves it out of the text. */
  private static final int SLACK = 3;

  private HarBody() {}

  static SavedExchange read(HarEntry entry, @Nullable SavedRequest request) {
    String text = entry.body.text();
    byte[] body = entry.encoding.equals("base64") ? fromBase64(text) : text.getBytes(UTF_8);
    String note = null;
    // Chromium decodes a stream with no charset as windows-1252, which gives a character for a
    // byte.
    byte[] sent =
        text.length() == entry.size && body.length > entry.size ? fromWindows1252(text) : null;
    if (sent != null) {
      body = sent;
      note = "read the response as UTF-8, which the browser had saved as windows-1252";
    }
    boolean cut = body.length + SLACK < entry.size && !endsARun(body);
    if (!entry.eventSourceMessages.isEmpty() && (body.length == 0 || cut || differs(entry, body))) {
      return fromMessages(entry, request);
    }
    long line = entry.body.line() > 0 ? entry.body.line() : entry.request.line();
    SavedExchange exchange = SavedExchange.of(request, body, any -> line, note);
    if (body.length == 0) {
      return exchange.damaged(
          "the HAR export has no body for this response; export it with content, which Chromium calls \"with sensitive data\"");
    }
    return cut
        ? exchange.damaged(
            "the HAR export holds only "
                + body.length
                + " of the "
                + entry.size
                + " bytes that the browser received; raise its limit on saved bodies (in Firefox, devtools.netmonitor.responseBodyLimit) and export again")
        : exchange;
  }

  /** Chromium may keep an event stream as a list of messages, beside a body or in place of one. */
  private static SavedExchange fromMessages(HarEntry entry, @Nullable SavedRequest request) {
    StringBuilder sse = new StringBuilder();
    for (HarEntry.Member message : entry.eventSourceMessages) {
      sse.append("data: ").append(message.text().replace("\n", "\ndata: ")).append("\n\n");
    }
    long line = entry.eventSourceMessages.get(0).line();
    return SavedExchange.of(request, sse.toString().getBytes(UTF_8), any -> line, null);
  }

  /** The messages are decoded as UTF-8 whatever the charset, so they show a body that was not. */
  private static boolean differs(HarEntry entry, byte[] body) {
    return entry.eventSourceMessages.stream()
        .flatMap(message -> message.text().lines())
        .filter(line -> line.chars().anyMatch(c -> c > 0x7F))
        .limit(1)
        .anyMatch(line -> !new String(body, UTF_8).contains(line));
  }

  /** Some exporters count the transfer's own bytes, so a stream that ends well is whole. */
  private static boolean endsARun(byte[] body) {
    String text = new String(body, ISO_8859_1);
    String last = text.substring(text.stripTrailing().lastIndexOf('\n') + 1);
    return last.endsWith("\n")
        && (last.contains("\"RUN_FINISHED\"") || last.contains("\"RUN_ERROR\""));
  }

  private static byte[] fromBase64(String text) {
    try {
      return Base64.getMimeDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      return text.getBytes(UTF_8);
    }
  }

  /** Browsers map the five bytes that windows-1252 leaves out to the controls of those numbers. */
  private static byte @Nullable [] fromWindows1252(String text) {
    byte[] bytes = new byte[text.length()];
    for (int i = 0; i < bytes.length; i++) {
      char c = text.charAt(i);
      bytes[i] = c <= 0xFF ? (byte) c : String.valueOf(c).getBytes(WINDOWS_1252)[0];
      if (c > 0xFF && bytes[i] == '?') {
        return null;
      }
    }
    return Frame.of(bytes, 0, bytes.length, 0).isValidUtf8() ? bytes : null;
  }
}
