package dev.aguiwire.http.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.security.Principal;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request and its response, on either kind of server. */
public interface Exchange {
  String method();

  String path();

  @Nullable String query();

  default Optional<String> queryParameter(String name) {
    String query = query();
    if (query == null) {
      return Optional.empty();
    }
    try {
      return Arrays.stream(query.split("&"))
          .map(pair -> pair.split("=", 2))
          .filter(pair -> URLDecoder.decode(pair[0], UTF_8).equals(name))
          .map(pair -> pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "")
          .findFirst();
    } catch (IllegalArgumentException badEscape) {
      throw new Refusal(400, "the query has a % that two hexadecimal digits do not follow");
    }
  }

  /** Returns the values of a request header, joined with commas. */
  @Nullable String header(String name);

  @Nullable Principal principal();

  InputStream body() throws IOException;

  void setHeader(String name, String value);

  void addHeader(String name, String value);

  /** Sends a whole response. */
  void respond(int status, byte[] body) throws IOException;

  /** Begins a response with status 200 and no stated length. */
  OutputStream openStream() throws IOException;
}
