package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SuspendedChildTest {
  private static final RunAgentInput FIRST = request("r1", UserMessage.of("u1", "rent"));

  @AutoClose private final Logs log = Logs.of(RunWriter.class);
  private final List<String> paid = new CopyOnWriteArrayList<>();

  private final ChildAgent payer =
      ChildAgent.local(
          "payer",
          run -> {
            if (run.resumeEntry("approve").isEmpty()) {
              run.updateState(state -> state.with("account", "private"));
              run.interrupt(Interrupt.of("approve", "approval"));
            } else {
              String bill = ((UserMessage) run.history().get(0)).content().text();
              paid.add(bill);
              run.text("paid " + bill);
            }
          });

  private final Toolbox tools =
      Toolbox.empty()
          .with(Tool.of("echo", "Repeats."), (run, call, arguments) -> MessageContent.of("echoed"))
          .with(
              Tool.of("pay", "Pays."),
              (run, call, bill) ->
                  MessageContent.of(
                      payer.withParentToolCall(call).runOrThrow(run, bill.toString()).output()));

  private final List<String> resumed = new CopyOnWriteArrayList<>();

  private final AgentHost callingTools =
      AgentHost.of(
          run -> {
            tools
                .resume(run)
                .orElseThrow()
                .forEach(
                    result -> resumed.add(result.toolCallId() + " " + result.content().text()));
            if (run.history().size() == 1) {
              tools.call(
                  run,
                  List.of(
                      call("c1", "pay", "1"), call("c2", "echo", "{}"), call("c3", "pay", "3")));
            }
          });

  private static ToolCall call(String id, String tool, String arguments) {
    return ToolCall.of(id, FunctionCall.of(tool, arguments));
  }

  private static List<Event> turn(AgentHost host, RunAgentInput request) throws Exception {
    List<Event> events = events(rest(host.start(OWNER, request)));
    Report report = Checker.producer().withInput(request).check(events);
    assertThat(report.findings()).isEmpty();
    return events;
  }

  private static Transcript thread(AgentHost host) {
    return host.transcript(OWNER, THREAD).orElseThrow();
  }

  private static RunAgentInput approving(AgentHost host) {
    Transcript asking = thread(host);
    assertThat(asking.openInterrupts()).isNotEmpty();
    return asking.nextInput(
        RunId.random(),
        asking.openInterrupts().stream()
            .map(each -> ResumeEntry.of(each.id(), ResumeStatus.RESOLVED))
            .toList());
  }

  private Agent paying() {
    return run -> run.text(payer.runOrThrow(run, "rent").output());
  }

  @Test
  void theSameCallSuspendsTheParentAndThenContinuesTheChild() throws Exception {
    AgentHost host = AgentHost.of(paying());
    turn(host, FIRST);
    turn(host, approving(host));

    assertThat(paid).containsExactly("rent");
    assertThat(thread(host).outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(log.warnings()).isEmpty();
  }

  @Test
  void noFollowerSeesACheckpoint() throws Exception {
    assertThat(turn(AgentHost.of(paying()), FIRST).toString()).doesNotContain("private");
  }

  @Test
  void aGrandchildIsContinuedThroughItsParent() throws Exception {
    ChildAgent middle = ChildAgent.local("middle", paying());
    AgentHost host = AgentHost.of(run -> middle.runOrThrow(run, "Go"));
    turn(host, FIRST);
    turn(host, approving(host));

    assertThat(paid).containsExactly("rent");
  }

  @Test
  void aChildThatWasGivenTheHistoryIsContinuedThoughThatHasGrown() throws Exception {
    AgentHost host =
        AgentHost.of(
            run -> {
              run.text("One moment.");
              CompletableFuture.runAsync(() -> payer.runOrThrow(run, run.history())).join();
            });
    turn(host, FIRST);
    turn(host, approving(host));

    assertThat(paid).containsExactly("rent");
  }

  @Test
  void anAnswerServesOnceAndOnlyTheTaskThatAskedForIt() throws Exception {
    Agent greedy = run -> List.of("yacht", "rent", "rent").forEach(bill -> payer.run(run, bill));
    RunLog shared = RunLog.inMemory();
    turn(AgentHost.of(paying()).withLog(shared), FIRST);
    AgentHost next = AgentHost.of(greedy).withLog(shared);
    turn(next, approving(next));

    assertThat(paid).containsExactly("rent");
    assertThat(thread(next).openInterrupts()).hasSize(2);
  }

  @Test
  void aRunThatFailsBeforeItReachesTheChildCanBeRepeated() throws Exception {
    AgentHost host = AgentHost.of(paying());
    turn(host, FIRST);
    RunAgentInput answer = approving(host);
    turn(
        host.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            }),
        answer);
    turn(host, answer.withRunId("again"));

    assertThat(paid).containsExactly("rent");
  }

  @Test
  void aToolboxRunsTheOtherCallsAndLaterResumesTheSuspendedOnes() throws Exception {
    turn(callingTools, FIRST);
    assertThat(thread(callingTools).pendingToolCalls())
        .map(call -> call.id().value())
        .containsExactly("c1", "c3");
    turn(callingTools, approving(callingTools));

    assertThat(resumed).containsExactly("c1 paid 1", "c3 paid 3");
  }

  @Test
  void aClientCannotRewriteOrAddToTheCallsThatAreResumed() throws Exception {
    turn(callingTools, FIRST);
    RunAgentInput honest = approving(callingTools);
    List<ToolCall> other = List.of(call("c1", "echo", "{}"), call("c9", "echo", "{}"));
    List<Message> edited = new ArrayList<>(honest.messages());
    edited.replaceAll(
        message ->
            message instanceof AssistantMessage reply ? reply.withToolCalls(other) : message);
    edited.add(AssistantMessage.of("added").withToolCalls(other));
    rest(callingTools.start(OWNER, honest.withMessages(edited)));

    assertThat(resumed).containsExactly("c1 paid 1", "c3 paid 3");
  }

  @Test
  void aHandlersChildThatNamesNoCallFailsTheRunAndSaysWhy() throws Exception {
    Toolbox careless =
        Toolbox.empty()
            .with(
                Tool.of("pay", "Pays."),
                (run, call, bill) -> MessageContent.of(payer.runOrThrow(run, "rent").output()));
    AgentHost host =
        AgentHost.of(run -> careless.call(run, List.of(call("c1", "pay", "1"))))
            .withRunOptions(RunOptions.defaults().withErrorText(Throwable::getMessage));

    assertThat(((RunErrorEvent) last(events(rest(host.start(OWNER, FIRST))))).message())
        .contains("withParentToolCall");
  }

  @Test
  void aSuspensionThatIsTheCallersToAnswerFailsAParentThatLetsItPass() throws Exception {
    AgentHost host = AgentHost.of(run -> payer.withSuspendingParent(false).runOrThrow(run, "rent"));

    assertThat(last(turn(host, FIRST))).isInstanceOf(RunErrorEvent.class);
  }

  @Test
  void withNobodyToKeepTheCheckpointTheLogSaysSo() {
    RunWriter.open(FIRST, event -> {}).execute(paying());

    assertThat(log.warnings()).singleElement().asString().contains("withCheckpoints");
  }
}
