package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Hosting.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How runs are stopped, on every kind of log: by a new run, a hang-up and a shutdown. */
@Timeout(60)
abstract class StoppingContract {
  private static final Duration LONG = Duration.ofHours(1);
  static final RunAgentInput FIRST = request("r1", UserMessage.of("u1", "one"));
  private static final RunAgentInput SECOND = request("r2", UserMessage.of("u2", "two"));

  /** How many events {@link #agent} sends in the first run before it waits. */
  private static final int BEFORE_WAITING = 7;

  private final CountDownLatch goOn = new CountDownLatch(1);
  private final CountDownLatch interrupted = new CountDownLatch(1);
  private volatile Runnable onCancel = () -> {};

  /** In the first run it waits, with a step, a subagent, a call and a message open. */
  final Agent agent =
      run -> {
        if (!run.input().runId().equals(RUN)) {
          run.text(run.input().messages().size() + " messages");
          return;
        }
        run.onCancel(() -> onCancel.run());
        try {
          run.openStep("work");
          run.openSubagent("helper").openToolCall("search").append("{}");
          run.text("So far");
          goOn.await();
        } catch (InterruptedException | CancellationException e) {
          interrupted.countDown();
        }
      };

  RunLog log;
  private AgentHost host;
  private AgentHost other;

  abstract RunLog newLog() throws Exception;

  /** Returns the same log, as another replica has it. */
  abstract RunLog replicaOf(RunLog log);

  /** Returns a time within which a run that nobody follows is sure to be found out. */
  abstract Duration noticingTime();

  void closeLog() throws Exception {}

  @BeforeEach
  void openLog() throws Exception {
    log = newLog();
    host = AgentHost.of(agent).withLog(log);
    other = AgentHost.of(agent).withLog(replicaOf(log));
  }

  @AfterEach
  void release() throws Exception {
    goOn.countDown();
    if (host != null) {
      host.shutdown(LONG);
      other.shutdown(LONG);
    }
    closeLog();
  }

  private static Follower waiting(AgentHost starter) throws InterruptedException {
    Follower follower = starter.start(OWNER, FIRST);
    take(follower, BEFORE_WAITING);
    return follower;
  }

  /** Returns the whole of the first run, which has to conform. */
  private List<Event> firstRun() throws InterruptedException {
    List<Event> events = events(rest(other.follow(OWNER, THREAD, RUN, 0)));
    assertThat(Checker.producer().withInput(FIRST).check(events).findings()).isEmpty();
    return events;
  }

  private static RunOutcome outcome(List<Event> events) {
    return Pipeline.standard().replay(events).outcome();
  }

