package dev.aguiwire.conformance.internal.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/**
 * Writes the one HTML file. A recording's text appears only in a block of JSON that holds no {@code
 * <}, and the page's security policy allows our own script and style and no request at all.
 */
public final class Page {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
      style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <title>agui view</title>
      <style>%s</style>
      %s<script type="application/json" id="recording">\
      """;

  private Page() {}

  /** Writes the page for what {@link PageData#of} gave, and leaves the stream open. */
  public static void write(JsonObject data, OutputStream out) throws IOException {
    String style = read("page.css");
    String script =
        read(
            "dom.js",
            "json.js",
            "state.js",
            "list.js",
            "message.js",
            "conversation.js",
            "search.js",
            "address.js",
            "details.js",
            "page.js");
    out.write(HEAD.formatted(hash(style), hash(script), style, read("body.html")).getBytes(UTF_8));
    out.write(data.toString().replace("<", "\\u003c").getBytes(UTF_8));
    out.write(
        ("</script>\n<script type=\"module\">" + script + "</script>\n</html>\n").getBytes(UTF_8));
  }

  private static String read(String... resources) throws IOException {
    var text = new StringBuilder();
    for (String resource : resources) {
      try (InputStream in = requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    // A browser drops carriage returns before it takes the hash.
    return text.toString().replace("\r", "");
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
