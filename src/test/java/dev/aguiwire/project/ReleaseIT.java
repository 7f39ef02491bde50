package dev.aguiwire.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aguiwire.testing.Programs;
import dev.aguiwire.testing.PublicApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a release owes its users. */
class ReleaseIT {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  private static String run(Path directory, String... command) {
    return Programs.run(new ProcessBuilder(command).directory(directory.toFile()))
        .successfulOutput();
  }

  /** Skips the test on a developer's machine, but never in CI. */
  private static void need(boolean condition, String what) {
    assumeTrue(condition || System.getenv("CI") != null, what);
    assertThat(condition).as(what).isTrue();
  }

  @Test
  void aCallerWithRecordPatternsAndSwitchesStillCompilesAndRuns() {
    String jdk = System.getenv("AGUI_NEWEST_JDK");
    need(jdk != null, "AGUI_NEWEST_JDK names a JDK 21 or later");
    List<String> command =
        new ArrayList<>(
            List.of(
                jdk + "/bin/java",
                "-cp",
                CLASS_PATH,
                "--source",
                "21",
                "src/test/resources/released/Caller.java21"));
    """
    {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"hi"}
    {"type":"TOOL_CALL_RESULT","messageId":"m","toolCallId":"c","content":"4"}
    {"type":"RUN_FINISHED","threadId":"t","runId":"r","outcome":{"type":"interrupt","interrupts":[{"id":"i","reason":"approval"}]}}
    {"type":"RUN_ERROR","message":"boom","timestamp":7}
    {"type":"STATE_DELTA","delta":[{"op":"add","path":"/a","value":null}]}
    {"type":"NEVER_IN_THE_PROTOCOL"}
    {"type":"STEP_STARTED","stepName":"s"}
    """
        .lines()
        .forEach(command::add);

    assertThat(Programs.run(new ProcessBuilder(command)).successfulOutput().lines())
        .containsExactly(
            "m says hi",
            "c gave 4",
            "r asks approval",
            "boom at 7",
            "/a gets null",
            "unknown NEVER_IN_THE_PROTOCOL",
            "other STEP_STARTED");
  }

  @Test
  void everyPublicTypeAndMemberHasJavadoc() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String name : PublicApi.packages()) {
      try (Stream<Path> files = Files.list(PublicApi.SOURCES.resolve(name.replace('.', '/')))) {
        files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
      }
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of(
            "-Xdoclint:missing/protected",
            "-Xmaxwarns",
            "100000",
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-cp",
            CLASS_PATH,
            "-d",
            folder.toString());
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null)) {
      assertThat(
              compiler
                  .getTask(
                      null,
                      files,
                      diagnostics,
                      options,
                      null,
                      files.getJavaFileObjectsFromPaths(sources))
                  .call())
          .isTrue();
    }

    assertThat(diagnostics.getDiagnostics())
        .isNotEmpty() // Doclint ran: it also asks for tags, which we leave out where they add
        // nothing.
        .filteredOn(diagnostic -> diagnostic.getMessage(Locale.ROOT).contains("no comment"))
        .filteredOn(diagnostic -> !isRuleConstant(diagnostic))
        .isEmpty();
  }

  /** A rule's words stand once, in the catalogue, which {@code Rule.summary()} reads. */
  private static boolean isRuleConstant(Diagnostic<?> diagnostic) {
    return diagnostic
        .toString()
        .matches("(?s).*Rule\\.java:.*public static final Rule [A-Z_\\d]+ =.*");
  }

  @Test
  void aFreshCloneBuildsTheSameJarsAndItsCommandRunsAlone() throws IOException {
    Path root = Path.of("").toAbsolutePath();
    String cli = Programs.cliJar().getFileName().toString();
    need(run(root, "git", "status", "--porcelain").isEmpty(), "everything is committed");
    need(
        Files.exists(root.resolve("target").resolve(cli.replace("-cli", "-javadoc"))),
        "the release profile is on");
    run(folder, "git", "clone", "-q", root.toUri().toString(), "clone");
    Path clone = folder.resolve("clone");

    run(clone, "mvn", "-q", "-B", "-Prelease", "-Dmaven.test.skip", "package");

    for (String classifier : List.of("", "-sources", "-javadoc", "-cli")) {
      Path jar = Path.of("target", cli.replace("-cli", classifier));
      assertThat(Files.mismatch(clone.resolve(jar), root.resolve(jar)))
          .as("first difference in %s", jar)
          .isEqualTo(-1);
    }
    Path alone = Files.createDirectory(folder.resolve("alone"));
    Files.move(clone.resolve("target").resolve(cli), alone.resolve("agui.jar"));
    String fixtures = root.resolve("conformance-fixtures/valid").toString();
    assertThat(runJar(alone, "check", "--format", "json", fixtures)).contains("\"conforms\": true");
    assertThat(runJar(alone, "schema", "--dialect", "draft-03")).contains("RunStartedEvent");
    assertThat(runJar(alone, "--version")).contains(cli.replaceAll("agui-wire-|-cli.jar", ""));
  }

  private static String runJar(Path directory, String... arguments) {
    ProcessBuilder java = Programs.java("-jar", "agui.jar").directory(directory.toFile());
    java.command().addAll(List.of(arguments));
    return Programs.run(java).successfulOutput();
  }
}
