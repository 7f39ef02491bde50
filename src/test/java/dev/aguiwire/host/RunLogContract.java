package dev.aguiwire.host;

import static dev.aguiwire.conformance.Conformance.assertConforms;
import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Hosting.take;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every run log does. Runs are written through one replica and followed through another. */
@Timeout(120)
abstract class RunLogContract {
  private static final Agent ENDLESS = RunWriter::keepOpen;
  private static final Event STARTED = RunStartedEvent.of(THREAD, RUN).withProtocolVersion("1.0");
  private static final Event FINISHED = RunFinishedEvent.of(THREAD, RUN);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private RunLog log;
  private AgentHost other;

  /** Returns a log with nothing in it. */
  abstract RunLog newLog(Duration retention);

  /** Returns the same log, as another replica has it. */
  abstract RunLog replicaOf(RunLog log);

  /** Makes everything in the log older by the given time. */
  abstract void age(Duration time) throws Exception;

  @BeforeEach
  void openLog() {
    log = newLog(Duration.ofHours(1));
    other = AgentHost.of(run -> run.text("from the other")).withLog(replicaOf(log));
  }

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  private AgentHost host(Agent agent) {
    return AgentHost.of(agent).withLog(log);
  }

  private long begin() {
    var thread = new ThreadKey(OWNER, THREAD);
    return log.store().begin(thread, RUN, RunStore.NONE, StoredJson.write(request("r1")));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void followersThatJoinAndLeaveAtRandomEachGetTheWholeRunOnce(long seed) throws Exception {
    int deltas = 600;
    var pace = new Semaphore(0);
    Agent agent =
        run -> {
          for (int i = 0; i < deltas; i++) {
            pace.acquire();
            run.text(i + " ");
          }
        };
    Follower first = host(agent).start(OWNER, request("r1"));
    var random = new Random(seed);
    List<Future<List<LoggedEvent>>> followers = new ArrayList<>();
    for (int sent = 0; sent < deltas; ) {
      var own = new Random(random.nextLong());
      followers.add(threads.submit(() -> followInPieces(own)));
      int burst = Math.min(1 + random.nextInt(200), deltas - sent);
      pace.release(burst);
      sent += burst;
      take(first, burst);
    }

    List<LoggedEvent> whole = rest(other.follow(OWNER, THREAD, RUN, 0));
    assertThat(whole)
        .map(LoggedEvent::sequence)
        .isEqualTo(LongStream.rangeClosed(1, deltas + 4).boxed().toList());
    assertConforms(events(whole));
    for (Future<List<LoggedEvent>> follower : followers) {
      assertThat(follower.get()).isEqualTo(whole);
    }
  }

  private List<LoggedEvent> followInPieces(Random random) throws InterruptedException {
    List<LoggedEvent> seen = new ArrayList<>();
    while (true) {
      long after = seen.isEmpty() ? 0 : last(seen).sequence();
      try (Follower follower = other.follow(OWNER, THREAD, RUN, after)) {
        seen.addAll(take(follower, random.nextInt(120)));
        if (follower.isDone()) {
          return seen;
        }
      }
    }
  }

  @Test
  void aFollowerThatReadsNothingHoldsUpNobody() throws Exception {
    String large = "x".repeat(300_000);
    Agent agent = run -> Collections.nCopies(12, large).forEach(run::text);
    Follower idle = host(agent).start(OWNER, request("r1"));

    List<LoggedEvent> whole = rest(other.follow(OWNER, THREAD, RUN, 0));

    assertThat(whole).hasSize(16);
    long run = log.store().find(new ThreadKey(OWNER, THREAD), RUN);
    assertThat(log.store().read(run, 2).frames()).as("frames in a page of 1 MiB").hasSize(4);
    assertThat(rest(idle)).isEqualTo(whole);
  }

  @Test
  void closingAFollowerWakesItAndLeavesTheRunGoing() throws Exception {
    var release = new CountDownLatch(1);
    Follower follower = host(run -> release.await()).start(OWNER, request("r1"));
    take(follower, 1);
    Future<LoggedEvent> waiting = threads.submit(() -> follower.poll(Duration.ofDays(1)));

    follower.close();
    assertThat(waiting.get()).isNull();
    release.countDown();

    assertThat(events(rest(other.follow(OWNER, THREAD, RUN, 1))))
        .containsExactly(Hosting.SUCCEEDED);
  }

  @Test
  void rejoiningAfterTheTerminalEventGivesNothing() throws Exception {
    List<LoggedEvent> whole = rest(host(run -> {}).start(OWNER, request("r1")));

    assertThat(rest(other.follow(OWNER, THREAD, RUN, last(whole).sequence()))).isEmpty();
    assertThat(rest(other.follow(OWNER, THREAD, RUN, Long.MAX_VALUE))).isEmpty();
  }

  @Test
  void aRunThatStopsWithNoTerminalEventEndsInAnError() throws Exception {
    var appender = log.appender(new ThreadKey(OWNER, THREAD), begin());
    appender.accept(STARTED);
    appender.accept(StepStartedEvent.of("s"));
    appender.close();

    List<Event> followed = events(rest(other.follow(OWNER, THREAD, RUN, 0)));

    assertThat(followed).containsExactly(STARTED, StepStartedEvent.of("s"), StoredJson.RUN_LOST);
    assertConforms(followed);
  }

  @Test
  void anUnreadableFrameIsSkippedWithAWarning() throws Exception {
    long run = begin();
    log.store().append(run, StoredJson.write(STARTED), false);
    log.store().append(run, "{\"type\":\"CUST".getBytes(UTF_8), false);
    log.store().append(run, StoredJson.write(FINISHED), true);

    try (Logs logs = Logs.of(RunLog.class)) {
      assertThat(rest(other.follow(OWNER, THREAD, RUN, 0)))
          .containsExactly(new LoggedEvent(1, STARTED), new LoggedEvent(3, FINISHED));
      assertThat(logs.warnings()).singleElement().asString().contains("skipped frame 2");
    }
  }

  @Test
  void anUnreadableEndingIsNeverASuccess() throws Exception {
    long run = begin();
    log.store().append(run, StoredJson.write(STARTED), false);
    log.store().append(run, new byte[] {(byte) 0xff}, true);

    try (Logs logs = Logs.of(RunLog.class)) {
      assertThat(rest(other.follow(OWNER, THREAD, RUN, 1)))
          .containsExactly(new LoggedEvent(2, StoredJson.LOG_INCOMPLETE));
      assertThat(logs.warnings()).hasSize(1);
    }
  }

  @Test
  void nothingIsStoredAfterTheEnd() {
    long run = begin();
    log.store().append(run, StoredJson.write(FINISHED), true);

    assertThat(log.store().append(run, StoredJson.write(StepFinishedEvent.of("s")), false))
        .isFalse();
    assertThat(log.store().read(run, 0).frames()).hasSize(1);
  }

  @Test
  void aRunIsCancelledFromAnyReplica() throws Exception {
    Follower follower = host(run -> new CountDownLatch(1).await()).start(OWNER, request("r1"));

    assertThat(other.cancel(OWNER, THREAD, RUN)).isTrue();

    var ending = (RunFinishedEvent) last(rest(follower)).event();
    assertThat(ending.outcome()).isEqualTo(RunFinishedCancelledOutcome.of());
    assertThat(other.cancel(OWNER, THREAD, RUN)).isFalse();
  }

  @Test
  void ofRunsStartedTogetherOnOneThreadExactlyOneIsAccepted() throws Exception {
    List<Callable<RunId>> attempts = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      AgentHost host = AgentHost.of(ENDLESS).withLog(replicaOf(log));
      String runId = "r" + i;
      attempts.add(
          () -> {
            try {
              host.start(OWNER, request(runId)).close();
              return RunId.of(runId);
            } catch (ThreadBusyException e) {
              assertThat(e).hasMessageContaining("thread \"t\" is busy");
              return null;
            }
          });
    }

    List<RunId> accepted = new ArrayList<>();
    for (Future<RunId> attempt : threads.invokeAll(attempts)) {
      if (attempt.get() != null) {
        accepted.add(attempt.get());
      }
    }

    assertThat(accepted).hasSize(1);
    other.cancel(OWNER, THREAD, accepted.get(0));
    rest(other.follow(OWNER, THREAD, accepted.get(0), 0));
  }

