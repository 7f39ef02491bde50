package dev.aguiwire.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** One request and its response, on either kind of server. */
interface Exchange {
  String method();

  String path();

  @Nullable String query();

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
