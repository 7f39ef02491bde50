package dev.aguiwire.http;

import dev.aguiwire.testing.Programs;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate for the loopback address, and a context that presents and trusts it. */
record SelfSigned(KeyManagerFactory keys, SSLContext context) {
  private static final String PASSWORD = "only-for-this-test";

  static SelfSigned in(Path folder) throws Exception {
    Path file = folder.resolve("server.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var command = new ProcessBuilder(keytool, "-genkeypair", "-keystore", file.toString());
    command.command().addAll(List.of("-storepass", PASSWORD, "-keyalg", "EC"));
    command.command().addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
    Programs.run(command).successfulOutput();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());

    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return new SelfSigned(keys, context);
  }
}
