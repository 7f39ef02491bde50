package dev.aguiwire.cli;

import static dev.aguiwire.cli.Samples.GOOD;
import static dev.aguiwire.cli.Samples.STARTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairCommandTest {
  private static final String DONE = "data: [DONE]\n\n";
  private static final String SNAKE_CASE = GOOD.replace("messageId", "message_id");

  @Test
  void theStreamGoesToStandardOutputAndEachChangeToStandardError() {
    Agui run = Agui.pipe(SNAKE_CASE + DONE, "repair", "-");
    assertThat(run.status()).isZero();
    assertThat(run.out()).isEqualTo(GOOD);
    assertThat(run.err())
        .isEqualTo(
            """
            event 1, line 3: renamed /message_id to messageId [rename-snake-case]
            event 3, line 7: dropped [DONE] [drop-done]
            agui: 2 changes; a client gets through the stream
            """);
  }

  @Test
  void flagsChooseTheRepairs() {
    assertThat(Agui.pipe(SNAKE_CASE + DONE, "repair", "--only", "drop-done", "-").out())
        .isEqualTo(SNAKE_CASE);
    assertThat(Agui.pipe(SNAKE_CASE + DONE, "repair", "--skip", "drop-done", "-").out())
        .isEqualTo(GOOD + DONE);
    assertThat(Agui.run("repair", "--list").out()).contains("drop-done", "close-open");
  }

  @Test
  void aConformingStreamComesOutByteForByte() {
    String commented = ": hello\n\nevent: message\n" + GOOD;
    assertThat(Agui.pipe(commented, "repair", "-").out()).isEqualTo(commented);
  }

  @Test
  void aFaultThatRemainsIsNamedAndExitsWithOne() {
    Agui run = Agui.pipe(STARTED + DONE, "repair", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEqualTo(STARTED);
    assertThat(run.err()).contains("run-ends-with-terminal-event");
  }

  @Test
  void aFileCanBeRepairedInPlace(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("run.sse"), SNAKE_CASE);
    assertThat(Agui.run("repair", file, "-o", file).status()).isZero();
    assertThat(Files.readString(file)).isEqualTo(GOOD);
  }
}