  @Test
  void aConversationComesBackAsItWasStoredHoweverItIsEdited() {
    var random = new Random(17);
    var thread = new ThreadKey(OWNER, THREAD);
    List<Message> messages = new ArrayList<>();
    long run = RunStore.NONE;
    for (int turn = 0; turn < 30; turn++) {
      // Few enough ids and texts for messages to repeat, to move, and to change under one id.
      for (int edits = turn == 0 ? 0 : random.nextInt(4); edits > 0; edits--) {
        if (!messages.isEmpty() && random.nextInt(3) == 0) {
          messages.remove(random.nextInt(messages.size()));
        } else {
          String text = List.of("\ud800", "\"},{", "\u0000é").get(random.nextInt(3));
          messages.add(
              random.nextInt(messages.size() + 1), UserMessage.of("u" + random.nextInt(5), text));
        }
      }
      RunAgentInput input =
          request("r" + turn)
              .withMessages(messages)
              .withState(turn % 3 == 0 ? null : JsonObject.EMPTY.with("half", turn / 2));

      run = log.store().begin(thread, input.runId(), run, StoredJson.write(input));
      log.store().append(run, StoredJson.write(FINISHED), true);

      assertThat(StoredJson.read(log.store().latest(thread).start(), RunAgentInput.class, run))
          .isEqualTo(input);
    }
  }

