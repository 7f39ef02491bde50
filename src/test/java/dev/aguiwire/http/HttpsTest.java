package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Programs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HttpsTest {
  private static final String PASSWORD = "only-for-this-test";

  private static SSLContext tls;
  private static HttpsServer server;

  @BeforeAll
  static void serveWithASelfSignedCertificate(@TempDir Path folder) throws Exception {
    KeyStore store = selfSigned(folder.resolve("server.p12"));
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);

    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/", AgentEndpoint.of(HELLO).handler());
    server.start();
  }

  private static KeyStore selfSigned(Path file) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var command = new ProcessBuilder(keytool, "-genkeypair", "-keystore", file.toString());
    command.command().addAll(List.of("-storepass", PASSWORD, "-keyalg", "EC"));
    command.command().addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
    Programs.run(command).successfulOutput();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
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
