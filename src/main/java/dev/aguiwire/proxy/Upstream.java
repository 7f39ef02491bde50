package dev.aguiwire.proxy;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.CompletableFuture;

/** What answers the requests that a {@link Proxy} gets. */
public abstract class Upstream {
  /** The way to the agent for one request. Closing it, from any thread, hangs up. */
  interface Link extends Closeable {
    /** Connects and sends the request's head, and returns where its body goes. */
    OutputStream send(Head request) throws IOException;

    /** Returns the response as HTTP/1 has it on the wire. */
    InputStream response() throws IOException;
  }

  Upstream() {}

  /** Returns a link that is not yet connected. */
  abstract Link link(CompletableFuture<byte[]> requestBody);

  /** Returns its URL, whose query may hold credentials. */
  abstract URI url();
}
