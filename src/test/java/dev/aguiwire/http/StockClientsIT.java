package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.Toolbox;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stop, reload and approvals on a host, with the clients that people really put before one. */
@Timeout(180)
class StockClientsIT {
  private final AtomicInteger payments = new AtomicInteger();
  private final CountDownLatch agentStopped = new CountDownLatch(1);
  private final Toolbox tools =
      Toolbox.empty()
          .withApproval(
              Tool.of("pay", "Pays."),
              arguments -> "Pay?",
              (run, call, arguments) -> MessageContent.of("payment " + payments.incrementAndGet()));
  private final AgentHost host = AgentHost.of(this::chat);

  @AutoClose private final Logs log = Logs.of(AgentHost.class);

  // The grace never runs out, so only the next message can have cancelled a run.
  @AutoClose
  private final AgentServer server =
      AgentEndpoint.of(host)
          .withCancelOnDisconnect(Duration.ofHours(1))
          .withThreadRoutes("/agent")
          .serve(0);

  StockClientsIT() throws IOException {}

  private void chat(RunWriter run) throws Exception {
    tools.resume(run);
    List<Message> history = run.history();
    if (history.get(history.size() - 1) instanceof UserMessage user) {
      switch (user.content().text()) {
        case "story" -> {
          run.onCancel(agentStopped::countDown);
          run.text("Once");
          run.keepOpen();
        }
        case "pay" -> tools.call(run, List.of(ToolCall.of("c1", FunctionCall.of("pay", "{}"))));
        default -> run.text("I have " + history.size() + " messages.");
      }
    }
  }

  private void assertScript(String script, String output) throws Exception {
    Programs.Result node =
        Programs.run(Programs.node(script, server.uri().resolve("/agent").toString()));

    assertThat(node.successfulOutput().strip()).isEqualTo(output);
    await(agentStopped);
    List<Event> stopped = new ArrayList<>();
    host.follow("anonymous", ThreadId.of("chat"), RunId.of("stopped"), 0)
        .forEach(logged -> stopped.add(logged.event()));
    assertThat(Pipeline.standard().replay(stopped).outcome()).isEqualTo(RunOutcome.CANCELLED);
    assertThat(payments).hasValue(1);
    assertThat(log.warnings()).singleElement().asString().contains("set aside");
  }

  @Test
  void theOfficialClientStopsARunSendsItsNextMessageAndReloads() throws Exception {
    assertScript("stop-and-reload.mjs", "stopped, reloaded and approved, no warning");
  }

  @Test
  void copilotKitsRuntimeStopsARunAndSendsItsNextMessage() throws Exception {
    Path folder = Programs.NODE.resolve("copilotkit");
    assertThat(folder.resolve("node_modules")).as("run npm ci in %s first", folder).exists();
    assertThat(Files.readString(Path.of("docs", "copilotkit.md")))
        .contains(Files.readString(folder.resolve("runtime.mjs")));

    assertScript("copilotkit/stop-and-continue.mjs", "stopped and approved through the runtime");
  }
}
