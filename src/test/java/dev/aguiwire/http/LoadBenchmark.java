package dev.aguiwire.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.Threads;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds many streams open between our client and a {@link LoadServer}, which has a JVM of its own
 * with 512 MB of heap. They are silent at first, and then all speak at once. One reader in fifty is
 * slow and one in ten disconnects. The argument is the number of streams.
 *
 * <p>It exits with status 1 if an event is lost, a run is not stopped, a thread is left behind, the
 * server runs out of memory, or silent streams take 100 platform threads besides the agents' own.
 */
public final class LoadBenchmark {
  private static final int MAX_THREADS = 100;
  private static final Duration DEADLINE = Duration.ofMinutes(10);

  /** Long enough for each stream to have been sent a keep-alive. */
  private static final Duration SILENCE = Duration.ofSeconds(7);

  enum Reader {
    STEADY,
    SLOW,
    LEAVING;

    static Reader of(int stream) {
      return stream % 50 == 0 ? SLOW : stream % 10 == 1 ? LEAVING : STEADY;
    }

    int deltas() {
      return this == SLOW ? 250 : 50;
    }
  }

  private final int streams;
  private final boolean hosted;
  private final Semaphore opening = new Semaphore(50);
  private final CountDownLatch allOpen;
  private final LongAdder events = new LongAdder();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();

  private LoadBenchmark(int streams, boolean hosted) {
    this.streams = streams;
    this.hosted = hosted;
    this.allOpen = new CountDownLatch(streams);
  }

  public static void main(String[] arguments) throws Exception {
    int streams = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5_000;
    System.out.printf(
        "%,d streams, %d cores, Java %s%n",
        streams, Runtime.getRuntime().availableProcessors(), Runtime.version());
    System.out.println(
        "| Endpoint | Platform threads | Not the agents' | Live heap | Peak threads | Events read"
            + " | Runs cancelled | Faults |");
    System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
    boolean passed = new LoadBenchmark(streams, false).run();
    passed &= new LoadBenchmark(streams, true).run();
    System.exit(passed ? 0 : 1);
  }

  private boolean run() throws Exception {
    Process server =
        Programs.java(
                "-Xmx512m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                LoadServer.class.getName(),
                Integer.toString(streams),
                Boolean.toString(hosted))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      measure(server);
    } finally {
      server.destroyForcibly();
    }
    faults.stream().limit(10).forEach(System.err::println);
    return faults.isEmpty();
  }

  private void measure(Process server) throws Exception {
    AgentClient client =
        AgentClient.of(server.inputReader(UTF_8).readLine())
            .withHttpClient(
                HttpClient.newBuilder().executor(Executors.newSingleThreadExecutor()).build());
    CountDownLatch readersEnded = new CountDownLatch(streams);
    for (int i = 0; i < streams; i++) {
      int stream = i;
      new Thread(() -> consume(client, stream, readersEnded), "reader").start();
    }
    expect(allOpen.await(DEADLINE.toSeconds(), SECONDS), "not all streams opened in time");
    Thread.sleep(SILENCE.toMillis());
    int[] silent = ask(server);
    expect(readersEnded.await(DEADLINE.toSeconds(), SECONDS), "not all readers ended in time");
    int[] end = ask(server);

    long leavers = IntStream.range(0, streams).filter(i -> Reader.of(i) == Reader.LEAVING).count();
    int counted = Threads.VIRTUAL ? silent[0] : silent[1];
    expect(counted < MAX_THREADS, "silent streams took " + counted + " threads");
    expect(end[1] == (hosted ? 0 : leavers), end[1] + " runs were cancelled");
    expect(end[2] == 0, end[2] + " agents are still running");
    expect(ask(server)[0] == 0, "threads were left behind");
    System.out.printf(
        "| %s | %,d | %d | %d MB | %,d | %,d | %d | %d |%n",
        hosted ? "host" : "agent",
        silent[0],
        silent[1],
        silent[2],
        end[0],
        events.sum(),
        end[1],
        faults.size());
  }

  private static int[] ask(Process server) throws IOException {
    server.outputWriter(UTF_8).append('\n').flush();
    String answer = String.valueOf(server.inputReader(UTF_8).readLine());
    if (!answer.matches("[0-9 ]+")) {
      throw new IOException("the server died: " + answer);
    }
    return Stream.of(answer.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
  }

  private void expect(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }

  private void consume(AgentClient client, int stream, CountDownLatch ended) {
    RunAgentInput input = RunAgentInput.of("thread-" + stream, Integer.toString(stream), List.of());
    Reader reader = Reader.of(stream);
    try {
      int stopAt = reader == Reader.LEAVING ? reader.deltas() / 2 : Integer.MAX_VALUE;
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
    if (next != stopAt && (next != reader.deltas() || !(last instanceof RunFinishedEvent))) {
      throw new IllegalStateException("it ended after " + next + " deltas with " + last);
    }
  }
}
