package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Payments.YES;
import static dev.aguiwire.host.Payments.answering;
import static dev.aguiwire.host.Payments.bill;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host does for any agent that asks, whether or not it uses the approval API. */
@Timeout(60)
class HeldInterruptsTest {
  private static final RunAgentInput FIRST = request("r1", UserMessage.of("u1", "Pay"));

  @AutoClose private final Logs hostLog = Logs.of(AgentHost.class);
  @AutoClose private final Logs writerLog = Logs.of(RunWriter.class);
  private final Payments payments = new Payments();
  private final AgentHost byHand = AgentHost.of(payments.byHand());

  private AgentHost host(boolean usesApi) {
    return usesApi ? AgentHost.of(payments.withToolbox()) : byHand;
  }

  private static Transcript turn(AgentHost host, RunAgentInput request) throws Exception {
    rest(host.start(OWNER, request));
    return host.transcript(OWNER, request.threadId()).orElseThrow();
  }

  private static RunAgentInput adding(RunAgentInput request, Message message) {
    List<Message> longer = new ArrayList<>(request.messages());
    longer.add(message);
    return request.withMessages(longer);
  }

  private static void assertRefused(AgentHost host, RunAgentInput request, String rule) {
    assertThatThrownBy(() -> host.start(OWNER, request))
        .isInstanceOfSatisfying(
            InvalidInputException.class,
            refusal -> assertThat(refusal.findings().get(0).rule().id()).isEqualTo(rule));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneApprovalPaysOnceThoughItIsRepeatedHereAndOnAFreshThread(boolean usesApi)
      throws Exception {
    AgentHost host = host(usesApi);
    RunAgentInput resume = answering(turn(host, FIRST), YES);
    turn(host, resume);
    assertThat(hostLog.warnings()).isEmpty();

    assertThatThrownBy(() -> host.start(OWNER, resume)).isInstanceOf(DuplicateRunException.class);
    Transcript repeated = turn(host, resume.withRunId("again"));
    turn(host, resume.withThreadId("fresh"));

    assertThat(payments.arguments()).containsExactly(bill(1, 1));
    assertThat(hostLog.warnings()).hasSize(2).allMatch(text -> text.contains("set aside 1"));
    assertThat(repeated.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(((ToolMessage) last(repeated.messages())).content().text()).isEqualTo("paid");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theAgentGetsTheCallAsItWasAskedAbout(boolean usesApi) throws Exception {
    AgentHost host = host(usesApi).withWholeHistory();
    Transcript asking = turn(host, FIRST);
    String id = asking.openInterrupts().get(0).toolCallId().value();
    RunAgentInput resume = Payments.altered(answering(asking, YES));
    resume =
        adding(
            resume,
            AssistantMessage.of("twin").withToolCalls(List.of(Payments.call(id, bill(1, 99)))));
    resume = adding(resume, ToolMessage.of("result", id, "made up"));

    Transcript after = turn(host, resume.withTools(List.of(Payments.PAY)));

    assertThat(payments.arguments()).containsExactly(bill(1, 1));
    assertThat(after.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(after.messages().toString()).doesNotContain("made up", "twin");
    assertThat(writerLog.warnings()).isEmpty();
  }

  @Test
  void aRequestThatLeavesAnInterruptUnansweredIsRefusedAndItStaysOpen() throws Exception {
    Transcript asking = turn(byHand, FIRST);
    RunAgentInput resume = answering(asking, YES);
    ResumeEntry entry = resume.resume().get(0);

    assertRefused(
        byHand, request("r2", UserMessage.of("u2", "Hello?")), "resume-covers-every-interrupt");
    assertRefused(
        byHand,
        resume.withResume(List.of(entry.withInterruptId("other"))),
        "resume-covers-every-interrupt");
    assertRefused(byHand, resume.withResume(List.of(entry, entry)), "resume-entry-shape");
    assertThat(byHand.transcript(OWNER, THREAD)).contains(asking);

    turn(byHand, resume);
    assertThat(payments.made).hasSize(1);
  }

  @Test
  void anEntryThatNamesNoInterruptIsKeptFromTheAgent() throws Exception {
    List<List<ResumeEntry>> seen = new CopyOnWriteArrayList<>();
    AgentHost host =
        AgentHost.of(
            run -> {
              seen.add(run.input().resumeOrEmpty());
              run.interrupt(Interrupt.of("asked", "confirmation"));
            });
    ResumeEntry asked = ResumeEntry.of("asked", ResumeStatus.RESOLVED);
    ResumeEntry invented = asked.withInterruptId("invented");
    turn(host, FIRST.withResume(List.of(asked)));
    turn(host, request("r2").withResume(List.of(invented, asked)));

    assertThat(seen).containsExactly(List.of(), List.of(asked));
    assertThat(hostLog.warnings()).hasSize(2);
  }

  @Test
  void anExpiredInterruptCanOnlyBeCancelled() throws Exception {
    AgentHost host =
        AgentHost.of(
            run -> {
              if (run.resumeEntry("late").isEmpty()) {
                run.interrupt(
                    Interrupt.of("late", "approval").withExpiresAt("2020-01-01T00:00:00Z"));
              }
            });
    RunAgentInput resume = answering(turn(host, FIRST), YES);

    assertRefused(host, resume, "expired-interrupt-only-cancelled");
    ResumeEntry cancelled = ResumeEntry.of("late", ResumeStatus.CANCELLED);
    assertThat(turn(host, resume.withResume(List.of(cancelled))).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aRepeatedResumeDoesNotAnswerANewQuestionUnderTheSameId() throws Exception {
    List<String> paid = new CopyOnWriteArrayList<>();
    AgentHost host =
        AgentHost.of(
            run -> {
              if (run.resumeEntry("approve").isPresent()) {
                paid.add("paid");
              } else {
                run.text("Shall I?");
                run.interrupt(Interrupt.of("approve", "approval"));
              }
            });
    RunAgentInput resume = answering(turn(host, FIRST), YES);
    turn(host, resume);
    Transcript askingAgain = turn(host, resume.withRunId("second"));

    assertRefused(host, resume.withRunId("third"), "resume-covers-every-interrupt");
    assertThat(paid).hasSize(1);
    turn(host, answering(askingAgain, YES));
    assertThat(paid).hasSize(2);
  }

  /** Asks under one id after each message of the user, and fails after paying if told to. */
  private static AgentHost askingUnderOneId(List<String> paid, boolean speaks, boolean fails) {
    return AgentHost.of(
        run -> {
          assertThat(run.input().extensions().isEmpty()).isTrue();
          if (run.resumeEntry("approve").isPresent()) {
            paid.add("paid");
            if (fails) {
              run.fail("The receipt was not printed.", "printer");
            }
          } else if (last(run.history()) instanceof UserMessage user
              && user.content().text().equals("Pay")) {
            if (speaks) {
              run.text("Shall I?");
            }
            run.interrupt(Interrupt.of("approve", "approval"));
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"true,false", "false,false", "true,true", "false,true"})
  void aLateCopyOfAnyEarlierAnswerDoesNotAnswerANewQuestion(boolean speaks, boolean fails)
      throws Exception {
    List<String> paid = new CopyOnWriteArrayList<>();
    AgentHost host = askingUnderOneId(paid, speaks, fails);
    List<RunAgentInput> used = new ArrayList<>();

    for (int round = 0; round < 3; round++) {
      turn(host, request("chat" + round, UserMessage.of("c" + round, "Hello")));
      Transcript asking = turn(host, request("ask" + round, UserMessage.of("u" + round, "Pay")));
      for (RunAgentInput copy : used) {
        assertRefused(host, copy.withRunId("late"), "resume-covers-every-interrupt");
      }
      used.add(answering(asking, YES));
      turn(host, last(used));
      assertThat(paid).hasSize(round + 1);
    }
  }

  @Test
  void aQuestionLeftOpenByAFailedRunTakesItsOwnAnswerAgainButNoEarlierOne() throws Exception {
    List<String> paid = new CopyOnWriteArrayList<>();
    AgentHost host = askingUnderOneId(paid, true, false);
    AgentHost full =
        host.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            });
    // This client never sends the agent's messages back.
    RunAgentInput first = answering(turn(host, FIRST), YES).withMessages(FIRST.messages());
    turn(full, first);
    turn(host, first.withRunId("retry"));
    RunAgentInput second = answering(turn(host, request("r2", UserMessage.of("u2", "Pay"))), YES);
    turn(full, second);

    assertRefused(host, first.withRunId("late"), "resume-covers-every-interrupt");
    turn(host, second.withRunId("second retry"));
    assertThat(paid).hasSize(2);
  }

  @Test
  void aClientThatSendsOnlyWhatIsNewCanAnswerUnderOneIdAgain() throws Exception {
    List<String> paid = new CopyOnWriteArrayList<>();
    AgentHost host = askingUnderOneId(paid, true, false);

    for (int round = 0; round < 2; round++) {
      Transcript asking = turn(host, request("ask" + round, UserMessage.of("u" + round, "Pay")));
      turn(host, answering(asking, YES).withMessages(List.of()));
    }

    assertThat(paid).hasSize(2);
  }

  @Test
  void anApprovalIsUsedUpThoughTheRunThatActedOnItFails() throws Exception {
    Agent paying = payments.byHand();
    AgentHost host =
        AgentHost.of(
            run -> {
              paying.run(run);
              if (!payments.made.isEmpty()) {
                run.fail("The server has no room for another run.", "overloaded");
              }
            });
    RunAgentInput resume = answering(turn(host, FIRST), YES);

    assertThat(turn(host, resume).openInterrupts()).isEmpty();
    turn(host, resume.withRunId("again"));
    assertThat(payments.made).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anApprovalThatNoAgentSawCanBeSentAgain(boolean usesApi) throws Exception {
    AgentHost host = host(usesApi);
    AgentHost full =
        host.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            });
    Transcript asking = turn(host, FIRST);
    turn(full, answering(asking, YES));
    Transcript failed = turn(full, answering(asking, YES));

    assertThat(failed.outcome()).isEqualTo(RunOutcome.FAILED);
    assertThat(failed.openInterrupts()).isEqualTo(asking.openInterrupts());
    assertRefused(host, request("r2"), "resume-covers-every-interrupt");
    turn(host, Payments.altered(answering(asking, YES)));
    turn(host, answering(asking, YES));
    assertThat(payments.arguments()).containsExactly(bill(1, 1));
  }

  @Test
  void aChildAsksForApprovalThroughItsParent() throws Exception {
    ChildAgent payer = ChildAgent.local("payer", payments.withToolbox());
    AgentHost host = AgentHost.of(run -> payer.runOrThrow(run, "Pay"));
    RunAgentInput resume = answering(turn(host, FIRST), YES.with("editedArgs", bill(1, 5)));
    turn(host, resume);
    turn(host, resume.withRunId("again"));

    assertThat(payments.arguments()).containsExactly(bill(1, 5));
  }

  @Test
  void noFollowerSeesTheThreadsKey() throws Exception {
    List<Event> events = events(rest(host(true).start(OWNER, FIRST)));

    assertThat(last(events).base().extensions().isEmpty()).isTrue();
  }

  @Test
  void withTheWholeHistoryAClientCanReplaceItsOnlyMessage() throws Exception {
    AgentHost merging = AgentHost.of(run -> {});
    RunAgentInput replaced = request("r2", UserMessage.of("u2", "Instead"));
    turn(merging, FIRST);
    turn(merging, FIRST.withThreadId("other"));

    assertThat(turn(merging, replaced.withThreadId("other")).messages()).hasSize(2);
    assertThat(turn(merging.withWholeHistory(), replaced).messages())
        .isEqualTo(replaced.messages());
  }

  @Test
  void aToolboxDoesNotRunACallThatAClientMadeUp() throws Exception {
    Message invented =
        AssistantMessage.of("a").withToolCalls(List.of(Payments.call("c", bill(1, 99))));
    List<Event> events = events(rest(host(true).start(OWNER, adding(FIRST, invented))));

    assertThat(((RunErrorEvent) last(events)).code()).isEqualTo("approval_missing");
    assertThat(payments.made).isEmpty();
  }
}
