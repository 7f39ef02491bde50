package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.Programs;
import dev.aguiwire.testing.Programs.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The launcher, in a checkout of its own. Its {@code mvn} is a script that counts its calls and
 * slowly copies the real jar into place, so that no test rebuilds the project under test.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherIT {
  @TempDir static Path temporary;
  private static Path checkout;
  private static Path builds;

  @BeforeAll
  static void makeCheckout() throws IOException {
    checkout = temporary.resolve("a checkout");
    builds = Files.createFile(temporary.resolve("builds"));
    Files.createDirectories(checkout.resolve("src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Path fixtures = Files.createDirectories(checkout.resolve("conformance-fixtures/valid"));
    Files.writeString(fixtures.resolve("run.sse"), Samples.GOOD);
    Files.copy(Path.of("agui"), checkout.resolve("agui"), StandardCopyOption.COPY_ATTRIBUTES);
    Path mvn = Files.createDirectories(temporary.resolve("bin")).resolve("mvn");
    Files.writeString(
        mvn,
        """
        #!/bin/sh
        echo build >> '%s'
        echo 'output of the build'
        cat > /dev/null
        [ -z "$BUILD_FAILS" ] || exit 1
        echo half > target/agui-wire-9.9-cli.jar
        sleep 1
        cp '%s' target/agui-wire-9.9-cli.jar
        """
            .formatted(builds, Programs.cliJar().toAbsolutePath()));
    Files.setPosixFilePermissions(mvn, PosixFilePermissions.fromString("rwx------"));
    assertThat(Programs.run(agui("--version")).out()).matches("agui \\d+\\.\\d+\\.\\d+.*\n");
  }

  @Test
  void itBuildsOnlyWhenStaleAndOnceForTwoAtATimeAndKeepsTheStreamsClean() throws IOException {
    long before = Files.size(builds);
    assertThat(Programs.run(agui("--version")).err()).isEmpty();
    assertThat(Files.size(builds)).isEqualTo(before);

    makeStale();
    ProcessBuilder failing = agui("--version");
    failing.environment().put("BUILD_FAILS", "1");
    Result failed = Programs.run(failing);
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("output of the build", "the build failed");

    // A lock that a dead process left must not hold anyone up.
    Files.createSymbolicLink(checkout.resolve("target/launcher/lock"), Path.of("99999999"));
    int calls = Files.readAllLines(builds).size();
    CompletableFuture<Result> other = CompletableFuture.supplyAsync(LauncherIT::convertFromPipe);
    for (Result result : List.of(convertFromPipe(), other.join())) {
      assertThat(result.successfulOutput()).isEqualTo(Samples.GOOD);
    }
    assertThat(Files.readAllLines(builds)).hasSize(calls + 1);
  }

  @Test
  void itRunsThroughARelativeLinkFromAnyDirectoryAndPassesOnTheStatus() throws IOException {
    Path elsewhere = Files.createDirectories(temporary.resolve("elsewhere"));
    Files.createSymbolicLink(elsewhere.resolve("link"), Path.of("../a checkout/agui"));
    Files.writeString(elsewhere.resolve("my run *"), Samples.BAD);
    Result result =
        Programs.run(program("./link", "check", "my run *").directory(elsewhere.toFile()));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("my run *");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void namesAndOutputAreUtf8InTheCLocale() throws IOException {
    Files.writeString(temporary.resolve("plain"), Samples.GOOD);
    String script = "name=$(printf 'gr\\303\\274n'); cp plain $name; \"$0\" replay $name plain";
    ProcessBuilder shell = program("sh", "-c", script, checkout.resolve("agui").toString());
    shell.environment().put("LC_ALL", "C");
    assertThat(Programs.run(shell).successfulOutput()).contains("grün", "Grüß");
  }

  @Test
  void javaOptsReachTheJvmWhichStartsFromTheArchive() {
    // With sharing required, the JVM refuses to start from an archive that does not fit the jar.
    ProcessBuilder logged = agui("--version");
    logged.environment().put("JAVA_OPTS", "-Xshare:on -Xlog:class+path");
    assertThat(Programs.run(logged).successfulOutput()).contains("[class,path]", "agui.jar");
  }

  @Test
  void anArrayOfThreeHundredMegabytesIsCheckedInAQuarterOfAGigabyte() throws Exception {
    Path report = temporary.resolve("report.json");
    ProcessBuilder check = agui("check", "--format", "json", "-");
    check.environment().put("JAVA_OPTS", "-Xmx256m");
    Process process = check.redirectErrorStream(true).redirectOutput(report.toFile()).start();
    try {
      try (OutputStream in = process.getOutputStream()) {
        writeLargeArray(in);
      }
      assertThat(process.waitFor()).as(Files.readString(report)).isZero();
      assertThat(Files.readString(report)).contains("3000002");
    } finally {
      process.destroyForcibly();
    }
  }

  private static void writeLargeArray(OutputStream out) throws IOException {
    String ids = "\"threadId\":\"t\",\"runId\":\"r\"}";
    String chunk = "{\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"m\",\"delta\":\"%s\"},\n";
    byte[] thousand = chunk.formatted("x".repeat(44)).repeat(1000).getBytes(UTF_8);
    out.write(("[{\"type\":\"RUN_STARTED\"," + ids + ",").getBytes(UTF_8));
    for (int i = 0; i < 3000; i++) {
      out.write(thousand);
    }
    out.write(("{\"type\":\"RUN_FINISHED\"," + ids + "]").getBytes(UTF_8));
  }

  private static Result convertFromPipe() {
    return Programs.run(agui("convert", "--to", "sse", "-"), Samples.GOOD);
  }

  private static void makeStale() throws IOException {
    Path source = Files.writeString(checkout.resolve("src/main/Edited.java"), "");
    Files.setLastModifiedTime(source, FileTime.from(Instant.now().minusSeconds(1)));
  }

  private static ProcessBuilder agui(String... arguments) {
    return program(checkout.resolve("agui").toString(), arguments);
  }

  private static ProcessBuilder program(String name, String... arguments) {
    List<String> command = new ArrayList<>(List.of(name));
    command.addAll(List.of(arguments));
    ProcessBuilder program = new ProcessBuilder(command).directory(temporary.toFile());
    program.environment().put("PATH", temporary.resolve("bin") + ":" + System.getenv("PATH"));
    program.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return program;
  }
}
