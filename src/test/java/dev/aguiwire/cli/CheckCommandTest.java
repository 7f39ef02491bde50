package dev.aguiwire.cli;

import static dev.aguiwire.cli.Samples.BAD;
import static dev.aguiwire.cli.Samples.FINISHED;
import static dev.aguiwire.cli.Samples.GOOD;
import static dev.aguiwire.cli.Samples.STARTED;
import static dev.aguiwire.cli.Samples.at;
import static dev.aguiwire.cli.Samples.frame;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String RULE = "step-finish-needs-open-step";

  @TempDir Path folder;

  @Test
  void theJsonReportHasTheFieldsThatScriptsRelyOn() throws IOException {
    write("bad.sse", BAD);
    String asGiven = folder + "//./bad.sse";
    Agui run = Agui.run("check", "--format", "json", asGiven);
    assertThat(run.status()).isEqualTo(1);
    assertThat(at(run, "/recordings/0"))
        .contains("\"source\":\"" + asGiven + "\"", "\"conforms\":false", "\"events\":3");
    assertThat(at(run, "/recordings/0/findings/0"))
        .contains(RULE, "\"severity\":\"error\"", "\"layer\":\"sequence\"")
        .contains("\"event\":1", "\"line\":3", "\"pointer\":\"/stepName\"");
  }

  @Test
  void everydayArgumentsMeanTheSameWithAndWithoutTheFullParser() throws IOException {
    String file = write("run", STARTED + frame("{'type':'LATER'}") + FINISHED).toString();
    for (List<String> arguments :
        List.of(
            List.of(file),
            List.of("--as", "consumer", file, "-", "absent"),
            List.of(file, "--format", "junit", "--as", "producer", "--format", "json"))) {
      assertThat(CheckCommand.ofEveryday(arguments)).isNotNull();
      List<String> quick = new ArrayList<>(arguments);
      quick.add(0, "check");
      List<String> full = new ArrayList<>(quick);
      full.add("--color=auto");
      assertThat(Agui.pipe(BAD, quick.toArray()))
          .hasToString(Agui.pipe(BAD, full.toArray()).toString());
    }
  }

  @Test
  void theWorstSourceSetsTheStatusAndEachIsStillReported() throws IOException {
    Path good = write("good", GOOD);
    Path bad = write("bad", BAD);
    assertThat(Agui.run("check", good).status()).isZero();
    assertThat(Agui.run("check", bad, good).status()).isEqualTo(1);
    Agui run = Agui.run("check", "--format", "json", "absent", bad, good);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).isEqualTo("agui: absent: no such file or folder\n");
    assertThat(at(run, "/recordings/2/conforms")).isEqualTo("true");
  }

  @Test
  void theTwoRolesDifferOnWhatAConsumerPutsUpWith() {
    String unknownField = STARTED + frame("{'type':'RAW','event':1,'extra':2}") + FINISHED;
    assertThat(Agui.pipe(unknownField, "check", "-").status()).isEqualTo(1);
    assertThat(Agui.pipe(unknownField, "check", "--as", "consumer", "-").status()).isZero();
    assertThat(Agui.pipe(STARTED, "check", "--as", "consumer", "-").status()).isEqualTo(1);
  }

  @Test
  void flagsTurnARuleOffChangeItsSeverityAndChooseWhatFails() {
    assertThat(Agui.pipe(BAD, "check", "--disable", RULE, "-").status()).isZero();
    assertThat(Agui.pipe(BAD, "check", "--severity", RULE + "=warning", "-").status()).isZero();
    assertThat(
            Agui.pipe(BAD, "check", "--severity", RULE + "=info", "--fail-on=info", "-").status())
        .isEqualTo(1);
  }

  @Test
  void theProtocolFlagAdmitsTheFieldsOfThatVersion() {
    String message = "{'id':'a','role':'assistant','encryptedValue':'v','encryptedValueType':'k'}";
    String run =
        STARTED + frame("{'type':'MESSAGES_SNAPSHOT','messages':[" + message + "]}") + FINISHED;
    assertThat(Agui.pipe(run, "check", "-").status()).isEqualTo(1);
    assertThat(Agui.pipe(run.replace("1.0", "1.1"), "check", "--protocol", "1.1", "-").status())
        .isZero();
  }

  @Test
  void theInputFlagGivesTheRequest() throws IOException {
    String request = "{\"threadId\":\"other\",\"runId\":\"r\",\"messages\":[]}";
    assertThat(Agui.pipe(GOOD, "check", "--input", write("in", request), "-").out())
        .contains("run-thread-matches-input");
    assertThat(Agui.pipe(GOOD, "check", "--input", "absent", "-").status()).isEqualTo(2);
  }

  @Test
  void theOutputIsTheSameOnOneThreadAndOnMany() throws IOException {
    for (int i = 0; i < 80; i++) {
      write(i + ".sse", i % 7 == 0 ? STARTED + Samples.GREETING.repeat(500) : BAD);
    }
    assertThat(Agui.run("check", "--jobs", 4, folder).out())
        .isEqualTo(Agui.run("check", "--jobs", 1, folder).out())
        .containsSubsequence("/0.sse", "/1.sse", "/10.sse", "/9.sse");
  }

  @Test
  void anEmptyFileAndOneThatIsNoRecordingAreSaidToBeSo() {
    Agui empty = Agui.pipe("", "check", "-");
    assertThat(empty.status()).isEqualTo(1);
    assertThat(empty.out()).contains("empty");
    Agui prose = Agui.pipe("Dear reader", "check", "-");
    assertThat(prose.status()).isEqualTo(1);
    assertThat(prose.out()).contains("not an AG-UI recording");
    Agui nothing = Agui.run("check", folder);
    assertThat(nothing.status()).isEqualTo(2);
    assertThat(nothing.err()).contains("holds no recordings");
  }

  @Test
  void aReportGoesToAFileWhenAsked() {
    Path report = folder.resolve("report.xml");
    Agui run = Agui.pipe(BAD, "check", "--format", "junit", "-o", report, "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(report).content().contains("<testsuite", RULE);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
