package dev.aguiwire.host.internal.thread;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.internal.log.RunAppender;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.Tasks;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A run of this process. It exists before the log has the run, so that a cancellation which finds
 * the run there can never miss it here.
 */
public final class ActiveRun {
  /** Ends a run that has outlasted its host's shutdown. */
  static final RunErrorEvent SHUT_DOWN =
      RunErrorEvent.of("The run was stopped because its server is shutting down.")
          .withCode("server_shutdown");

  private enum Launch {
    WAITING,
    BEGUN,
    SKIPPED
  }

  final ThreadKey thread;
  final Shutdown host;

  private final Consumer<ActiveRun> whenOver;
  private final CompletableFuture<RunWriter> opened = new CompletableFuture<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private final AtomicReference<Launch> agent = new AtomicReference<>(Launch.WAITING);
  private volatile long number = RunStore.NONE;
  private volatile boolean shuttingDown;
  private volatile @Nullable Event ending;

  ActiveRun(ThreadKey thread, Shutdown host, Consumer<ActiveRun> whenOver) {
    this.thread = thread;
    this.host = host;
    this.whenOver = whenOver;
  }

  /** Returns the run's number in the log, or {@link RunStore#NONE} before it has one. */
  long number() {
    return number;
  }

  void numbered(long number) {
    this.number = number;
  }

  /**
   * Opens the writer, and hands the agent to the executor.
   *
   * @param tracking puts the status board in front of the log
   */
  public void launch(
      Continuation from,
      RunOptions options,
      RunAppender appender,
      UnaryOperator<EventSink> tracking,
      Executor executor,
      Agent hosted) {
    RunAgentInput input = from.input();
    RunWriter writer;
    try {
      writer = RunWriter.open(input, new Sink(tracking.apply(appender)), from.options(options));
    } catch (RuntimeException | Error e) {
      appender.close();
      close();
      throw e;
    }
    HeldInterrupts answered = from.interrupts();
    appender.attach(writer::cancel, () -> leftBy(writer, answered));
    opened.complete(writer);
    boolean sendsState = from.clientLacksState();
    Agent once =
        running -> {
          if (agent.compareAndSet(Launch.WAITING, Launch.BEGUN)) {
            if (sendsState) {
              running.send(StateSnapshotEvent.of(input.stateOrEmpty()));
            }
            hosted.run(running);
          } else {
            // Whoever skipped the agent ends the run, which must not finish as a success first.
            running.keepOpen();
          }
        };
    Tasks.start(executor, () -> writer.start(once), refusal -> refuse(writer, refusal));
  }

  /** A run left open would keep its thread busy for ever. */
  private static void refuse(RunWriter writer, Throwable refusal) {
    if (refusal instanceof RejectedExecutionException) {
      writer.fail("The server has no room for another run.", "overloaded");
    } else {
      writer.fail(refusal);
    }
  }

  /** Returns what is stored with the ending, for the thread's next run. */
  private List<JsonObject> leftBy(RunWriter writer, HeldInterrupts answered) {
    List<JsonObject> left = new ArrayList<>(writer.checkpoints());
    boolean unused = ending instanceof RunErrorEvent && !answered.unused().isEmpty() && skipAgent();
    boolean asks =
        ending instanceof RunFinishedEvent finished
            && finished.outcome() instanceof RunFinishedInterruptOutcome;
    if (unused) {
      left.add(answered.toJson());
    } else if (asks || !left.isEmpty()) {
      left.add(new HeldInterrupts(answered.key(), List.of()).toJson());
    }
    return left;
  }

  /** Makes sure that the agent never begins, or returns false if it has. */
  private boolean skipAgent() {
    return agent.compareAndExchange(Launch.WAITING, Launch.SKIPPED) != Launch.BEGUN;
  }

  /** Cancels the run on this thread, or as soon as it has a writer. */
  void cancel() {
    var unused = opened.thenAccept(RunWriter::cancel);
  }

  /** Cancels the run if it has this number, or turns out to get it. */
  void cancelIfNumbered(long wanted) {
    var unused =
        opened.thenAccept(
            writer -> {
              if (number == wanted) {
                writer.cancel();
              }
            });
  }

  /** Stops the agent as a cancellation does, but ends the run with {@link #SHUT_DOWN}. */
  void shutDown() {
    shuttingDown = true;
    var unused =
        opened.thenAccept(
            writer -> {
              if (skipAgent()) {
                writer.fail(SHUT_DOWN.message(), SHUT_DOWN.code());
              } else {
                writer.cancel();
              }
            });
  }

  /** Waits until the run is over or {@link System#nanoTime} passes the deadline, and says which. */
  boolean awaitEnd(long deadline) throws InterruptedException {
    return over.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  /** Says that the run's ending is stored, or that the log never took the run. */
  public void close() {
    whenOver.accept(this);
    over.countDown();
  }

  /** Sees the ending before it is stored. */
  private final class Sink implements EventSink {
    private final EventSink next;

    Sink(EventSink next) {
      this.next = next;
    }

    @Override
    public void accept(Event event) throws IOException {
      if (!StoredJson.isTerminal(event)) {
        next.accept(event);
        return;
      }
      Event last =
          shuttingDown
                  && event instanceof RunFinishedEvent finished
                  && finished.outcome() instanceof RunFinishedCancelledOutcome
              ? SHUT_DOWN.withUsage(finished.usage()).withBase(finished.base())
              : event;
      ending = last;
      next.accept(last);
    }

    @Override
    public void roundStarted(@Nullable SubagentRunId subagent, int round) {
      next.roundStarted(subagent, round);
    }

    @Override
    public void tokensUsed(@Nullable SubagentRunId subagent, TokenUsage usage) {
      next.tokensUsed(subagent, usage);
    }

    @Override
    public void waitingOn(@Nullable SubagentRunId subagent, @Nullable String subject) {
      next.waitingOn(subagent, subject);
    }

    @Override
    public void close() {
      try {
        next.close();
      } finally {
        ActiveRun.this.close();
      }
    }
  }
}
