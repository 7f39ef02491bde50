package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class StoppingTest extends StoppingContract {
  @Override
  RunLog newLog() {
    return RunLog.inMemory();
  }

  @Override
  RunLog replicaOf(RunLog log) {
    return log;
  }

  @Override
  Duration noticingTime() {
    return Duration.ofMillis(300);
  }

  @Test
  void aCancelThatRacesTheStartIsNeverLost() throws Exception {
    raceCancelsAgainstStarts(300);
  }

  @Test
  void aRunThatItsPoolDropsAtShutdownNowFailsAndFreesItsThread() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    AgentHost host = AgentHost.of(agent).withLog(log);
    host.withExecutor(pool).start(OWNER, FIRST.withThreadId("holds the pool")).close();
    Follower queued = host.withExecutor(pool).start(OWNER, FIRST);
    pool.shutdownNow();

    assertThat(((RunErrorEvent) last(events(rest(queued)))).code()).isEqualTo("overloaded");
    assertThat(last(events(rest(host.start(OWNER, FIRST.withRunId("r2"))))))
        .isInstanceOf(RunFinishedEvent.class);
  }
}
