package dev.aguiwire.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.host.AgentHost;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.RunSummary;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Our endpoint and client against implementations that we did not write. */
@Timeout(120)
class HttpInteropIT {
  @Test
  void theOfficialClientHoldsThreeTurnsWithOurEndpoint() throws IOException {
    assertThreeTurns(AgentEndpoint.of(new ShopAgent()));
  }

  @Test
  void theOfficialClientHoldsThreeTurnsWithAHostAndNeverNoticesItsIds() throws IOException {
    assertThreeTurns(AgentEndpoint.of(AgentHost.of(new ShopAgent())));
  }

  private static void assertThreeTurns(AgentEndpoint endpoint) throws IOException {
    // So short that keep-alives come between the events.
    try (AgentServer server = endpoint.withKeepAlive(Duration.ofNanos(100_000)).serve(0)) {
      Programs.Result node =
          Programs.run(Programs.node("three-turns.mjs", server.uri().toString()));

      assertThat(node.successfulOutput().strip()).isEqualTo("3 turns, no warning");
      assertThat(node.err()).isEmpty();
    }
  }

  @Test
  void chromiumsNetworkLogKeepsAStreamWithItsTextIntact() throws IOException {
    Agent greeter = run -> run.text("Grüß dich 👋");
    try (AgentServer server = AgentEndpoint.of(greeter).serve(0)) {
      Programs.Result node =
          Programs.run(Programs.node("stream-in-browser.mjs", server.uri().toString(), Calls.BODY));

      assertThat(node.successfulOutput()).contains("Grüß dich 👋", "RUN_FINISHED");
    }
  }

  @Test
  void ourClientHoldsAConversationWithAimock() throws IOException {
    Process aimock =
        Programs.node("aimock-agent.mjs").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (BufferedReader out = aimock.inputReader(UTF_8)) {
      Conversation conversation = AgentClient.of(out.readLine()).conversation();

      assertThat(((AssistantMessage) last(conversation.send("hello"))).content())
          .isEqualTo("Grüß dich 👋");
      assertThat(((ReasoningMessage) last(conversation.send("think"))).content())
          .isEqualTo("Let me see.");
      assertThat(((ToolMessage) last(conversation.send("weather"))).content().text())
          .isEqualTo("4 degrees");
      assertThat(Calls.failureOf(() -> conversation.send("unscripted")))
          .hasMessageContainingAll("404", "No matching AG-UI fixture");
      Transcript end = conversation.setState(JsonObject.EMPTY.with("counter", 0)).send("count");

      assertThat(end.state()).isEqualTo(JsonObject.EMPTY.with("counter", 42));
      assertThat(end.runs())
          .hasSize(4)
          .extracting(RunSummary::outcome)
          .containsOnly(RunOutcome.SUCCESS);
    } finally {
      aimock.destroyForcibly();
    }
  }

  private static Message last(Transcript transcript) {
    return transcript.messages().get(transcript.messages().size() - 1);
  }
}
