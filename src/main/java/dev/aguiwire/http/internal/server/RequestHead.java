package dev.aguiwire.http.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.http.EndpointTransport;
import java.net.URLDecoder;
import java.security.Principal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line and headers of a request. */
public final class RequestHead {
  /** Half a surrogate pair, which an id may hold, in the three bytes that our client gives it. */
  private static final Pattern LONE_SURROGATE =
      Pattern.compile("%ED%([AB]\\p{XDigit})%([89AB]\\p{XDigit})", Pattern.CASE_INSENSITIVE);

  private final EndpointTransport transport;

  RequestHead(EndpointTransport transport) {
    this.transport = transport;
  }

  public String method() {
    return transport.method();
  }

  public String path() {
    return transport.path();
  }

  /** Returns the path below the endpoint's own, without a slash at either end. */
  String route() {
    return transport.subpath().replaceAll("^/|/$", "");
  }

  /** Returns the values of a header, joined with commas. */
  public @Nullable String header(String name) {
    List<String> values = transport.headers(name);
    return values.isEmpty() ? null : String.join(", ", values);
  }

  /** Returns the length that the request declares for its body, or -1. */
  long contentLength() {
    String declared = header("Content-Length");
    return declared != null && declared.matches("\\d{1,18}") ? Long.parseLong(declared) : -1;
  }

  public Optional<Principal> principal() {
    return Optional.ofNullable(transport.principal());
  }

  public Optional<String> queryParameter(String name) {
    String query = transport.query();
    if (query == null) {
      return Optional.empty();
    }
    try {
      return Arrays.stream(query.split("&", -1))
          .map(pair -> pair.split("=", 2))
          .filter(pair -> decode(pair[0]).equals(name))
          .map(pair -> pair.length == 2 ? decode(pair[1]) : "")
          .findFirst();
    } catch (IllegalArgumentException badEscape) {
      throw new Refusal(400, "the query has a % that two hexadecimal digits do not follow");
    }
  }

  private static String decode(String text) {
    String withSurrogates =
        LONE_SURROGATE
            .matcher(text)
            .replaceAll(
                bytes ->
                    Character.toString(
                        0xD000 | (bits(bytes.group(1)) << 6) | bits(bytes.group(2))));
    return URLDecoder.decode(withSurrogates, UTF_8);
  }

  private static int bits(String continuationByte) {
    return Integer.parseInt(continuationByte, 16) & 0x3F;
  }
}
