package dev.aguiwire.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds many streams open at once between our endpoint and our client, both in this JVM and on
 * loopback. One reader in ten is slow and one in ten disconnects. It exits with status 1 if an
 * event is lost, a run is not stopped or a thread is left behind. The argument is the number of
 * streams.
 */
public final class LoadBenchmark {
  private static final int DELTAS = 250;
  private static final Duration DEADLINE = Duration.ofMinutes(4);

  /** Makes a slow reader's stream 8 MB, which is more than the sockets can take off our hands. */
  private static final String BULK = " ".repeat(32_000);

  private enum Reader {
    STEADY,
    SLOW,
    LEAVING;

    static Reader of(int stream) {
      return stream % 10 == 0 ? SLOW : stream % 10 == 1 ? LEAVING : STEADY;
    }
  }

  private final int streams;
  private final boolean hosted;
  private final Semaphore opening = new Semaphore(50);
  private final CountDownLatch allOpen;
  private final CountDownLatch agentsEnded;
  private final LongAdder events = new LongAdder();
  private final LongAdder cancelled = new LongAdder();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();

  private LoadBenchmark(int streams, boolean hosted) {
    this.streams = streams;
    this.hosted = hosted;
    this.allOpen = new CountDownLatch(streams);
    this.agentsEnded = new CountDownLatch(streams);
  }

  public static void main(String[] arguments) throws Exception {
    int streams = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000;
    ExecutorService io = Executors.newSingleThreadExecutor();
    io.submit(() -> {}).get();
    HttpClient http = HttpClient.newBuilder().executor(io).build();
    System.out.printf(
        "%,d streams, %d MB of heap, %d cores, Java %s%n",
        streams,
        Runtime.getRuntime().maxMemory() >> 20,
        Runtime.getRuntime().availableProcessors(),
        Runtime.version());
    System.out.println(
        "| endpoint | events read | faults | runs cancelled | seconds | live heap, MB | threads"
            + " left |");
    System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
    boolean passed = new LoadBenchmark(streams, false).run(http);
    passed &= new LoadBenchmark(streams, true).run(http);
    System.exit(passed ? 0 : 1);
  }

  private boolean run(HttpClient http) throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    long start = System.nanoTime();
    long liveHeap;
    Agent agent = this::produce;
    AgentEndpoint endpoint =
        hosted ? AgentEndpoint.of(AgentHost.of(agent)) : AgentEndpoint.of(agent);
    try (AgentServer server = endpoint.serve(0)) {
      AgentClient client = AgentClient.of(server.uri()).withHttpClient(http);
      CountDownLatch readersEnded = new CountDownLatch(streams);
      for (int i = 0; i < streams; i++) {
        int stream = i;
        new Thread(() -> consume(client, stream, readersEnded), "reader").start();
      }
      liveHeap = watchHeapUntil(readersEnded, start + DEADLINE.toNanos());
      if (!agentsEnded.await(30, SECONDS)) {
        faults.add(agentsEnded.getCount() + " agents are still running");
      }
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    List<String> left = threadsLeft(before);
    long leavers = IntStream.range(0, streams).filter(i -> Reader.of(i) == Reader.LEAVING).count();
    if (cancelled.sum() != (hosted ? 0 : leavers)) {
      faults.add(cancelled + " runs were cancelled");
    }
    System.out.printf(
        "| %s | %,d | %d | %d | %.0f | %d | %d |%n",
        hosted ? "host" : "agent",
        events.sum(),
        faults.size(),
        cancelled.sum(),
        seconds,
        liveHeap >> 20,
        left.size());
    Stream.concat(faults.stream(), left.stream()).limit(10).forEach(System.err::println);
    return faults.isEmpty() && left.isEmpty();
  }

  private void produce(RunWriter run) throws InterruptedException {
    try {
      run.onCancel(cancelled::increment);
      Reader reader = Reader.of(Integer.parseInt(run.input().runId().value()));
      // A host's log keeps every event, so its streams are all small.
      String padding = reader == Reader.SLOW && !hosted ? BULK : "";
      allOpen.await();
      for (int i = 0; i < DELTAS; i++) {
        run.text(i + padding);
      }
      if (reader == Reader.LEAVING && !hosted) {
        // Only the endpoint's notice of the disconnect ends this.
        new CountDownLatch(1).await();
      }
    } finally {
      agentsEnded.countDown();
    }
  }

  private void consume(AgentClient client, int stream, CountDownLatch ended) {
    RunAgentInput input = RunAgentInput.of("thread-" + stream, Integer.toString(stream), List.of());
    Reader reader = Reader.of(stream);
    try {
      int stopAt = reader == Reader.LEAVING ? DELTAS / 2 : Integer.MAX_VALUE;
      EventStream first = open(client, input);
      read(first, 0, stopAt, reader);
      if (reader == Reader.LEAVING && hosted) {
        long after = Long.parseLong(first.lastEventId());
        read(
            client.follow(input.threadId(), input.runId(), after),
            stopAt,
            Integer.MAX_VALUE,
            reader);
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      faults.add("stream " + stream + ": " + e + ", caused by " + e.getCause());
    } finally {
      ended.countDown();
    }
  }

  /**
   * Opens a few streams at a time: the JDK's server drops a connection that it leaves unread for 30
   * s.
   */
  private EventStream open(AgentClient client, RunAgentInput input) {
    opening.acquireUninterruptibly();
    try {
      return client.open(input);
    } finally {
      opening.release();
      allOpen.countDown();
    }
  }

  /** Reads deltas, which must count up from the given one, and unless it stops early a success. */
  private void read(EventStream stream, int from, int stopAt, Reader reader)
      throws InterruptedException {
    int next = from;
    Event last = null;
    try (stream) {
      for (Event event; next < stopAt && (event = stream.read()) != null; last = event) {
        events.increment();
        if (event instanceof TextMessageContentEvent content) {
          if (!content.delta().strip().equals(Integer.toString(next++))) {
            throw new IllegalStateException("delta " + (next - 1) + " was lost or doubled");
          }
          if (reader == Reader.SLOW) {
            Thread.sleep(next == 1 ? 10_000 : 20);
          }
        }
      }
    }
    if (next != stopAt && (next != DELTAS || !(last instanceof RunFinishedEvent))) {
      throw new IllegalStateException("it ended after " + next + " deltas with " + last);
    }
  }

  /** Returns the most heap that was in use straight after a full collection. */
  private long watchHeapUntil(CountDownLatch ended, long deadline) throws InterruptedException {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    long most = 0;
    while (!ended.await(2, SECONDS)) {
      if (System.nanoTime() > deadline) {
        faults.add(ended.getCount() + " readers had not ended by the deadline");
        break;
      }
      memory.gc();
      most = Math.max(most, memory.getHeapMemoryUsage().getUsed());
    }
    return most;
  }

  /** The common pool's workers belong to the JDK, which lets them go after a minute. */
  private static List<String> threadsLeft(Set<Thread> before) throws InterruptedException {
    List<String> left = new ArrayList<>();
    long deadline = System.nanoTime() + SECONDS.toNanos(5);
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) && !thread.getName().startsWith("ForkJoinPool.commonPool")) {
        NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        if (thread.isAlive()) {
          left.add("left behind: " + thread.getName());
        }
      }
    }
    return left;
  }
}
