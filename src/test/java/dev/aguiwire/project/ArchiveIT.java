package dev.aguiwire.project;

import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.aguiwire.cli.Agui;
import dev.aguiwire.cli.Flags;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The archive that needs no JVM, run with no {@code java} on the path and no JAVA_HOME. */
class ArchiveIT {
  private static final String RUN = STARTED + HELLO + FINISHED;
  private static final RunAgentInput REQUEST = RunAgentInput.of("t", "r", List.of());
  private static final String PASSWORD = "for-the-test";

  @TempDir static Path temporary;
  private static Path root;
  private static Path home;
  private static Path run;
  private static HttpsServer secure;

  @BeforeAll
  static void buildAndUnpack() throws Exception {
    root = Files.createDirectory(temporary.resolve("a project"));
    var build = new ProcessBuilder("src/dist/build", Programs.cliJar().toString(), root + "/tools");
    build.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Path archive = Path.of(Programs.run(build).successfulOutput().strip());
    // The name that the manual's example has, whichever machine this is.
    Files.move(archive, archive.resolveSibling("agui-linux-x86_64.tar.gz"));

    Path bin = Files.createDirectory(root.resolve("bin"));
    for (String program : List.of("tar", "gzip", "readlink")) {
      var find = new ProcessBuilder("sh", "-c", "command -v " + program);
      Files.createSymbolicLink(
          bin.resolve(program), Path.of(Programs.run(find).successfulOutput().strip()));
    }
    assertThat(shell("command -v java").status()).isNotZero();
    shell("tar -xzf tools/*.tar.gz -C tools").successfulOutput();
    home = root.resolve("tools/agui");
    Files.createSymbolicLink(bin.resolve("agui"), Path.of("../tools/agui/bin/agui"));
    run =
        Files.writeString(
            Files.createDirectory(root.resolve("recordings")).resolve("run.sse"), RUN);
    secure = serveWithAnEllipticCurveKey();
  }

  @AfterAll
  static void stop() {
    if (secure != null) {
      secure.stop(0);
    }
  }

  @TestFactory
  Stream<DynamicTest> everyCommandRuns() {
    Map<String, Executable> trials =
        Map.ofEntries(
            Map.entry("check", () -> asInProcess("check", "--format=junit", run)),
            Map.entry("replay", () -> asInProcess("replay", run)),
            Map.entry("convert", () -> asInProcess("convert", "--to=protobuf", run)),
            Map.entry("repair", () -> asInProcess("repair", run)),
            Map.entry("diff", () -> asInProcess("diff", run, run)),
            Map.entry(
                "redact",
                () ->
                    assertThat(printed("redact", run))
                        .contains("RUN_FINISHED")
                        .doesNotContain("Hello")),
            Map.entry("rules", () -> asInProcess("rules", "step-finish-needs-open-step")),
            Map.entry("schema", () -> asInProcess("schema", "--dialect=draft-03")),
            Map.entry("completion", () -> asInProcess("completion")),
            Map.entry("view", ArchiveIT::view),
            Map.entry("record", ArchiveIT::recordOverHttps),
            Map.entry("serve", () -> answersARun("serve", run)),
            Map.entry("proxy", ArchiveIT::proxyOverHttps),
            Map.entry("test", () -> asInProcess("test", "--help")),
            Map.entry("test endpoint", ArchiveIT::testEndpoint),
            Map.entry("test client", ArchiveIT::testClient));
    List<String> commands =
        Flags.all()
            .filter(line -> line.startsWith("agui ") && !line.contains(" -"))
            .map(line -> line.substring("agui ".length()))
            .toList();

    assertThat(commands).contains("check", "proxy");
    assertThat(trials.keySet()).as("a new command needs a trial here").containsAll(commands);
    return commands.stream().map(command -> dynamicTest(command, trials.get(command)));
  }

  @Test
  void theRuntimeHasEveryModuleThatOurClassesNameAndTheUsualRootCertificates() throws Exception {
    StringWriter out = new StringWriter();
    PrintWriter writer = new PrintWriter(out);
    String jar = home.resolve("lib/agui.jar").toString();
    ToolProvider jdeps = ToolProvider.findFirst("jdeps").orElseThrow();

    jdeps.run(
        writer,
        writer,
        "--list-deps",
        "--ignore-missing-deps",
        "--no-recursive",
        "-include",
        "dev\\.aguiwire\\..*",
        jar);

    assertThat(out.toString().lines().map(String::strip))
        .contains("java.net.http")
        .allSatisfy(
            module -> assertThat(home.resolve("runtime/release")).content().contains(module));
    Path roots = home.resolve("runtime/lib/security/cacerts");
    assertThat(Files.isSymbolicLink(roots)).isFalse();
    assertThat(KeyStore.getInstance(roots.toFile(), (char[]) null).size()).isGreaterThan(50);
  }

