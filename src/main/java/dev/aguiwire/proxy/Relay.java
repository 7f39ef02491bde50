package dev.aguiwire.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.proxy.Traffic.Ending;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One connection of a front end, which carries one request. Its thread passes the request on and
 * then goes on reading, so that a hang-up reaches the agent even while the agent is silent. A
 * second thread passes the response back.
 */
final class Relay implements Runnable {
  private static final int HEAD_MILLIS = 60_000;
  private static final int LINGER_SECONDS = 5;

  private final Socket frontEnd;
  private final Upstream upstream;
  private final Cors cors;
  private final Inspector inspector;
  private final Executor threads;

  /** Why this side dropped the agent's connection, if it did. */
  private final AtomicReference<@Nullable Ending> dropped = new AtomicReference<>();

  private final CountDownLatch frontEndLeft = new CountDownLatch(1);
  private volatile Closeable agent = () -> {};

  Relay(Socket frontEnd, Upstream upstream, Cors cors, Inspector inspector, Executor threads) {
    this.frontEnd = frontEnd;
    this.upstream = upstream;
    this.cors = cors;
    this.inspector = inspector;
    this.threads = threads;
  }

  @Override
  public void run() {
    try {
      frontEnd.setTcpNoDelay(true);
      frontEnd.setSoTimeout(HEAD_MILLIS);
      InputStream in = new BufferedInputStream(frontEnd.getInputStream());
      try {
        admit(Head.readRequest(in), in);
      } catch (ProtocolException notHttp) {
        refuse(Head.of(""), "400 Bad Request", "a request is malformed: " + notHttp.getMessage());
      }
      // Closing with bytes unread would reset the connection, and could lose the answer.
      frontEnd.setSoTimeout(LINGER_SECONDS * 1000);
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException gone) {
      // A browser opens connections that it never uses, and any client leaves when it likes.
    } finally {
      drop(Ending.HUNG_UP);
    }
  }

  /** Drops both connections. */
  void drop(Ending why) {
    dropped.compareAndSet(null, why);
    close(agent);
    close(frontEnd);
    frontEndLeft.countDown();
  }

  private void admit(Head request, InputStream in) throws IOException {
    Framing framing = Framing.ofRequest(request);
    if (request.method().equals("CONNECT")) {
      refuse(request, "501 Not Implemented", "CONNECT is refused: the proxy opens no tunnels");
    } else if (cors.isRebound(request)) {
      String page = request.get("Origin");
      refuse(request, "403 Forbidden", "a page of " + page + " is refused; see --allow-origin");
    } else if (cors.answersPreflight(request)) {
      answer(cors.preflightAnswer(request), new byte[0]);
    } else {
      frontEnd.setSoTimeout(0);
      relay(request, framing, in);
    }
  }

  private void relay(Head request, Framing framing, InputStream in) throws IOException {
    Traffic traffic = inspector.begin(request, upstream.url(), threads);
    Upstream.Link link = upstream.link(traffic.requestBody);
    agent = link;
    CompletableFuture<OutputStream> toAgent = new CompletableFuture<>();
    threads.execute(() -> ask(link, toAgent, traffic));
    try {
      framing.copy(in, whileItListens(toAgent.join()), traffic.requestSink());
      traffic.endRequest();
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      traffic.requestBody.completeExceptionally(e);
      throw new IOException("too late for a refusal, since the agent has the head", e);
    }
  }

  /** An agent may answer, and stop reading, before the request has ended. */
  private static OutputStream whileItListens(OutputStream agent) {
    return new Traffic.Sink() {
      private boolean listens = true;

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          if (listens) {
            agent.write(bytes, offset, length);
          }
        } catch (IOException e) {
          listens = false;
        }
      }
    };
  }

  private void ask(Upstream.Link link, CompletableFuture<OutputStream> toAgent, Traffic traffic) {
    Ending ending = Ending.CUT;
    try {
      toAgent.complete(link.send(cors.toAgent(traffic.request.forNextHop())));
      passResponse(new BufferedInputStream(link.response()), traffic);
      ending = Ending.WHOLE;
    } catch (IOException e) {
      Ending why = dropped.get();
      if (why != null) {
        ending = why;
      } else if (!traffic.response.isDone()) {
        String reason = "no answer from " + Urls.display(upstream.url()) + ": " + reason(e);
        refuse(traffic.request, "502 Bad Gateway", reason);
      }
    } finally {
      toAgent.complete(OutputStream.nullOutputStream());
      close(link);
      traffic.end(ending);
      leave();
    }
  }

  private static String reason(IOException failure) {
    return failure instanceof UnknownHostException
        ? "the host is unknown"
        : String.valueOf(failure.getMessage());
  }

  private void passResponse(InputStream in, Traffic traffic) throws IOException {
    OutputStream out = toFrontEnd();
    Head head = Head.readResponse(in);
    for (; head.status() < 200; head = Head.readResponse(in)) {
      out.write(head.toBytes());
    }
    Framing framing = Framing.ofResponse(head, traffic.request);
    traffic.response.complete(Optional.of(head));
    out.write(
        cors.toFrontEnd(head.forNextHop(), traffic.request).with("Connection", "close").toBytes());
    try {
      framing.copy(in, out, traffic.responseSink());
    } catch (IOException cut) {
      if (framing.endsWithConnection() && dropped.get() == null) {
        // Only a reset tells the front end that such a body is not whole.
        frontEnd.setSoLinger(true, 0);
        frontEnd.close();
      }
      throw cut;
    }
  }

  private OutputStream toFrontEnd() {
    return new Traffic.Sink() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          frontEnd.getOutputStream().write(bytes, offset, length);
        } catch (IOException e) {
          drop(Ending.HUNG_UP);
          throw e;
        }
      }
    };
  }

  private void refuse(Head request, String status, String reason) {
    inspector.note(reason);
    JsonObject problem = JsonObject.EMPTY.with("title", status).with("detail", "agui: " + reason);
    byte[] body = problem.toString().getBytes(UTF_8);
    Head head =
        Head.of("HTTP/1.1 " + status)
            .with("Content-Type", "application/problem+json")
            .with("Content-Length", body.length);
    answer(cors.toFrontEnd(head, request), body);
  }

  private void answer(Head head, byte[] body) {
    try {
      frontEnd.getOutputStream().write(head.with("Connection", "close").toBytes());
      frontEnd.getOutputStream().write(body);
      frontEnd.shutdownOutput();
    } catch (IOException gone) {
      // Nobody is left to tell.
    }
  }

  /** Ends the response, and gives the front end a while to close its side. */
  private void leave() {
    close(frontEnd::shutdownOutput);
    try {
      if (!frontEndLeft.await(LINGER_SECONDS, SECONDS)) {
        close(frontEnd);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void close(Closeable connection) {
    try {
      connection.close();
    } catch (IOException alreadyBroken) {
      // It is as closed as it can be.
    }
  }
}
