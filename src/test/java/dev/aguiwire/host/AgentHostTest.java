package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.testing.Logs;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AgentHostTest {
  private static final Tool CONFIRM =
      Tool.of("confirm", "Asks the user.").withParameters(JsonObject.EMPTY.with("type", "object"));
  private static final Tool ECHO = Tool.of("echo", "Repeats its arguments.");
  private static final Toolbox TOOLS =
      Toolbox.empty().with(ECHO, (run, call, arguments) -> MessageContent.of(arguments.toString()));

  private volatile List<Message> seen;

  private static ToolCall call(String id, String tool, String arguments) {
    return ToolCall.of(id, FunctionCall.of(tool, arguments));
  }

  /** Runs one turn, which has to conform. */
  private static List<Event> turn(AgentHost host, RunAgentInput request) throws Exception {
    List<Event> events = events(rest(host.start(OWNER, request)));
    Report report = Checker.producer().withInput(request).check(events);
    assertThat(report.conforms()).as("%s", report).isTrue();
    return events;
  }

  private AgentHost remembering() {
    return AgentHost.of(
        run -> {
          seen = run.input().messages();
          run.activity("plan", JsonObject.EMPTY);
          run.text("ok");
        });
  }

  /** Calls one tool of the server and two of the client in its first run. */
  private AgentHost callingTools() {
    return AgentHost.of(
        run -> {
          seen = run.history();
          if (run.input().runId().value().equals("r1")) {
            TOOLS.call(
                run,
                List.of(
                    call("c1", "confirm", "{}"),
                    call("c2", "echo", "[2]"),
                    call("c3", "confirm", "{}")));
          }
        });
  }

  private List<String> resultsSeen() {
    return seen.stream()
        .filter(ToolMessage.class::isInstance)
        .map(ToolMessage.class::cast)
        .map(m -> m.toolCallId() + " " + (m.error() == null ? m.content().text() : m.error()))
        .toList();
  }

  private static RunAgentInput withConfirm(String runId, Message... messages) {
    return request(runId, messages).withTools(List.of(CONFIRM));
  }

  @Test
  void aRequestWithOnlyNewMessagesAddsToTheThread() throws Exception {
    AgentHost host = remembering();
    turn(host, request("r1", UserMessage.of("u1", "one")));
    turn(host, request("r2", UserMessage.of("u2", "two")));

    assertThat(seen).map(m -> m.role().value()).containsExactly("user", "assistant", "user");
    assertThat(host.transcript(OWNER, THREAD).orElseThrow().messages())
        .filteredOn(ActivityMessage.class::isInstance)
        .hasSize(2);
  }

  @Test
  void aRequestThatRepeatsAHeldMessageIsTheWholeConversation() throws Exception {
    AgentHost host = remembering();
    turn(host, request("r1", UserMessage.of("u1", "one")));
    turn(host, request("r2", UserMessage.of("u1", "one, edited")));

    assertThat(seen).containsExactly(UserMessage.of("u1", "one, edited"));
  }

  @Test
  void aRequestWithNoThreadIdGetsANewThread() throws Exception {
    AgentHost host = remembering();
    Follower first = host.start(OWNER, request("r1").withThreadId(""));
    Follower second = host.start(OWNER, request("r1").withThreadId(""));

    assertThat(first.threadId()).isNotEqualTo(second.threadId());
    assertThat(((RunStartedEvent) rest(first).get(0).event()).threadId())
        .isEqualTo(first.threadId());
    assertThat(host.transcript(OWNER, first.threadId())).isPresent();
  }

  @Test
  void aClientThatSendsNoStateIsToldTheThreads() throws Exception {
    AgentHost host =
        AgentHost.of(
            run -> {
              if (run.input().runId().value().equals("r1")) {
                run.state(JsonObject.EMPTY.with("kept", true));
              }
            });
    turn(host, request("r1"));

    assertThat(Pipeline.standard().replay(turn(host, request("r2"))).state())
        .isEqualTo(JsonObject.EMPTY.with("kept", true));
    turn(host, request("r3").withState(JsonObject.EMPTY));
    assertThat(host.transcript(OWNER, THREAD).orElseThrow().state()).isEqualTo(JsonObject.EMPTY);
  }

  @Test
  void aRunThatTheExecutorRefusesFailsAndFreesItsThread() throws Exception {
    AgentHost host = remembering();
    AgentHost full =
        host.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            });

    assertThat(((RunErrorEvent) last(turn(full, request("r1")))).code()).isEqualTo("overloaded");
    assertThat(last(turn(host, request("r2")))).isInstanceOf(RunFinishedEvent.class);
  }

  @Test
  void aRunThatCannotGetAThreadFailsAndFreesItsConversation() throws Exception {
    AgentHost host = remembering();
    AgentHost exhausted =
        host.withExecutor(
            task -> {
              throw new OutOfMemoryError("unable to create native thread");
            });

    try (Logs unused = Logs.of(RunWriter.class)) {
      assertThat(last(turn(exhausted, request("r1")))).isInstanceOf(RunErrorEvent.class);
    }
    assertThat(last(turn(host, request("r2")))).isInstanceOf(RunFinishedEvent.class);
  }

  @Test
  void anAgentCanBeMadeForItsPrincipal() throws Exception {
    AgentHost host = AgentHost.perPrincipal(name -> run -> run.finish(JsonString.of(name)));

    assertThat(((RunFinishedEvent) last(turn(host, request("r1")))).result())
        .isEqualTo(JsonString.of(OWNER));
  }

  @Test
  void statusesCanBePutIntoAHostedRun() throws Exception {
    AgentHost host =
        AgentHost.of(run -> run.toolResult(run.toolCall("search", "{}"), "hits"))
            .withStatusActivities(StatusBoard.create());

    assertThat(turn(host, request("r1")))
        .filteredOn(ActivitySnapshotEvent.class::isInstance)
        .map(event -> ((ActivitySnapshotEvent) event).content().get("phase").toString())
        .containsExactly("\"thinking\"", "\"in_tool\"", "\"thinking\"", "\"thinking\"");
  }

  @Test
  void aThreadKeepsWhatIsBeyondTheDefaultLimits() throws Exception {
    JsonValue deep = JsonObject.EMPTY;
    for (int i = 0; i < 1_100; i++) {
      deep = JsonObject.EMPTY.with("in", deep);
    }
    AgentHost host = remembering();
    rest(host.start(OWNER, request("r1", UserMessage.of("u1", "one")).withState(deep)));
    rest(host.start(OWNER, request("r2", UserMessage.of("u2", "two"))));

    assertThat(seen).hasSize(3);
    assertThat(host.transcript(OWNER, THREAD).orElseThrow().state()).isEqualTo(deep);
  }

  @Test
  void aResultIsPutBesideItsCallThoughTheAgentWentOnTalking() throws Exception {
    AgentHost host =
        AgentHost.of(
            run -> {
              seen = run.history();
              run.toolCall("c1", "confirm", "{}");
              run.text("Please confirm.");
            });
    turn(host, withConfirm("r1"));
    turn(host, withConfirm("r2", ToolMessage.of("t1", "c1", "yes")));

    assertThat(seen).map(m -> m.role().value()).containsExactly("assistant", "tool", "assistant");
  }

  @Test
  void aCallReadsAsCancelledThoughAnEarlierOneOfItsIdWasAnswered() throws Exception {
    List<ToolCall> calls = List.of(call("call_0", "echo", "{}"));
    rest(
        callingTools()
            .start(
                OWNER,
                request(
                    "r2",
                    AssistantMessage.of("a1").withToolCalls(calls),
                    ToolMessage.of("t1", "call_0", "first"),
                    AssistantMessage.of("a2").withToolCalls(calls))));

    assertThat(resultsSeen()).containsExactly("call_0 first", "call_0 cancelled");
  }

  @Test
  void toolsOfBothSidesAreListedByNameWithTheirSchemas() {
    assertThat(TOOLS.list(withConfirm("r1")).values()).containsExactly(ECHO, CONFIRM);
    Tool clientsEcho = Tool.of("echo", "The client's.");
    assertThat(TOOLS.list(request("r1").withTools(List.of(clientsEcho))).values())
        .containsExactly(clientsEcho);
    assertThatThrownBy(() -> TOOLS.with(ECHO, (run, call, arguments) -> MessageContent.of("")))
        .hasMessageContaining("\"echo\"");
  }

  @Test
  void clientCallsEndTheRunAndTheirResultsReachTheAgent() throws Exception {
    AgentHost host = callingTools();

    var ending = (RunFinishedEvent) last(turn(host, withConfirm("r1", UserMessage.of("u1", "go"))));
    turn(
        host,
        withConfirm("r2", ToolMessage.of("t3", "c3", "no"), ToolMessage.of("t1", "c1", "yes")));

    assertThat(((RunFinishedSuccessOutcome) ending.outcome()).pendingToolCallIds())
        .containsExactly(ToolCallId.of("c1"), ToolCallId.of("c3"));
    assertThat(resultsSeen()).containsExactlyInAnyOrder("c1 yes", "c2 [2]", "c3 no");
  }

  @Test
  void aCallLeftOutOfTheAnswersReadsAsCancelled() throws Exception {
    AgentHost host = callingTools();
    turn(host, withConfirm("r1", UserMessage.of("u1", "go")));

    turn(host, withConfirm("r2", ToolMessage.of("t1", "c1", "yes")));

    assertThat(resultsSeen()).containsExactlyInAnyOrder("c1 yes", "c2 [2]", "c3 cancelled");
  }

  @Test
  void callsThatTheUserMovedOnFromReadAsCancelled() throws Exception {
    AgentHost host = callingTools();
    turn(host, withConfirm("r1", UserMessage.of("u1", "go")));

    turn(host, withConfirm("r2", UserMessage.of("u2", "never mind")));

    assertThat(resultsSeen()).containsExactlyInAnyOrder("c1 cancelled", "c2 [2]", "c3 cancelled");
  }

  @Test
  void aModelsMistakesBecomeResultsThatItCanRead() throws Exception {
    var results = new AtomicReference<List<ToolMessage>>();
    List<ToolCall> calls =
        List.of(call("a", "nope", "{}"), call("b", "echo", "{oops"), call("c", "echo", ""));

    turn(AgentHost.of(run -> results.set(TOOLS.call(run, calls).orElseThrow())), request("r1"));

    assertThat(results.get()).map(m -> m.toolCallId().value()).containsExactly("a", "b", "c");
    assertThat(results.get().get(0).content().text()).isEqualTo("There is no tool named \"nope\".");
    assertThat(results.get().get(1).content().text()).startsWith("The arguments are not JSON");
    assertThat(JsonValue.parse(results.get().get(2).content().text())).isEqualTo(JsonObject.EMPTY);
  }
}
