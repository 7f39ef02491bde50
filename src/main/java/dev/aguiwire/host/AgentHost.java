package dev.aguiwire.host;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.Latest;
import dev.aguiwire.host.internal.log.RunStore.RunProgress;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.host.internal.thread.ActiveRun;
import dev.aguiwire.host.internal.thread.Continuation;
import dev.aguiwire.host.internal.thread.Shutdown;
import dev.aguiwire.host.internal.thread.StoredThread;
import dev.aguiwire.host.internal.thread.ThreadSnapshots;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Copyable;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Transcript;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An agent with threads: it keeps each conversation between requests, holds the interrupts that
 * wait for an answer, and writes each run to a {@link RunLog}, where the run goes on whether or not
 * anyone follows it.
 *
 * <p>Every method takes a principal, the name of whoever is asking. A thread belongs to its
 * principal: the same id under another principal is another thread.
 *
 * <p>Instances are thread-safe, and a {@code with} method returns a copy. The copy shares the log,
 * and is {@linkplain #shutdown shut down} together with the original, unless it was made by {@link
 * #withLog}.
 */
public final class AgentHost {
  /** How often a start tries again while other starts on its thread get in first. */
  private static final int MOST_TRIES = 20;

  // A final field, so that the settings are safely published.
  private final Settings settings;

  private AgentHost(Settings settings) {
    this.settings = settings;
  }

  /** Returns a host with a new {@linkplain RunLog#inMemory() log in memory}. */
  public static AgentHost of(Agent agent) {
    requireNonNull(agent, "agent");
    return perPrincipal(principal -> agent);
  }

  /** Returns a host like {@link #of}, which asks for the agent of the principal at each run. */
  public static AgentHost perPrincipal(Function<String, ? extends Agent> agents) {
    return new AgentHost(new Settings(requireNonNull(agents, "agents"), RunLog.inMemory()));
  }

  /** Returns a copy that keeps its threads and runs in the given log. */
  public AgentHost withLog(RunLog log) {
    requireNonNull(log, "log");
    return with(
        copy -> {
          copy.log = log;
          copy.shutdown = new Shutdown();
        });
  }

  /** Returns a copy that writes its runs with the given options. */
  public AgentHost withRunOptions(RunOptions options) {
    return with(copy -> copy.options = requireNonNull(options, "options"));
  }

  /**
   * Returns the options with which runs are written.
   *
   * @since 1.1
   */
  public RunOptions runOptions() {
    return settings.options;
  }

  /** Returns a copy that runs the agent on the given executor, rather than on a new thread. */
  public AgentHost withExecutor(Executor executor) {
    return with(copy -> copy.executor = requireNonNull(executor, "executor"));
  }

  /** Returns a copy that reports what its runs are doing to the given board. */
  public AgentHost withStatusBoard(StatusBoard board) {
    return with(copy -> copy.tracking = board::track);
  }

  /**
   * Returns a copy that reports to the given board, and also puts each status into its run
   * {@linkplain StatusBoard#trackAsActivities as an activity}.
   */
  public AgentHost withStatusActivities(StatusBoard board) {
    return with(copy -> copy.tracking = board::trackAsActivities);
  }

  /**
   * Returns a copy that takes every request's messages as the whole conversation, as the
   * specification has it, even if they repeat none of the thread's. A thread that waits for an
   * answer still cannot be rewritten.
   *
   * @since 1.1
   */
  public AgentHost withWholeHistory() {
    return with(copy -> copy.wholeHistory = true);
  }

  /**
   * Returns a copy for clients that stop a run by hanging up. A run that nobody has followed for
   * the grace, on any replica, is cancelled. A new run cancels the one under way on its thread and
   * starts at once, whether that one is followed or not.
   *
   * <p>A {@link Follower} counts from its first poll until it is closed or done.
   *
   * @param grace long enough for a page to reload, or a client to rejoin
   * @throws IllegalArgumentException if it is negative
   * @since 1.1
   */
  public AgentHost withCancelOnDisconnect(Duration grace) {
    requireNotNegative(grace);
    return with(copy -> copy.grace = grace);
  }

  /**
   * Starts a run, and follows it from its first event.
   *
   * <p>A request that repeats any message of the thread is taken as the whole conversation; one
   * that repeats none adds to it. A request without state gets the thread's. In {@link
   * RunWriter#history()}, a call that was never answered reads as cancelled. The children that the
   * run before left suspended go on when the agent runs them again.
   *
   * <p>While the thread has open interrupts the request has to answer each, and can only add to the
   * thread's messages. The answers are used up in the log before the agent sees them. An entry that
   * names no open interrupt is set aside with a warning.
   *
   * @param request its {@code threadId} may be empty, and the host then makes a thread
   * @throws ThreadBusyException if a run is under way on the thread
   * @throws DuplicateRunException if the thread has a run with the request's {@code runId}
   * @throws InvalidInputException if an open interrupt has no entry or several, or has expired and
   *     is resolved; the interrupts stay open
   * @throws RejectedExecutionException if the host has been {@linkplain #shutdown shut down}
   */
  public Follower start(String principal, RunAgentInput request) {
    ThreadId threadId =
        request.threadId().value().isEmpty() ? ThreadId.random() : request.threadId();
    var thread = new ThreadKey(principal, threadId);
    RunLog log = settings.log;
    ActiveRun active = log.activeRuns().add(thread, settings.shutdown);
    try {
      for (int tries = 0; tries < MOST_TRIES; tries++) {
        long run = tryToStart(thread, request.withThreadId(threadId), active);
        if (run != RunStore.BUSY) {
          return Follower.ofRun(log, thread, run, 0);
        }
      }
      throw new ThreadBusyException(threadId);
    } catch (RuntimeException | Error e) {
      active.close();
      throw e;
    }
  }

  /** Returns the run's number, or {@code BUSY} if the thread has to be looked at again. */
  private long tryToStart(ThreadKey thread, RunAgentInput request, ActiveRun active) {
    RunLog log = settings.log;
    Latest latest = log.store().latest(thread);
    // Before anything else, so that a repeated request neither cancels its own run nor is judged.
    if (latest != null && log.store().find(thread, request.runId()) != RunStore.NONE) {
      throw new DuplicateRunException(thread.threadId(), request.runId());
    }
    if (latest != null && latest.progress() == RunProgress.RUNNING) {
      if (settings.grace == null) {
        throw new ThreadBusyException(thread.threadId());
      }
      log.activeRuns().takeOver(thread, latest.run());
      return RunStore.BUSY;
    }
    StoredThread stored = read(thread, latest);
    if (!stored.hasEnded()) {
      return RunStore.BUSY;
    }
    var next = new Continuation(stored, request, settings.wholeHistory);
    long previous = latest == null ? RunStore.NONE : latest.run();
    byte[] start = StoredJson.write(next.conversation());
    long run = log.store().begin(thread, request.runId(), previous, start, settings.grace != null);
    if (run == RunStore.DUPLICATE) {
      throw new DuplicateRunException(thread.threadId(), request.runId());
    }
    if (run != RunStore.BUSY) {
      String principal = thread.principal();
      log.activeRuns().begun(active, run, settings.grace);
      active.launch(
          next,
          settings.options.withPrincipal(principal),
          log.appender(thread, run),
          sink -> settings.tracking.apply(principal, sink),
          settings.executor,
          writer -> settings.agents.apply(principal).run(writer));
    }
    return run;
  }

  /**
   * Follows a run from the event after the given number. What a follower had, and what it gets from
   * here, make one conforming stream.
   *
   * @param after the last number already seen, or 0 for the whole run
   * @throws NoSuchRunException if the log has no such run for this principal
   */
  public Follower follow(String principal, ThreadId threadId, RunId runId, long after) {
    if (after < 0) {
      throw new IllegalArgumentException("after must not be negative but was " + after);
    }
    var thread = new ThreadKey(principal, threadId);
    return Follower.ofRun(settings.log, thread, find(thread, runId), after);
  }

  /**
   * Follows a thread until the follower is closed: the run under way, if any, from its first event,
   * and then every later run. The thread need not exist yet.
   */
  public Follower subscribe(String principal, ThreadId threadId) {
    var thread = new ThreadKey(principal, threadId);
    RunStore.Head latest = settings.log.store().head(thread);
    long lastSkipped = RunStore.NONE;
    if (latest != null) {
      lastSkipped = latest.progress() == RunProgress.ENDED ? latest.run() : latest.run() - 1;
    }
    return Follower.ofRunsAfter(settings.log, thread, lastSkipped);
  }

  /**
   * Tells a client that knows only the thread's id how the thread stands, as one conforming run.
   *
   * <p>If a run is under way, the follower gives that run, with snapshots of the messages and state
   * that it began from after its first event. If none is, it gives a run of snapshots that ends
   * with the open interrupts, or with success. For an unknown thread that run is empty. Nothing is
   * started or stored, and an event that has no place in the log has the sequence number 0.
   *
   * @param runId the id of the run of snapshots, if no run is under way
   * @since 1.1
   */
  public Follower connect(String principal, ThreadId threadId, RunId runId) {
    requireNonNull(runId, "runId");
    var thread = new ThreadKey(principal, threadId);
    Latest latest = settings.log.store().latest(thread);
    StoredThread stored = read(thread, latest);
    return latest == null || stored.hasEnded()
        ? Follower.ofEvents(settings.log, thread, ThreadSnapshots.ofIdle(stored, runId))
        : Follower.ofRestatedRun(
            settings.log, thread, latest.run(), ThreadSnapshots.beforeRunning(stored));
  }

  /**
   * Cancels a run, which then ends with the cancelled outcome unless it is just ending by itself. A
   * run on another replica hears of it within a second.
   *
   * @return false if the run had already ended
   * @throws NoSuchRunException if the log has no such run for this principal
   */
  public boolean cancel(String principal, ThreadId threadId, RunId runId) {
    var thread = new ThreadKey(principal, threadId);
    return cancel(thread, find(thread, runId));
  }

  /**
   * Cancels the run that is under way on a thread, as {@link #cancel(String, ThreadId, RunId)}
   * does. Open interrupts stay open.
   *
   * @return false if none is, or the log has no such thread for this principal
   * @since 1.1
   */
  public boolean cancel(String principal, ThreadId threadId) {
    var thread = new ThreadKey(principal, threadId);
    RunStore.Head latest = settings.log.store().head(thread);
    return latest != null && cancel(thread, latest.run());
  }

  private boolean cancel(ThreadKey thread, long run) {
    boolean wasRunning = settings.log.store().requestCancel(run);
    if (wasRunning) {
      settings.log.activeRuns().cancel(thread, run);
    }
    return wasRunning;
  }

  /**
   * Returns a thread's messages, state and open interrupts as they stand, with the summary of its
   * latest run, or nothing if the log has no such thread for this principal.
   */
  public Optional<Transcript> transcript(String principal, ThreadId threadId) {
    var thread = new ThreadKey(principal, threadId);
    return Optional.ofNullable(settings.log.store().latest(thread))
        .map(latest -> read(thread, latest).transcript());
  }

  /**
   * Stops taking runs, and waits for those under way in this process. One that outlasts the grace
   * is stopped as by a cancellation, and ends with a {@code RUN_ERROR} whose code is {@code
   * server_shutdown}. On return their threads are free for any replica, if the log can be reached.
   *
   * <p>Call it before the server and the database's pool are closed. Following and cancelling still
   * work afterwards. An interrupt cuts the grace short, and stays set.
   *
   * @return whether every run ended within the grace
   * @throws IllegalArgumentException if the grace is negative
   * @since 1.1
   */
  public boolean shutdown(Duration grace) {
    requireNotNegative(grace);
    return settings.log.activeRuns().shutDown(settings.shutdown, grace);
  }

  private static void requireNotNegative(Duration grace) {
    if (grace.isNegative()) {
      throw new IllegalArgumentException("the grace must not be negative but was " + grace);
    }
  }

  private long find(ThreadKey thread, RunId runId) {
    long run = settings.log.store().find(thread, runId);
    if (run == RunStore.NONE) {
      throw new NoSuchRunException(thread.threadId(), runId);
    }
    return run;
  }

  private StoredThread read(ThreadKey thread, @Nullable Latest latest) {
    return latest == null
        ? StoredThread.none(thread.threadId())
        : StoredThread.read(settings.log.store(), thread.threadId(), latest);
  }

  private AgentHost with(Consumer<Settings> change) {
    return new AgentHost(settings.with(change));
  }

  private static final class Settings extends Copyable<Settings> {
    final Function<String, ? extends Agent> agents;
    RunLog log;
    Shutdown shutdown = new Shutdown();
    RunOptions options = RunOptions.defaults();
    Executor executor = BoundedPublisher.newThread("agui-run");
    BiFunction<String, EventSink, EventSink> tracking = (principal, sink) -> sink;
    boolean wholeHistory;
    @Nullable Duration grace;

    Settings(Function<String, ? extends Agent> agents, RunLog log) {
      this.agents = agents;
      this.log = log;
    }
  }
}