  @Test
  void theStepsOfTheWorkflowExampleRunAndLeaveTheirReport() {
    Manual.examples("yaml").stream()
        .flatMap(example -> example.code().lines())
        .filter(line -> line.contains("run: "))
        .map(line -> line.substring(line.indexOf("run: ") + "run: ".length()))
        .forEach(step -> shell(step).successfulOutput());

    assertThat(root.resolve("agui.sarif")).content().contains("2.1.0");
  }

  @Test
  void theProxyRefusesACertificateForAnotherName() throws Exception {
    Process proxy = agui("proxy", secureUrl("localhost"), "-o", "refused", "--port=0").start();
    try {
      AgentClient client = AgentClient.of(proxy.inputReader(UTF_8).readLine());

      assertThatThrownBy(() -> client.run(REQUEST)).hasMessageContaining("502");
      assertThat(proxy.errorReader(UTF_8).readLine()).contains("matching localhost");
    } finally {
      proxy.destroyForcibly().waitFor();
    }
  }

  private static void asInProcess(Object... arguments) {
    assertThat(printed(arguments)).isEqualTo(Agui.run(arguments).out());
  }

  private static void view() {
    printed("view", run, "-o", "run.html");

    assertThat(root.resolve("run.html")).content(UTF_8).contains("Hello");
  }

  private static void recordOverHttps() {
    assertThat(printed("record", secureUrl("127.0.0.1"), "-o", "-")).isEqualTo(RUN);
  }

  private static void proxyOverHttps() throws Exception {
    answersARun("proxy", secureUrl("127.0.0.1"), "-o", "captures");

    // It was stopped as soon as the answer was through, and has saved it all the same.
    assertThat(root.resolve("captures/0001.sse")).content().isEqualTo(RUN);
  }

  private static void answersARun(Object... arguments) throws Exception {
    Object[] all = Stream.concat(Stream.of(arguments), Stream.of("--port=0")).toArray();
    Process process = agui(all).redirectErrorStream(true).start();
    try {
      String url = process.inputReader(UTF_8).readLine();

      assertThat(AgentClient.of(url).run(REQUEST).messages()).hasSize(1);
    } finally {
      process.toHandle().destroy();
      process.waitFor();
    }
  }

  private static void testEndpoint() throws IOException {
    try (AgentServer agent = AgentEndpoint.of(writer -> {}).serve(0)) {
      assertThat(
              printed(
                  "test",
                  "endpoint",
                  "--format=json",
                  "--only",
                  firstScenario("endpoint"),
                  agent.uri()))
          .contains("\"passed\"");
    }
  }

  private static void testClient() {
    String harness = "while read line; do echo '{\"ok\":false,\"messages\":[],\"state\":{}}'; done";

    Programs.Result result =
        Programs.run(
            agui(
                "test",
                "client",
                "--format=json",
                "--only",
                firstScenario("client"),
                "--",
                "/bin/sh",
                "-c",
                harness));

    assertThat(result.status()).as("%s", result).isEqualTo(1);
    assertThat(result.out()).contains("\"failed\"");
  }

  private static String firstScenario(String subject) {
    return Agui.run("test", subject, "--list").out().split(" ", 2)[0];
  }

  private static String printed(Object... arguments) {
    return Programs.run(agui(arguments)).successfulOutput();
  }

  private static ProcessBuilder agui(Object... arguments) {
    return withoutJava(
        Stream.concat(Stream.of(root.resolve("bin/agui")), Stream.of(arguments)).toArray());
  }

  private static Programs.Result shell(String line) {
    return Programs.run(withoutJava("/bin/sh", "-c", line));
  }

  private static ProcessBuilder withoutJava(Object... command) {
    var program = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    program.environment().clear();
    program.environment().put("PATH", root.resolve("bin").toString());
    program
        .environment()
        .put(
            "JAVA_OPTS",
            "-Djavax.net.ssl.trustStore=keys.p12 -Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    return program.directory(root.toFile());
  }

  private static String secureUrl(String host) {
    return "https://" + host + ":" + secure.getAddress().getPort() + "/";
  }

  private static HttpsServer serveWithAnEllipticCurveKey() throws Exception {
    Path file = root.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Programs.run(
            new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "SAN=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                PASSWORD))
        .successfulOutput();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);

    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(RUN.getBytes(UTF_8));
          }
        });
    server.start();
    return server;
  }
}
