package dev.aguiwire.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.Toolbox;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RunListenerTest implements RunListener {
  private static final RunAgentInput INPUT =
      RunAgentInput.of("t", "r", List.of()).withTools(List.of(Tool.of("pick", "The client's.")));
  private static final ThreadLocal<Operation> CURRENT = new ThreadLocal<>();

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final List<Operation> ended = new CopyOnWriteArrayList<>();
  private final RunOptions options = RunOptions.defaults().withListener(this);
  private final RuntimeException broken = new IllegalStateException("broken");

  @Override
  public void onStart(Operation operation) {
    heard.add("+" + path(operation));
  }

  @Override
  public AutoCloseable onEnter(Operation operation) {
    Operation outer = CURRENT.get();
    CURRENT.set(operation);
    return () -> CURRENT.set(outer);
  }

  @Override
  public void onEnd(Operation operation) {
    heard.add("-" + path(operation) + " " + operation.outcome());
    ended.add(operation);
  }

  private static String path(Operation operation) {
    return operation.parent() == null ? "run" : path(operation.parent()) + "/" + operation.name();
  }

  private void noteWhere() {
    heard.add("in " + path(CURRENT.get()));
  }

  private void execute(Agent agent) {
    RunWriter.open(INPUT, event -> {}, options.withApprovalKey(new byte[32])).execute(agent);
    assertThat(CURRENT.get()).isNull();
  }

  private static ToolCall call(String id, String tool) {
    return ToolCall.of(id, FunctionCall.of(tool, "{}"));
  }

  @Test
  void aPlainAgentsToolLastsFromItsArgumentsToItsResultAndTheClientsIsNone() {
    execute(
        run -> {
          ToolCallId call = run.toolCall("weather", "{}");
          noteWhere();
          run.toolResult(call, "cold");
          run.toolResult(run.openToolCall("open").id(), "its arguments were never ended");
          run.toolCall("pick", "{}");
        });

    assertThat(heard)
        .containsExactly(
            "+run",
            "+run/weather",
            "in run",
            "-run/weather success",
            "+run/open",
            "-run/open success",
            "-run awaiting-tools");
  }

  @Test
  void aToolboxReportsEachToolOnlyWhileItRunsAndNoneThatDoesNot() {
    Toolbox.ToolHandler handler =
        (run, call, arguments) -> {
          noteWhere();
          return MessageContent.of("done");
        };
    Toolbox tools =
        Toolbox.empty()
            .with(Tool.of("a", ""), handler)
            .with(Tool.of("b", ""), handler)
            .withApproval(Tool.of("pay", ""), bill -> "Pay?", handler);

    execute(
        run ->
            tools.call(
                run,
                List.of(call("1", "a"), call("2", "pay"), call("3", "unknown"), call("4", "b"))));

    assertThat(heard)
        .containsExactly(
            "+run",
            "+run/a",
            "in run/a",
            "-run/a success",
            "+run/b",
            "in run/b",
            "-run/b success",
            "-run interrupted");
    assertThat(ended.get(1).toolCallId()).isEqualTo(ToolCallId.of("4"));
  }

  @Test
  void theOriginalExceptionIsOnTheRunAndOnTheToolThatItCut() {
    execute(
        run -> {
          try (ToolScope tool = run.startTool(run.toolCall("weather", "{}"))) {
            throw broken;
          }
        });

    assertThat(heard).endsWith("-run/weather failed", "-run failed");
    assertThat(ended).map(Operation::failure).containsExactly(broken, broken);
  }

  @Test
  void aToolCanFailWhileItsRunGoesOn() {
    execute(
        run -> {
          ToolCallId call = run.toolCall("weather", "{}");
          ToolScope tool = run.startTool(call);
          try (tool) {
            throw broken;
          } catch (IllegalStateException e) {
            tool.fail(e);
          }
          run.toolResult(call, "It failed.");
          run.fail("No weather.", "no_weather");
        });

    assertThat(heard).containsExactly("+run", "+run/weather", "-run/weather failed", "-run failed");
    assertThat(ended).map(Operation::failure).containsExactly(broken, null);
    assertThat(ended.get(1).errorCode()).isEqualTo("no_weather");
  }

  @Test
  void aLocalChildIsOneSubagentWithItsOwnToolsUsageAndException() {
    ChildAgent child =
        ChildAgent.local(
            "clerk",
            run -> {
              noteWhere();
              run.usage(TokenUsage.of().withInputTokens(5));
              run.toolResult(run.toolCall("stock", "{}"), "9");
              throw broken;
            });

    execute(
        run -> {
          run.usage(TokenUsage.of().withInputTokens(100));
          ToolCallId call = run.toolCall("ask", "{}");
          child.withParentToolCall(call).run(run, "Stock?");
          run.toolResult(call, "no answer");
        });

    assertThat(heard)
        .containsExactly(
            "+run",
            "+run/ask",
            "+run/ask/clerk",
            "in run/ask/clerk",
            "+run/ask/clerk/stock",
            "-run/ask/clerk/stock success",
            "-run/ask/clerk failed",
            "-run/ask success",
            "-run success");
    assertThat(ended)
        .map(o -> TokenUsage.sum(o.usage()).inputTokens())
        .containsExactly(null, 5L, null, 105L);
    assertThat(ended).map(Operation::failure).containsExactly(null, broken, null, null);
    assertThat(ended).map(Operation::input).containsOnly(INPUT);
  }

  @Test
  void aRemoteChildIsCalledInsideItsSubagentAndReportsItsOwnTools() {
    RemoteAgent remote =
        input -> {
          noteWhere();
          return RunWriter.publish(input, run -> run.toolResult(run.toolCall("stock", "{}"), "9"));
        };

    execute(run -> ChildAgent.remote("clerk", remote).run(run, "Stock?"));

    assertThat(heard)
        .containsExactly(
            "+run", "+run/clerk", "in run/clerk", "-run/clerk success", "-run success");
  }

  @Test
  void aCancellationEndsEverythingOnceFromTheInsideOut() {
    execute(
        run -> {
          RunWriter subagent = run.openSubagent("clerk");
          try (ToolScope tool = subagent.startTool(subagent.toolCall("stock", "{}"))) {
            run.cancel();
          }
        });

    assertThat(heard)
        .containsExactly(
            "+run",
            "+run/clerk",
            "+run/clerk/stock",
            "-run/clerk/stock cancelled",
            "-run/clerk cancelled",
            "-run cancelled");
  }

  @Test
  void aListenerThatThrowsOrAClientThatIsGoneStopsNoOtherListener() {
    List<Event> sent = new ArrayList<>();
    RunListener throwing =
        operation -> {
          throw broken;
        };
    RunOptions both = RunOptions.defaults().withListener(throwing).withListener(this);

    RunWriter.open(INPUT, sent::add, both).execute(run -> {});
    RunWriter.open(
            INPUT,
            event -> {
              throw new IOException("gone");
            },
            both)
        .execute(run -> {});

    assertThat(sent).map(Event::type).endsWith(EventType.RUN_FINISHED);
    assertThat(heard).containsExactly("+run", "-run success", "+run", "-run cancelled");
  }

  @Test
  void anEndpointAndAHostNameThePrincipal() throws IOException {
    Agent agent = run -> run.text(run.principal());
    for (AgentEndpoint endpoint :
        List.of(
            AgentEndpoint.of(agent).withRunOptions(options),
            AgentEndpoint.of(AgentHost.of(agent).withRunOptions(options)))) {
      try (AgentServer server = endpoint.withAuthenticator(request -> "ada").serve(0)) {
        assertThat(AgentClient.of(server.uri()).run(INPUT).lastReply()).isEqualTo("ada");
      }
    }

    assertThat(ended).map(Operation::principal).containsExactly("ada", "ada");
  }
}
