package dev.aguiwire.http.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;

/** The URLs of endpoints. */
public final class Urls {
  private static final int MAX_PORT = 65_535;

  private Urls() {}

  /** Parses and checks a URL. The refusal quotes none of it. */
  public static URI parse(String url) {
    try {
      return require(new URI(url));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(
          "the URL is malformed at index " + e.getIndex() + ": " + e.getReason());
    }
  }

  /** Returns the URL if requests can be sent to it. The refusal quotes none of it. */
  public static URI require(URI url) {
    String scheme = url.getScheme();
    if (!("http".equalsIgnoreCase(scheme) || "https".equalsIgnoreCase(scheme))
        || url.getHost() == null
        || url.getPort() > MAX_PORT) {
      throw new IllegalArgumentException(
          "expected an http or https URL with a valid host and port, such as"
              + " http://localhost:8080/agent");
    }
    if (url.getRawUserInfo() != null) {
      throw new IllegalArgumentException(
          "a user name or password in the URL is not sent; give an Authorization header instead");
    }
    return url;
  }

  /** Returns the URL without its query, where some services expect a key. */
  public static String display(URI url) {
    String port = url.getPort() < 0 ? "" : ":" + url.getPort();
    return url.getScheme()
        + "://"
        + url.getHost()
        + port
        + requireNonNullElse(url.getRawPath(), "");
  }

  /** Returns the URL at which a host's run is followed or cancelled. */
  public static URI ofRun(URI endpoint, ThreadId thread, RunId run) {
    String query = endpoint.getRawQuery();
    return URI.create(
        display(endpoint)
            + (query == null ? "?" : "?" + query + "&")
            + ("threadId=" + encode(thread.value()))
            + ("&runId=" + encode(run.value())));
  }

  /**
   * UTF-8 cannot hold half a surrogate pair, and the JDK would send {@code ?}, which is another id.
   * Such a half goes as the three bytes that its code point would have (WTF-8).
   */
  private static String encode(String id) {
    return id.codePoints().mapToObj(Urls::encode).collect(joining());
  }

  private static String encode(int point) {
    return Character.getType(point) == Character.SURROGATE
        ? String.format(
            Locale.ROOT, "%%ED%%%X%%%X", 0x80 | ((point >> 6) & 0x3F), 0x80 | (point & 0x3F))
        : URLEncoder.encode(Character.toString(point), UTF_8);
  }
}
