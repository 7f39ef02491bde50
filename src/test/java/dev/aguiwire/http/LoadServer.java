package dev.aguiwire.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.LoadBenchmark.Reader;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.LongAdder;

/**
 * The server of {@link LoadBenchmark}, with default settings. It prints its URL, and then answers
 * each of three lines on its standard input with a line of numbers.
 */
final class LoadServer {
  /** Makes a slow reader's stream 8 MB, which is more than the sockets can take off our hands. */
  private static final String BULK = " ".repeat(32_000);

  private final boolean hosted;
  private final CountDownLatch speak = new CountDownLatch(1);
  private final CountDownLatch agentsEnded;
  private final Set<Thread> agents = ConcurrentHashMap.newKeySet();
  private final LongAdder cancelled = new LongAdder();

  private LoadServer(int streams, boolean hosted) {
    this.hosted = hosted;
    this.agentsEnded = new CountDownLatch(streams);
  }

  public static void main(String[] arguments) throws Exception {
    new LoadServer(Integer.parseInt(arguments[0]), Boolean.parseBoolean(arguments[1])).serve();
  }

  private void serve() throws Exception {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Set<Thread> before = platformThreads();
    Agent agent = this::produce;
    try (AgentServer server =
        (hosted ? AgentEndpoint.of(AgentHost.of(agent)) : AgentEndpoint.of(agent)).serve(0)) {
      System.out.println(server.uri());

      // All streams are open and silent.
      var unused = orders.readLine();
      Set<Thread> threads = platformThreads();
      long others = threads.stream().filter(thread -> !agents.contains(thread)).count();
      ManagementFactory.getMemoryMXBean().gc();
      long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      System.out.println(threads.size() + " " + others + " " + (heap >> 20));
      agents.clear();
      speak.countDown();

      // All readers are done.
      unused = orders.readLine();
      boolean allEnded = agentsEnded.await(60, SECONDS);
      int peak = ManagementFactory.getThreadMXBean().getPeakThreadCount();
      System.out.println(peak + " " + cancelled + " " + (allEnded ? 0 : agentsEnded.getCount()));
    }
    var unused = orders.readLine();
    System.out.println(threadsLeft(before));
  }

  private void produce(RunWriter run) throws InterruptedException {
    agents.add(Thread.currentThread());
    try {
      run.onCancel(cancelled::increment);
      Reader reader = Reader.of(Integer.parseInt(run.input().runId().value()));
      // A host's log keeps every event, so its streams are all small.
      String padding = reader == Reader.SLOW && !hosted ? BULK : "";
      speak.await();
      for (int i = 0; i < reader.deltas(); i++) {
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

  private static Set<Thread> platformThreads() {
    return Thread.getAllStackTraces().keySet();
  }

  /** The threads that carry and wake virtual ones are the JDK's, and stay. */
  private static int threadsLeft(Set<Thread> before) throws InterruptedException {
    int left = 0;
    long deadline = System.nanoTime() + SECONDS.toNanos(10);
    for (Thread thread : platformThreads()) {
      if (!before.contains(thread)
          && !thread.getName().matches("ForkJoinPool.*|VirtualThread.*|.*Poller")) {
        NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        if (thread.isAlive()) {
          System.err.println("left behind: " + thread.getName());
          left++;
        }
      }
    }
    return left;
  }
}
