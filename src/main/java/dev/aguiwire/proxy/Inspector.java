package dev.aguiwire.proxy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What is done with the exchanges that pass a {@link Proxy}. */
public final class Inspector {
  /** Where the user is told. It is called from many threads. */
  public interface Output {
    /** Prints whole lines of a report. */
    void report(String lines);

    /** Prints a remark that is no finding. */
    void note(String line);

    boolean colour();
  }

  final ProtocolVersion version;
  final Limits limits;
  final Output output;

  /** Null where only requests are checked. */
  final @Nullable ExchangeFolder folder;

  /** Null where each request is checked alone. */
  final @Nullable EarlierTurns turns;

  private final AtomicLong requests = new AtomicLong();
  private final AtomicBoolean sawTarget = new AtomicBoolean();

  private Inspector(
      ProtocolVersion version,
      Limits limits,
      Output output,
      @Nullable ExchangeFolder folder,
      @Nullable EarlierTurns turns) {
    this.version = version;
    this.limits = limits;
    this.output = output;
    this.folder = folder;
    this.turns = turns;
  }

  /** Returns one that checks both sides, and saves them in a folder, which it makes. */
  public static Inspector saving(Path folder, ProtocolVersion version, Limits limits, Output output)
      throws IOException {
    return new Inspector(version, limits, output, new ExchangeFolder(folder), new EarlierTurns());
  }

  /**
   * Returns one that reports the faults of requests, and nothing else.
   *
   * @param acrossTurns whether the answers belong to the requests' threads, so that a request can
   *     be held against the answer before it
   */
  public static Inspector ofRequests(
      boolean acrossTurns, ProtocolVersion version, Limits limits, Output output) {
    return new Inspector(version, limits, output, null, acrossTurns ? new EarlierTurns() : null);
  }

  void note(String line) {
    output.note(line);
  }

  long nextNumber() {
    return requests.incrementAndGet();
  }

  /** Starts to inspect an exchange, and returns where the relay is to copy it. */
  Traffic begin(Head request, URI agent, Executor threads) {
    boolean plain = request.target().equals("/") || request.target().equals(agent.getRawPath());
    if (folder != null && !plain && request.method().equals("POST") && !sawTarget.getAndSet(true)) {
      note("a request's own path and query are not passed on: every request goes to the one URL");
    }
    Traffic traffic = new Traffic(request, limits);
    threads.execute(new Inspection(this, traffic, agent));
    return traffic;
  }
}
