package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
  private static final String START =
      "{\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\",\"protocolVersion\":\"1.0\"}\n";
  private static final String TEXT =
      "{\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"m\",\"delta\":\"Hi\"}\n";
  private static final String FAULT =
      "{\"type\":\"CUSTOM\",\"name\":\"app.x\",\"value\":1,\"model\":\"small\"}\n";
  private static final String END =
      "{\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\"}\n";

  @TempDir Path folder;
  private Path baseline;

  @BeforeEach
  void saveABaseline() throws IOException {
    baseline = folder.resolve("baseline.json");
    save("old.jsonl", START + FAULT + FAULT + TEXT + END);
    save("good.jsonl", START + TEXT + END);
    assertThat(Agui.run("check", "--write-baseline", baseline, folder).status()).isZero();
  }

  private void save(String name, String recording) throws IOException {
    Files.writeString(folder.resolve(name), recording);
  }

  private Agui check() {
    return Agui.run("check", "--baseline", baseline, folder);
  }

  @Test
  void theFileIsThatOfTheFirstVersion() {
    assertThat(baseline)
        .hasSameTextualContentAs(Path.of("src/test/resources/released/baseline-1.json"));
  }

  @Test
  void listedFindingsPassWhereverTheyMove() throws IOException {
    save("old.jsonl", "\n\n" + START + TEXT + TEXT + FAULT + FAULT + END);

    assertThat(check().status()).isZero();
    assertThat(check().out()).contains("2 findings are in the baseline").doesNotContain("error[");
  }

  @Test
  void theSameFaultFailsInAnotherFileOrOnceMore() throws IOException {
    save("good.jsonl", START + FAULT + TEXT + END);
    save("old.jsonl", START + FAULT + FAULT + FAULT + TEXT + END);

    assertThat(check().status()).isEqualTo(1);
    assertThat(check().out()).contains("good.jsonl:2", "old.jsonl:4", "0 of 2 recordings passed");
  }

  @Test
  void aNewlyTruncatedRecordingFails() throws IOException {
    save("old.jsonl", START + FAULT + FAULT + TEXT);

    assertThat(check().status()).isEqualTo(1);
    assertThat(check().out()).contains("run-ends-with-terminal-event");
  }

  @Test
  void anEntryThatNoLongerOccursIsReported() throws IOException {
    save("old.jsonl", START + TEXT + END);
    assertThat(check().status()).isZero();
    assertThat(check().out()).contains("\"emit-known-members CUSTOM /model\" no longer occurs");

    Files.delete(folder.resolve("old.jsonl"));
    assertThat(check().err()).contains("lists old.jsonl, which no longer exists");
  }

  @Test
  void aRecordingIsKnownHoweverItsPathIsSpelt() {
    Path relative = Path.of("").toAbsolutePath().relativize(folder).resolve("./old.jsonl");

    assertThat(Agui.run("check", "--baseline", baseline, relative).status()).isZero();
  }

  @Test
  void findingsPastTheLimitOnFindingsAreListedToo() throws IOException {
    save("old.jsonl", START + FAULT.repeat(20) + TEXT + END);

    Agui.run("check", "--max-findings", 2, "--write-baseline", baseline, folder);

    assertThat(check().out()).contains("20 findings are in the baseline");
  }

  @Test
  void aBaselineThatAnEditorSavedAgainStillReads() throws IOException {
    Files.writeString(baseline, Files.readString(baseline).replace("\n", "\r\n"), UTF_16);

    assertThat(Agui.run("check", "--baseline", baseline, folder.resolve("old.jsonl")).status())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[",
        "{}",
        "{\"version\":2,\"recordings\":{}}",
        "{\"version\":1,\"recordings\":{\"a\":{\"b\":\"many\"}}}"
      })
  void whatIsNoBaselineIsRefusedAndNotOverwritten(String text) throws IOException {
    Files.writeString(baseline, text);

    assertThat(check().status()).isEqualTo(2);
    assertThat(check().err()).contains("baseline.json: cannot be read as a baseline");
    assertThat(Agui.run("check", "--write-baseline", baseline, folder).status()).isEqualTo(2);
    assertThat(baseline).hasContent(text);
  }

  @Test
  void anIncompleteCheckLeavesTheBaselineAlone() throws IOException {
    String before = Files.readString(baseline);

    var result = Agui.run("check", "--write-baseline", baseline, folder.resolve("missing.sse"));

    assertThat(result.status()).isEqualTo(2);
    assertThat(baseline).hasContent(before);
  }

  @Test
  void theRealRecordingsPassWithNoRuleTurnedOff() {
    Path recordings = Shared.path("recordings");

    Agui.run("check", "--write-baseline", baseline, recordings);
    var result = Agui.run("check", "--fail-on", "info", "--baseline", baseline, recordings);

    assertThat(result.out()).contains("40 of 40 recordings passed").doesNotContain("no longer");
  }
}
