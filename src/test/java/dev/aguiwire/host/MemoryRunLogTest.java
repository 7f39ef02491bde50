package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.THREAD;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.host.internal.log.MemoryStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class MemoryRunLogTest extends RunLogContract {
  private volatile Instant now = Instant.EPOCH;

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
