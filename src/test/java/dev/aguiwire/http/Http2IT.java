package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.readAll;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import io.vertx.core.http.Http2Settings;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The client against a server that offers HTTP/2, limits its streams and retires connections. */
@Timeout(180)
class Http2IT {
  private static final int MAX_STREAMS = 128;

  private static SelfSigned certificate;

  @AutoClose private final Servers servers = new Servers();
  private final BlockingQueue<RunWriter> runs = new LinkedBlockingQueue<>();
  private final List<HttpConnection> connections = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    certificate = SelfSigned.in(folder);
  }

  private AgentClient client() throws Exception {
    Agent waiting =
        run -> {
          run.keepOpen();
          runs.add(run);
        };
    HttpServerOptions options =
        new HttpServerOptions()
            .setSsl(true)
            .setUseAlpn(true)
            .setKeyCertOptions(KeyCertOptions.wrap(certificate.keys()))
            .setInitialSettings(new Http2Settings().setMaxConcurrentStreams(MAX_STREAMS));
    int port = servers.vertx(AgentEndpoint.of(waiting), options, connections::add).actualPort();
    return AgentClient.of("https://127.0.0.1:" + port + "/agent")
        .withHttpClient(HttpClient.newBuilder().sslContext(certificate.context()).build());
  }

  private static List<EventStream> open(AgentClient client, int count) {
    List<EventStream> streams = new ArrayList<>();
    while (streams.size() < count) {
      streams.add(client.open(INPUT));
    }
    return streams;
  }

  private void assertAllFinish(List<EventStream> streams) throws InterruptedException {
    for (int i = 0; i < streams.size(); i++) {
      runs.take().finish();
    }
    for (EventStream stream : streams) {
      assertThat(readAll(stream)).last().isInstanceOf(RunFinishedEvent.class);
    }
  }

  @Test
  void moreRunsThanTheServersLimitOfStreamsAllSucceed() throws Exception {
    assertAllFinish(open(client(), 200));
  }

  /** A graceful shutdown is a GOAWAY in HTTP/2, and a close after the response in HTTP/1.1. */
  @Test
  void runsOutliveTheGracefulShutdownOfTheirConnections() throws Exception {
    AgentClient client = client();
    List<EventStream> streams = open(client, 5);

    for (HttpConnection connection : connections) {
      var unused = connection.shutdown(2, MINUTES);
    }
    streams.addAll(open(client, 1));

    assertAllFinish(streams);
  }

  @Test
  void runsShareAConnectionWhenHttp2IsAskedFor() throws Exception {
    assertAllFinish(open(client().withHttp2(), 5));

    assertThat(connections).hasSize(1);
  }
}
