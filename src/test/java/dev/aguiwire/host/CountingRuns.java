package dev.aguiwire.host;

import static dev.aguiwire.conformance.Conformance.assertConforms;
import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.RUN;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.RunWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Runs that count aloud until they are told to finish, each with a follower on its own replica and
 * one on another.
 */
final class CountingRuns implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<ThreadId, Integer> counted = new ConcurrentHashMap<>();
  private final Map<ThreadId, List<Future<List<LoggedEvent>>>> followers = new HashMap<>();
  private volatile boolean finishing;

  CountingRuns(int runs, RunLog log, RunLog otherReplica) {
    AgentHost host = AgentHost.of(this::count).withLog(log);
    for (int i = 0; i < runs; i++) {
      ThreadId thread = ThreadId.random();
      Follower near = host.start(OWNER, request("r1").withThreadId(thread));
      Follower far = host.withLog(otherReplica).follow(OWNER, thread, RUN, 0);
      followers.put(
          thread, List.of(threads.submit(() -> rest(near)), threads.submit(() -> rest(far))));
    }
  }

  private void count(RunWriter run) throws InterruptedException {
    int count = 0;
    while (!finishing || count < 20) {
      run.text(++count + " ");
      // Unlike the text, this is stored before the agent goes on.
      if (count % 10 == 0) {
        run.state(JsonObject.EMPTY.with("counted", count));
      }
      Thread.sleep(25);
    }
    counted.put(run.input().threadId(), count);
  }

  /** Ends the runs, and checks that each follower got a success with every number once. */
  void finishWhole() throws Exception {
    finishing = true;
    for (var run : followers.entrySet()) {
      List<LoggedEvent> whole = run.getValue().get(0).get();
      assertThat(last(whole).event())
          .isEqualTo(
              RunFinishedEvent.of(run.getKey(), RUN).withOutcome(RunFinishedSuccessOutcome.of()));
      assertThat(last(whole).sequence()).isEqualTo(whole.size());
      assertThat(deltas(events(whole))).isEqualTo(upTo(counted.get(run.getKey())));
      assertConforms(events(whole));
      assertThat(run.getValue().get(1).get()).isEqualTo(whole);
    }
  }

  static List<String> deltas(List<Event> events) {
    return events.stream()
        .filter(TextMessageContentEvent.class::isInstance)
        .map(event -> ((TextMessageContentEvent) event).delta())
        .toList();
  }

  static List<String> upTo(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> i + " ").toList();
  }

  @Override
  public void close() {
    finishing = true;
    threads.shutdownNow();
  }
}
