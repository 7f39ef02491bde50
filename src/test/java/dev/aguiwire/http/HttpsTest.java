package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HttpsTest {
  private static SSLContext tls;
  private static HttpsServer server;

  @BeforeAll
  static void serveWithASelfSignedCertificate(@TempDir Path folder) throws Exception {
    tls = SelfSigned.in(folder).context();

    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/", AgentEndpoint.of(HELLO).handler());
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  private static AgentClient client() {
    return AgentClient.of("https://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  @Test
  void aRunIsReadFromAServerThatTheClientTrusts() {
    Transcript transcript =
        client().withHttpClient(HttpClient.newBuilder().sslContext(tls).build()).run(INPUT);

    assertThat(transcript.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(transcript.messages()).hasSize(2);
  }

  @Test
  void anUntrustedCertificateIsNamedAsTheObstacle() {
    assertThat(failureOf(() -> client().run(INPUT))).hasMessageContaining("TLS handshake failed");
  }
}
