package dev.aguiwire.http.internal.server;

import java.io.IOException;

/** A write to a response failed, which is how a server learns of a disconnect. */
public final class ClientGoneException extends IOException {
  private static final long serialVersionUID = 1L;

  ClientGoneException(IOException cause) {
    super("the client has gone", cause);
  }
}
