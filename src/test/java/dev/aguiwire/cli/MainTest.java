package dev.aguiwire.cli;

import static dev.aguiwire.cli.Samples.BAD;
import static dev.aguiwire.cli.Samples.GOOD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.Limit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MainTest {
  private static final String ESCAPE = "\u001B[";

  @Test
  void everyCommandHasHelpWithAnExample() {
    String overview = Agui.run("--help").out();
    for (String command : Commands.parser(null).getSubcommands().keySet()) {
      Agui help = Agui.run(command, "--help");
      assertThat(help.status()).isZero();
      assertThat(help.out()).contains("Usage: agui " + command, "Example");
      assertThat(overview).contains("  " + command + " ");
    }
    assertThat(Agui.run("help", "check").out()).isEqualTo(Agui.run("check", "-h").out());
  }

  @Test
  void aMistakeInUsageExitsWithTwoAndSaysWhatToDo() {
    Map.of(
            List.of("chek"), "Did you mean check?",
            List.of("check"), "SOURCE",
            List.of("check", "--formt", "json", "a"), "Did you mean --format?",
            List.of("check", "--as", "judge", "a"), "consumer",
            List.of("check", "--disable", "no-such-rule", "a"), "no-such-rule",
            List.of("check", "--max-depth", "0", "a"), "from 1",
            List.of("check", "--protocol", "2", "a"), "[1.0, 1.1]",
            List.of("check", "-", "-"), "only once",
            List.of("convert", "a"), "--to",
            List.of(), "Usage: agui")
        .forEach(
            (arguments, hint) -> {
              Agui run = Agui.run(arguments.toArray());
              assertThat(run.status()).as("%s", arguments).isEqualTo(2);
              assertThat(run.out()).isEmpty();
              assertThat(run.err()).contains(hint).doesNotContain("\tat ");
            });
  }

  @Test
  void aStackTraceIsPrintedOnlyWhenAskedFor() {
    assertThat(Agui.run("convert", "--to", "sse", "absent").err())
        .isEqualTo("agui: absent: no such file or folder\n");
    assertThat(Agui.run("convert", "--to", "sse", "--stack-trace", "absent").err())
        .contains("\tat dev.aguiwire");
  }

  @Test
  void everyLimitHasAFlagThatTakesEffect() {
    String help = Agui.run("check", "--help").out();
    assertThat(Limit.all()).allSatisfy(limit -> assertThat(help).contains(limit.flag()));
    Agui refused = Agui.pipe(GOOD, "check", "--max-frame-bytes", "20", "-");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--max-frame-bytes");
    assertThat(Agui.pipe(GOOD, "check", "--max-frame-bytes", "1k", "-").status()).isZero();
  }

  @Test
  void colourIsForTerminalsUnlessRefusedOrAskedFor() {
    assertThat(Agui.onTerminal(in(BAD), Map.of(), "check", "-").out()).contains(ESCAPE);
    assertThat(Agui.onTerminal(in(BAD), Map.of("NO_COLOR", "1"), "check", "-").out())
        .doesNotContain(ESCAPE);
    assertThat(Agui.onTerminal(in(BAD), Map.of(), "check", "--color=never", "-").out())
        .doesNotContain(ESCAPE);
    assertThat(Agui.pipe(BAD, "check", "-").out()).doesNotContain(ESCAPE);
    assertThat(Agui.pipe(BAD, "check", "--color", "always", "-").out()).contains(ESCAPE);
  }

  @Test
  void slowWorkShowsProgressOnATerminalAndThenErasesIt() {
    InputStream slow =
        new ByteArrayInputStream(GOOD.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            try {
              Thread.sleep(pos == 0 ? 450 : 0);
            } catch (InterruptedException e) {
              throw new AssertionError(e);
            }
            return super.read(target, offset, length);
          }
        };
    assertThat(Agui.onTerminal(slow, Map.of(), "check", "-").err())
        .contains("agui: read 0.0 MB")
        .endsWith("\r" + ESCAPE + "K");
  }

  @Test
  void aClosedPipeIsQuietAndAFullDiskIsNot() {
    assertThat(errorWhenOutputFails("Broken pipe")).isEmpty();
    assertThat(errorWhenOutputFails("No space left on device"))
        .isEqualTo("agui: cannot write to standard output: No space left on device\n");
  }

  @Test
  void aFileNameCannotSendEscapesToTheTerminal() {
    Agui run = Agui.run("check", "a" + ESCAPE + "2J");
    assertThat(run.out() + run.err()).contains("a\\u001b[2J").doesNotContain(ESCAPE);
  }

  @Test
  void completionKnowsCommandsOptionsAndRules() {
    assertThat(Agui.run("completion").out())
        .contains("_picocli_agui_repair", "--max-depth", "step-finish-needs-open-step", "sarif");
  }

  @Test
  void rulesAreListedAndExplained() {
    assertThat(Agui.run("rules").out()).contains("run-ids-agree", "step-finish-needs-open-step");
    assertThat(Agui.run("rules", "step-finish-needs-open-step").out())
        .containsSubsequence(
            "https://", "Fix:", "Failing", "STEP_FINISHED", "Fixed", "STEP_STARTED");
    assertThat(Samples.at(Agui.run("rules", "--format", "json", "run-ids-agree"), "/rules/0/layer"))
        .isEqualTo("\"sequence\"");
    assertThat(Agui.run("rules", "step-finish").status()).isEqualTo(2);
  }

  private static String errorWhenOutputFails(String reason) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(reason);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            write(0);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(Agui.runWith(failing, err, "rules")).isEqualTo(2);
    return err.toString(UTF_8);
  }

  private static InputStream in(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
