package dev.aguiwire.host;

import static dev.aguiwire.conformance.Conformance.assertConforms;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.last;
import static dev.aguiwire.host.Hosting.request;
import static dev.aguiwire.host.Hosting.rest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.RunOutcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Host processes on a server of their own, while either is stopped. */
@Timeout(300)
class ReplicaFaultsIT {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration LEASE = Duration.ofSeconds(8);
  private static final int CLIENTS = 4;

  /** The principal at an endpoint that asks for none. */
  private static final String ANONYMOUS = "anonymous";

  private enum Fault {
    RESTART,
    CRASH,
    KILL
  }

  /** What one follower got of a run, until its end or until the follower was cut off. */
  private record Seen(RunId run, List<Event> events) {}

  private static PostgresServer server;

  @TempDir Path finished;

  private final List<CountingReplica> replicas = new CopyOnWriteArrayList<>();
  private final Queue<Seen> seen = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Future<?>> followers = new ConcurrentLinkedQueue<>();
  private final Semaphore successes = new Semaphore(0);
  private volatile boolean over;

  @BeforeAll
  static void startServer() throws IOException {
    server = new PostgresServer(false);
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @AfterEach
  void stopReplicas() {
    over = true;
    replicas.forEach(CountingReplica::close);
    threads.shutdownNow();
  }

  @Test
  void onSigtermRunsFinishOrEndWithAClearErrorAndTheirThreadsAreFree() throws Exception {
    String url = server.newSchema();
    var replica = new CountingReplica(url, HOUR, finished);
    replicas.add(replica);
    try (var pool = PostgresServer.pool(url);
        EventStream endless =
            replica.client().open(request(CountingReplica.ENDLESS).withThreadId("a"));
        EventStream brief = replica.client().open(request("r1").withThreadId("b"))) {
      assertThat(endless.read()).isNotNull();
      assertThat(brief.read()).isNotNull();

      replica.terminate();

      AgentHost other = AgentHost.of(run -> {}).withLog(RunLog.postgres(pool));
      List<Event> stopped =
          events(
              rest(
                  other.follow(ANONYMOUS, ThreadId.of("a"), RunId.of(CountingReplica.ENDLESS), 0)));
      assertThat(((RunErrorEvent) last(stopped)).code()).isEqualTo("server_shutdown");
      assertConforms(stopped);
      assertThat(other.transcript(ANONYMOUS, ThreadId.of("b")).orElseThrow().outcome())
          .isEqualTo(RunOutcome.SUCCESS);
      for (String thread : List.of("a", "b")) {
        assertThat(last(rest(other.start(ANONYMOUS, request("r2").withThreadId(thread)))).event())
            .isInstanceOf(RunFinishedEvent.class);
      }
    }
  }

  /** The seed, {@code -Dfaults.seed}, decides the faults, their order and their moments. */
  @Test
  void throughRestartsAndKillsEveryFollowerSeesAPrefixOfOneOrder() throws Exception {
    var random = new Random(Long.getLong("faults.seed", 17));
    String url = server.newSchema();
    replicas.add(new CountingReplica(url, LEASE, finished));
    replicas.add(new CountingReplica(url, LEASE, finished));
    List<Future<?>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      var own = new Random(random.nextLong());
      clients.add(threads.submit(() -> converse(own)));
    }
    List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
    faults.addAll(List.of(Fault.values()));
    Collections.shuffle(faults, random);

    for (Fault fault : faults) {
      successes.acquire(2);
      Thread.sleep(random.nextInt(500));
      strike(fault, random, url);
      successes.drainPermits();
    }
    successes.acquire(2);
    over = true;
    for (Future<?> client : clients) {
      client.get();
    }
    for (Future<?> follower : followers) {
      follower.get();
    }

    try (var pool = PostgresServer.pool(url)) {
      check(AgentHost.of(run -> {}).withLog(RunLog.postgres(pool)), url);
    }
  }

