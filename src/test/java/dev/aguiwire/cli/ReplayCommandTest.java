package dev.aguiwire.cli;

import static dev.aguiwire.cli.Samples.FINISHED;
import static dev.aguiwire.cli.Samples.GOOD;
import static dev.aguiwire.cli.Samples.GREETING;
import static dev.aguiwire.cli.Samples.STARTED;
import static dev.aguiwire.cli.Samples.at;
import static dev.aguiwire.cli.Samples.frame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.Shared;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReplayCommandTest {
  @Test
  void theTextShowsMessagesStateAndHowEachRunEnded() {
    String call =
        "{'type':'TOOL_CALL_CHUNK','toolCallId':'c','toolCallName':'f','parentMessageId':'m','delta':'{}'}";
    String state = "{'type':'STATE_SNAPSHOT','snapshot':[1]}";
    assertThat(
            Agui.pipe(STARTED + GREETING + frame(call) + frame(state) + FINISHED, "replay", "-")
                .out())
        .isEqualTo(
            """
            assistant (m)
              Grüß
              -> f({})  [c]

            state
              [
                1
              ]

            run r: awaiting-tools
              waits for the result of c
            """);
  }

  @Test
  void aRecordingsTextCannotControlTheTerminalOrForgeAHeading() {
    String out =
        Agui.pipe(GOOD.replace("Grüß", "\\u001b[2J\\rrun x: success"), "replay", "-").out();
    assertThat(out).contains("\\u001b[2J\n  run x").doesNotContain("\u001B", "\r");
  }

  @Test
  void aFailedRunIsAcceptedAndATruncatedOrRejectedOneIsNotButKeepsItsMessages() {
    String usage = "[{\"inputTokens\":3}]";
    Agui failed =
        json(STARTED + frame("{'type':'RUN_ERROR','message':'no','usage':" + usage + "}"));
    assertThat(failed.status()).isZero();
    assertThat(at(failed, "/recordings/0/runs/0"))
        .contains("\"threadId\":\"t\"", "\"runId\":\"r\"", "\"outcome\":\"failed\"", usage);
    for (String rest : new String[] {"", "data: {\"type\":\"TE", STARTED, "data: [DONE]\n\n"}) {
      Agui run = json(STARTED + GREETING + rest);
      assertThat(run.status()).as(rest).isEqualTo(1);
      assertThat(at(run, "/recordings/0/accepted")).isEqualTo("false");
      assertThat(at(run, "/recordings/0/messages/0/content")).isEqualTo("\"Grüß\"");
    }
  }

  @Test
  void itStartsFromTheRequestBesideARealRecording() {
    String name = "recordings/copilotkit-runtime-1.85/interrupt-resumed";
    Path file = Shared.path(name + ".sse");
    assertThat(Agui.run("replay", "--format", "json", file).json().find("/recordings/0/messages"))
        .isPresent()
        .isEqualTo(Shared.json(name + ".expected.json").find("/withInput/messages"));
  }

  @Test
  void aFoldersRequestBodiesAreLeftOut() {
    Agui run = Agui.run("replay", "conformance-fixtures/valid");
    assertThat(run.status()).as(run.toString()).isZero();
    assertThat(run.out()).contains("text-reply.sse").doesNotContain("request.json");
  }

  @Test
  void anEmptyFileIsSaidToBeSo() {
    Agui run = Agui.pipe("", "replay", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out() + run.err()).contains("empty");
  }

  private static Agui json(String stream) {
    return Agui.pipe(stream, "replay", "--format", "json", "-");
  }
}