  private void holdUpCancelling() {
    onCancel =
        () -> {
          try {
            goOn.await();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
        };
  }

  @Test
  void aNewRunCancelsTheOneUnderWayThoughThatIsFollowed() throws Exception {
    AgentHost stopping = host.withCancelOnDisconnect(LONG);
    try (Follower unused = waiting(stopping)) {
      assertThat(outcome(events(rest(stopping.start(OWNER, SECOND)))))
          .isEqualTo(RunOutcome.SUCCESS);
    }

    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
    interrupted.await();
  }

  @Test
  void aNewRunOnAnotherReplicaDoesSoTooAndKeepsWhatWasSaid() throws Exception {
    try (Follower unused = waiting(host)) {
      rest(other.withCancelOnDisconnect(LONG).start(OWNER, SECOND));
    }

    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
    assertThat(other.transcript(OWNER, THREAD).orElseThrow().messages().toString())
        .contains("So far", "u2");
    interrupted.await();
  }

  /** Takes a second, so only the slower suite calls it. */
  void replaceARunDespiteSlowCancellationActions() throws Exception {
    holdUpCancelling();
    waiting(host).close();
    rest(host.withCancelOnDisconnect(LONG).start(OWNER, SECOND));

    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
  }

  @Test
  void neitherARepeatedRequestNorAnotherPrincipalCancelsARun() throws Exception {
    AgentHost stopping = other.withCancelOnDisconnect(LONG);
    waiting(host).close();

    assertThatThrownBy(() -> stopping.start(OWNER, FIRST))
        .isInstanceOf(DuplicateRunException.class);
    rest(stopping.start("stranger", SECOND));
    assertThat(stopping.cancel("stranger", THREAD)).isFalse();
    goOn.countDown();
    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aRunThatNobodyFollowsIsCancelled() throws Exception {
    waiting(host.withCancelOnDisconnect(Duration.ofMillis(1))).close();
    interrupted.await();

    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
  }

  @Test
  void aFollowerOnAnotherReplicaKeepsARunGoingUntilItLeaves() throws Exception {
    Follower first = waiting(host.withCancelOnDisconnect(Duration.ofMillis(50)));
    try (Follower second = other.follow(OWNER, THREAD, RUN, 0)) {
      take(second, BEFORE_WAITING);
      assertThat(second.poll(noticingTime().dividedBy(4))).isNull();
      first.close();
      assertThat(second.poll(noticingTime())).isNull();
      assertThat(interrupted.getCount()).isOne();
    }

    interrupted.await();
  }

  @Test
  void aRunCanBeCancelledByItsThread() throws Exception {
    assertThat(other.cancel(OWNER, THREAD)).isFalse();
    waiting(host).close();

    assertThat(other.cancel(OWNER, THREAD)).isTrue();
    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
    assertThat(other.cancel(OWNER, THREAD)).isFalse();
  }

  @Test
  void aShutdownLetsRunsFinishAndTakesNoMore() throws Exception {
    waiting(host).close();
    var inTime = CompletableFuture.supplyAsync(() -> host.shutdown(LONG));
    AgentHost copy = host.withWholeHistory();
    assertThatThrownBy(
            () -> {
              while (true) {
                rest(copy.start(OWNER, SECOND.withThreadId(ThreadId.random())));
              }
            })
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(inTime).isNotDone();
    goOn.countDown();

    assertThat(inTime.get()).isTrue();
    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aRunThatOutlastsTheShutdownEndsWithAnErrorAndFreesItsThread() throws Exception {
    waiting(host).close();

    assertThat(host.shutdown(Duration.ofMillis(10))).isFalse();
    rest(other.start(OWNER, SECOND));
    assertThat(((RunErrorEvent) last(firstRun())).code()).isEqualTo("server_shutdown");
    interrupted.await();
  }

  /** Takes a second, so only the slower suite calls it. */
  void shutDownDespiteSlowCancellationActions() throws Exception {
    holdUpCancelling();
    waiting(host).close();

    assertThat(host.shutdown(Duration.ZERO)).isFalse();
    rest(other.start(OWNER, SECOND));
    assertThat(((RunErrorEvent) last(firstRun())).code()).isEqualTo("server_shutdown");
  }

  @Test
  void aShutdownLeavesTheRunsOfOtherHostsAlone() throws Exception {
    waiting(other).close();

    assertThat(host.shutdown(Duration.ZERO)).isTrue();
    goOn.countDown();
    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void anApprovalThatWasStillQueuedAtAShutdownCountsOnAnotherReplica() throws Exception {
    var payments = new Payments();
    AgentHost paying = AgentHost.of(payments.withToolbox());
    AgentHost next = paying.withLog(replicaOf(log));
    rest(next.start(OWNER, FIRST));
    RunAgentInput resume =
        Payments.answering(next.transcript(OWNER, THREAD).orElseThrow(), Payments.YES);
    var queued = new CompletableFuture<Runnable>();
    AgentHost leaving = paying.withLog(log).withExecutor(queued::complete);
    leaving.start(OWNER, resume).close();

    leaving.shutdown(Duration.ZERO);
    rest(next.start(OWNER, resume.withRunId(RunId.random())));
    queued.get().run();

    assertThat(payments.made).hasSize(1);
  }

  @Test
  void aCancelThatFindsARunBeforeItHasAWriterIsNotLost() throws Exception {
    var cancelled = new CompletableFuture<Boolean>();
    // The clock is first read for RUN_STARTED, when the log has the run and its agent has not
    // begun.
    var options =
        RunOptions.defaults()
            .withClock(
                ((InstantSource)
                        () -> {
                          if (!cancelled.isDone()) {
                            cancelled.complete(host.cancel(OWNER, THREAD, RUN));
                          }
                          return Instant.EPOCH;
                        })
                    .withZone(ZoneOffset.UTC));
    host.withRunOptions(options).start(OWNER, FIRST).close();

    assertThat(cancelled.get()).isTrue();
    assertThat(firstRun()).hasSize(2);
    assertThat(outcome(firstRun())).isEqualTo(RunOutcome.CANCELLED);
  }

  /** Cancels each run the moment that the log has it. */
  void raceCancelsAgainstStarts(int rounds) throws Exception {
    AgentHost endless = AgentHost.of(RunWriter::keepOpen).withLog(log);
    for (int i = 0; i < rounds; i++) {
      ThreadId thread = ThreadId.random();
      var follower =
          CompletableFuture.supplyAsync(() -> endless.start(OWNER, FIRST.withThreadId(thread)));
      while (!endless.cancel(OWNER, thread)) {
        Thread.onSpinWait();
      }
      assertThat(outcome(events(rest(follower.get())))).isEqualTo(RunOutcome.CANCELLED);
    }
  }
}