  private void strike(Fault fault, Random random, String url) throws Exception {
    if (fault == Fault.KILL) {
      int victim = random.nextInt(2);
      // So that each kill is sure to cost a run, which the other replica has to end.
      RunAgentInput doomed =
          request(CountingReplica.ENDLESS + random.nextLong()).withThreadId(ThreadId.random());
      try (EventStream stream = replicas.get(victim).client().open(doomed)) {
        assertThat(stream.read()).isNotNull();
        follow(replicas.get(1 - victim), doomed);
        replicas.get(victim).close();
      }
      replicas.set(victim, new CountingReplica(url, LEASE, finished));
    } else {
      server.stop(fault == Fault.CRASH);
      Thread.sleep(random.nextInt(1_000));
      server.start();
    }
  }

  /** Takes turns on either replica, and starts a new thread when a run was cut off. */
  private Void converse(Random random) throws InterruptedException {
    ThreadId thread = ThreadId.random();
    while (!over) {
      String id = (random.nextInt(5) == 0 ? CountingReplica.FAILING : "run") + random.nextLong();
      RunAgentInput input = request(id, UserMessage.of(id, "Count")).withThreadId(thread);
      int chosen = random.nextInt(2);
      List<Event> events =
          read(
              input,
              () -> {
                EventStream stream = replicas.get(chosen).client().open(input);
                follow(replicas.get(1 - chosen), input);
                return stream;
              });
      if (events.isEmpty() || !StoredJson.isTerminal(last(events))) {
        thread = ThreadId.random();
        Thread.sleep(100);
      } else if (last(events) instanceof RunFinishedEvent) {
        successes.release();
      }
    }
    return null;
  }

  private void follow(CountingReplica replica, RunAgentInput input) {
    followers.add(
        threads.submit(
            () -> read(input, () -> replica.client().follow(input.threadId(), input.runId(), 0))));
  }

  private List<Event> read(RunAgentInput input, Supplier<EventStream> opening) {
    List<Event> events = new ArrayList<>();
    try (EventStream stream = opening.get()) {
      stream.forEach(events::add);
    } catch (AgUiException cutOff) {
      // Its replica is down. What came until then still has to be right.
    }
    seen.add(new Seen(input.runId(), events));
    return events;
  }

  private void check(AgentHost host, String url) throws Exception {
    Map<RunId, List<Event>> logged = new HashMap<>();
    for (String json : Sql.strings(url, "SELECT convert_from(ids, 'UTF8') FROM agui_run")) {
      List<String> ids =
          AgUiJson.tolerant().decode(json, JsonValue.class) instanceof JsonArray array
              ? array.elements().stream().map(id -> ((JsonString) id).value()).toList()
              : List.of();
      RunId run = RunId.of(ids.get(2));
      List<LoggedEvent> whole = rest(host.follow(ids.get(0), ThreadId.of(ids.get(1)), run, 0));
      assertThat(last(whole).sequence()).isEqualTo(whole.size());
      checkRun(run, events(whole));
      logged.put(run, events(whole));
    }
    for (Seen follower : seen) {
      List<Event> whole = logged.getOrDefault(follower.run(), List.of());
      assertThat(whole).hasSizeGreaterThanOrEqualTo(follower.events().size());
      assertThat(follower.events()).isEqualTo(whole.subList(0, follower.events().size()));
    }
    assertThat(logged.values())
        .filteredOn(run -> last(run).equals(StoredJson.RUN_LOST))
        .hasSizeGreaterThanOrEqualTo(2);
    assertThat(logged.values())
        .filteredOn(run -> last(run) instanceof RunFinishedEvent)
        .hasSizeGreaterThanOrEqualTo(14);
  }

  private void checkRun(RunId run, List<Event> events) {
    assertConforms(events);
    List<String> deltas = CountingRuns.deltas(events);
    assertThat(deltas).isEqualTo(CountingRuns.upTo(deltas.size()));
    if (last(events) instanceof RunFinishedEvent ending) {
      assertThat(ending.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
      assertThat(deltas).hasSize(CountingReplica.COUNT);
      assertThat(finished.resolve(run.value())).exists();
    }
  }
}
