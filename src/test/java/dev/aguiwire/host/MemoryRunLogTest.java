package dev.aguiwire.host;

import static dev.aguiwire.conformance.Conformance.assertConforms;
import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.event.Event;
import dev.aguiwire.host.internal.log.MemoryStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.testing.Logs;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MemoryRunLogTest extends RunLogContract {
  private volatile Instant now = Instant.EPOCH;

  @AutoClose private final Logs logs = Logs.of(RunLog.class);

  @Override
  RunLog newLog(Duration retention) {
    return new RunLog(new MemoryStore(retention, Long.MAX_VALUE, () -> now));
  }

  @Override
  RunLog replicaOf(RunLog log) {
    return log;
  }

  @Override
  synchronized void age(Duration time) {
    now = now.plus(time);
  }

  @Test
  void theOldestRunsMakeRoomAndTheirFollowersAreTold() throws Exception {
    AgentHost host =
        AgentHost.of(run -> run.text("x".repeat(4_000)))
            .withLog(RunLog.inMemory(Duration.ofHours(1), 12_000));
    rest(host.start(OWNER, request("r1")));
    Follower late = host.follow(OWNER, THREAD, RUN, 0);
    rest(host.start(OWNER, request("r2").withThreadId("second")));
    rest(host.start(OWNER, request("r3").withThreadId("third")));

    assertThatThrownBy(() -> host.follow(OWNER, THREAD, RUN, 0))
        .isInstanceOf(NoSuchRunException.class);
    assertThat(events(rest(late))).containsExactly(StoredJson.LOG_INCOMPLETE);
    assertThat(rest(host.follow(OWNER, ThreadId.of("second"), RunId.of("r2"), 0))).hasSize(5);
  }

  private static RunAgentInput heavy(int thread) {
    return request("r1", UserMessage.of("u1", "x".repeat(10_000))).withThreadId("heavy" + thread);
  }

  private static AgentHost small(Agent agent) {
    return AgentHost.of(agent).withLog(RunLog.inMemory(Duration.ofHours(1), 64_000));
  }

  @Test
  void theHeaviestPrincipalLosesFirst() throws Exception {
    AgentHost host = small(run -> {});
    rest(host.start(OWNER, request("r1", UserMessage.of("u1", "mine"))));

    for (int i = 0; i < 7; i++) {
      rest(host.start("heavy", heavy(i)));
    }

    assertThat(host.transcript(OWNER, THREAD)).isPresent();
    assertThat(
            IntStream.range(0, 7)
                .filter(i -> host.transcript("heavy", heavy(i).threadId()).isPresent()))
        .containsExactly(2, 3, 4, 5, 6);
  }

  @Test
  void nobodyPaysForTheRunningRunsOfAHeavierPrincipal() throws Exception {
    AgentHost host =
        small(
            run -> {
              if (run.input().threadId().value().startsWith("heavy")) {
                run.keepOpen();
              }
            });
    rest(host.start(OWNER, request("r1")));
    rest(host.start("ended last", request("r1")));

    for (int i = 0; i < 7; i++) {
      host.start("heavy", heavy(i)).close();
    }

    assertThat(host.transcript(OWNER, THREAD)).isPresent();
    assertThat(logs.warnings()).isEmpty();
  }

  @Test
  void manyEqualPrincipalsStillKeepToTheRoom() throws Exception {
    AgentHost host = small(run -> {});

    for (int i = 0; i < 20; i++) {
      rest(host.start("p" + i, heavy(0)));
    }

    assertThat(
            IntStream.range(0, 20)
                .filter(i -> host.transcript("p" + i, heavy(0).threadId()).isPresent()))
        .hasSize(5);
  }

  @Test
  void theOperatorAndTheClientAreToldOfAThreadThatWasDropped() throws Exception {
    AgentHost host = small(run -> {});
    for (int i = 0; i < 6; i++) {
      rest(host.start(OWNER, heavy(i)));
    }
    assertThat(logs.warnings()).singleElement().asString().contains("\"heavy0\" of \"owner\"");

    List<Event> next = events(rest(host.start(OWNER, request("r2").withThreadId("heavy0"))));

    assertThat(next).hasSize(3).element(1).isEqualTo(StoredJson.THREAD_LOST);
    assertConforms(next);
    assertThat(rest(host.start(OWNER, request("r3").withThreadId("heavy0")))).hasSize(2);
  }

  @Test
  void aRunIsNotDroppedForRoomWhileAFollowerIsInTheMiddleOfIt() throws Exception {
    AgentHost host =
        AgentHost.of(run -> Collections.nCopies(600, "x").forEach(run::text))
            .withLog(RunLog.inMemory(Duration.ofHours(1), 1));
    rest(host.start(OWNER, request("r1")));
    Follower slow = host.follow(OWNER, THREAD, RUN, 0);
    Hosting.take(slow, 1);
    rest(host.start(OWNER, request("r2")));
    rest(host.start(OWNER, request("r3")));

    assertThat(events(rest(slow))).hasSize(603).endsWith(Hosting.SUCCEEDED);
    assertThatThrownBy(() -> host.follow(OWNER, THREAD, RUN, 0))
        .isInstanceOf(NoSuchRunException.class);
  }
}