  @Test
  void aFencedRunTakesNothingFromItsWriterAndIsEndedOnce() throws Exception {
    long run = begin();
    byte[] delta = StoredJson.write(StepStartedEvent.of("s"));
    List<byte[]> ending =
        List.of(StoredJson.write(StepFinishedEvent.of("s")), StoredJson.write(FINISHED));
    log.store().append(run, StoredJson.write(STARTED), false);
    log.store().append(run, delta, false);
    RunStore taker = replicaOf(log).store();

    assertThat(taker.fence(run)).isTrue();
    assertThat(log.store().append(run, delta, false)).isFalse();
    log.store().abandon(run, StoredJson.write(StoredJson.RUN_LOST));

    assertThat(taker.endFenced(run, 1, ending)).isFalse();
    assertThat(taker.endFenced(run, 2, ending)).isTrue();
    assertThat(taker.endFenced(run, 4, ending)).isFalse();
    assertThat(taker.fence(run)).isFalse();
    assertThat(events(rest(other.follow(OWNER, THREAD, RUN, 2))))
        .containsExactly(StepFinishedEvent.of("s"), FINISHED);
  }

  @Test
  void aFollowerThatNeverWaitsIsCalledForEveryRunAndEvent() throws Exception {
    var calls = new Semaphore(0);
    AgentHost host = host(run -> Collections.nCopies(300, "x").forEach(run::text));
    try (Follower subscriber = other.subscribe(OWNER, THREAD)) {
      subscriber.onAvailable(calls::release);
      for (String id : List.of("r1", "r2")) {
        Follower waiting = host.start(OWNER, request(id));
        List<LoggedEvent> seen = new ArrayList<>();
        while (seen.size() < 304) {
          calls.acquire();
          for (LoggedEvent next; (next = subscriber.poll(Duration.ZERO)) != null; ) {
            seen.add(next);
          }
        }

        assertThat(seen).isEqualTo(rest(waiting));
      }
    }
  }

  @Test
  void aRunIdServesOnce() throws Exception {
    rest(host(run -> {}).start(OWNER, request("r1")));

    assertThatThrownBy(() -> other.start(OWNER, request("r1")))
        .isInstanceOf(DuplicateRunException.class);
  }

  @Test
  void aThreadGoesOnAtAnotherReplica() throws Exception {
    JsonObject state = JsonObject.EMPTY.with("step", 1);
    rest(host(run -> run.state(state)).start(OWNER, request("r1", UserMessage.of("u1", "one"))));

    rest(other.start(OWNER, request("r2", UserMessage.of("u2", "two"))));

    var transcript = host(ENDLESS).transcript(OWNER, THREAD).orElseThrow();
    assertThat(transcript.messages())
        .map(m -> m.role().value())
        .containsExactly("user", "user", "assistant");
    assertThat(transcript.state()).isEqualTo(state);
  }

