package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.internal.flow.Threads;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** The time-outs on a server that blocks, where a socket cannot be made to block at will. */
class TimeoutsTest {
  private static final Duration SHORT = Duration.ofMillis(50);

  private static void answer(AgentEndpoint endpoint, Transport transport) throws Exception {
    endpoint.handle(transport).toCompletableFuture().get(30, SECONDS);
  }

  @Test
  void aClientThatBlocksTheEndOfItsStreamIsDropped() throws Exception {
    Transport transport =
        new Transport() {
          @Override
          public void end() {
            aborted.join();
          }
        };

    answer(AgentEndpoint.of(HELLO).withStallTimeout(SHORT), transport);

    assertThat(transport.aborted).isDone();
  }

  /** The two time-outs are equal by default. */
  @Test
  void aBodyThatIsSilentPastBothTimeoutsGets408() throws Exception {
    Transport transport =
        new Transport() {
          @Override
          public CompletionStage<ByteBuffer> read() {
            // On the endpoint's own timer, so that it comes after the time-outs under any load.
            CompletableFuture<Boolean> arrived = new CompletableFuture<>();
            var unused = Threads.schedule(4 * SHORT.toNanos(), () -> arrived.complete(true));
            arrived.join();
            return super.read();
          }
        };

    answer(AgentEndpoint.of(HELLO).withStallTimeout(SHORT).withRequestTimeout(SHORT), transport);

    assertThat(transport.status).isEqualTo(408);
  }

  private static class Transport implements EndpointTransport {
    final CompletableFuture<Boolean> aborted = new CompletableFuture<>();
    volatile int status;
    private boolean bodySent;

    @Override
    public String method() {
      return "POST";
    }

    @Override
    public String path() {
      return "/";
    }

    @Override
    public String subpath() {
      return "";
    }

    @Override
    public String query() {
      return null;
    }

    @Override
    public List<String> headers(String name) {
      return List.of();
    }

    @Override
    public CompletionStage<ByteBuffer> read() {
      ByteBuffer piece = bodySent ? null : ByteBuffer.wrap(BODY.getBytes(UTF_8));
      bodySent = true;
      return completedFuture(piece);
    }

    @Override
    public void begin(int status, Map<String, List<String>> headers) {
      this.status = status;
    }

    @Override
    public CompletionStage<?> write(ByteBuffer bytes) {
      return completedFuture(true);
    }

    @Override
    public void end() {}

    @Override
    public void abort() {
      aborted.complete(true);
    }
  }
}