  @Test
  void aSuspendedChildGoesOnAtAnotherReplica() throws Exception {
    ChildAgent child =
        ChildAgent.local(
            "asker",
            run -> {
              if (run.resumeEntry("ok").isEmpty()) {
                run.interrupt(Interrupt.of("ok", "approval"));
              }
            });
    AgentHost first = host(run -> child.runOrThrow(run, "Go"));
    rest(first.start(OWNER, request("r1")));
    Interrupt asked = first.transcript(OWNER, THREAD).orElseThrow().openInterrupts().get(0);

    AgentHost second = first.withLog(replicaOf(log));
    rest(
        second.start(
            OWNER,
            request("r2").withResume(List.of(ResumeEntry.of(asked.id(), ResumeStatus.RESOLVED)))));

    assertThat(second.transcript(OWNER, THREAD).orElseThrow().outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aSubscriberGetsEveryLaterRunOfTheThread() throws Exception {
    AgentHost host = host(run -> run.text("hi"));
    rest(host.start(OWNER, request("before")));
    try (Follower subscriber = other.subscribe(OWNER, THREAD)) {
      List<LoggedEvent> expected = new ArrayList<>(rest(host.start(OWNER, request("r1"))));
      rest(host.start("stranger", request("r1")));
      expected.addAll(rest(host.start(OWNER, request("r2"))));

      assertThat(take(subscriber, expected.size())).isEqualTo(expected);
      assertThat(subscriber.poll(Duration.ZERO)).isNull();
      assertThat(subscriber.isDone()).isFalse();
      assertConforms(events(expected));
    }
  }

  @Test
  void nobodyElseCanFollowCancelOrContinueAThread() throws Exception {
    Follower running =
        host(ENDLESS).start(OWNER, request("r1", UserMessage.of("secret", "secret")));

    assertThatThrownBy(() -> other.follow("stranger", THREAD, RUN, 0))
        .isInstanceOf(NoSuchRunException.class);
    assertThatThrownBy(() -> other.cancel("stranger", THREAD, RUN))
        .isInstanceOf(NoSuchRunException.class);
    assertThat(other.transcript("stranger", THREAD)).isEmpty();
    assertThat(other.subscribe("stranger", THREAD).poll(Duration.ZERO)).isNull();
    rest(other.start("stranger", request("r2")));
    List<Message> seen = other.transcript("stranger", THREAD).orElseThrow().messages();
    assertThat(seen).map(m -> m.id().value()).hasSize(1).doesNotContain("secret");

    assertThat(other.cancel(OWNER, THREAD, RUN)).isTrue();
    rest(running);
  }

  @Test
  void anyStringIsAnIdOfItsOwn() throws Exception {
    AgentHost host = host(run -> run.text(run.input().threadId().value()));
    for (String id : List.of("\u0000", "\ud800", "\ud801", "'; --", "long".repeat(5_000))) {
      List<LoggedEvent> run = rest(host.start(id, request(id).withThreadId(id)));

      assertThat(rest(other.follow(id, ThreadId.of(id), RunId.of(id), 0)))
          .hasSize(5)
          .isEqualTo(run);
    }
  }

  @Test
  void aRunAndItsThreadGoAfterTheRetention() throws Exception {
    rest(host(run -> {}).start(OWNER, request("r1", UserMessage.of("u1", "one"))));

    age(Duration.ofMinutes(59));
    assertThat(rest(other.follow(OWNER, THREAD, RUN, 0))).hasSize(2);
    age(Duration.ofMinutes(2));

    assertThatThrownBy(() -> other.follow(OWNER, THREAD, RUN, 0))
        .isInstanceOf(NoSuchRunException.class);
    assertThat(other.transcript(OWNER, THREAD)).isEmpty();
    assertThat(rest(host(run -> {}).start(OWNER, request("r1")))).hasSize(2);
  }
}
