package dev.aguiwire.host;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.host.internal.log.RunAppender;
import dev.aguiwire.host.internal.log.RunCursor;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.Latest;
import dev.aguiwire.host.internal.log.RunStore.Progress;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.host.internal.log.ThreadKey;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An agent with threads: it keeps each conversation between requests, and writes each run to a
 * {@link RunLog}, where the run goes on whether or not anyone follows it.
 *
 * <p>Every method takes a principal, the name of whoever is asking. A thread belongs to its
 * principal: the same id under another principal is another thread.
 *
 * <p>Instances are immutable and thread-safe. All that changes lives in the log, which a {@code
 * with} method passes on to the copy.
 */
public final class AgentHost {
  // The newest version, so that nothing the agent sent is stripped from the conversation.
  private static final Pipeline REPLAY =
      Pipeline.standard().withProtocolVersion(ProtocolVersion.V1_1).withLimits(StoredJson.LIMITS);

  /** A thread as its latest run has left it. */
  private record Held(Transcript transcript, List<JsonValue> checkpoints) {}

  private final Function<String, ? extends Agent> agents;
  private final RunLog log;
  private final RunOptions options;
  private final Executor executor;
  private final BiFunction<String, EventSink, EventSink> tracking;

  private AgentHost(
      Function<String, ? extends Agent> agents,
      RunLog log,
      RunOptions options,
      Executor executor,
      BiFunction<String, EventSink, EventSink> tracking) {
    this.agents = Objects.requireNonNull(agents, "agents");
    this.log = Objects.requireNonNull(log, "log");
    this.options = Objects.requireNonNull(options, "options");
    this.executor = Objects.requireNonNull(executor, "executor");
    this.tracking = tracking;
  }

  /** Returns a host with a new {@linkplain RunLog#inMemory() log in memory}. */
  public static AgentHost of(Agent agent) {
    Objects.requireNonNull(agent, "agent");
    return perPrincipal(principal -> agent);
  }

  /** Returns a host like {@link #of}, which asks for the agent of the principal at each run. */
  public static AgentHost perPrincipal(Function<String, ? extends Agent> agents) {
    Executor threadPerRun = BoundedPublisher.newThread("agui-run");
    return new AgentHost(
        agents, RunLog.inMemory(), RunOptions.defaults(), threadPerRun, (principal, sink) -> sink);
  }

  /** Returns a copy that keeps its threads and runs in the given log. */
  public AgentHost withLog(RunLog log) {
    return new AgentHost(agents, log, options, executor, tracking);
  }

  /** Returns a copy that writes its runs with the given options. */
  public AgentHost withRunOptions(RunOptions options) {
    return new AgentHost(agents, log, options, executor, tracking);
  }

  /** Returns a copy that runs the agent on the given executor, rather than on a new thread. */
  public AgentHost withExecutor(Executor executor) {
    return new AgentHost(agents, log, options, executor, tracking);
  }

  /** Returns a copy that reports what its runs are doing to the given board. */
  public AgentHost withStatusBoard(StatusBoard board) {
    return new AgentHost(agents, log, options, executor, board::track);
  }

  /**
   * Returns a copy that reports to the given board, and also puts each status into its run
   * {@linkplain StatusBoard#trackAsActivities as an activity}.
   */
  public AgentHost withStatusActivities(StatusBoard board) {
    return new AgentHost(agents, log, options, executor, board::trackAsActivities);
  }

  /**
   * Starts a run, and follows it from its first event.
   *
   * <p>A request that repeats any message of the thread is taken as the whole conversation; one
   * that repeats none adds to it. A request without state gets the thread's. In {@link
   * RunWriter#history()}, a call that was never answered reads as cancelled. The children that the
   * run before left suspended go on when the agent runs them again.
   *
   * @param request its {@code threadId} may be empty, and the host then makes a thread
   * @throws ThreadBusyException if a run is under way on the thread
   * @throws DuplicateRunException if the thread has a run with the request's {@code runId}
   */
  public Follower start(String principal, RunAgentInput request) {
    ThreadId threadId =
        request.threadId().value().isEmpty() ? ThreadId.random() : request.threadId();
    var thread = new ThreadKey(principal, threadId);
    Latest latest = log.store().latest(thread);
    if (latest != null && latest.progress() == Progress.RUNNING) {
      throw log.store().find(thread, request.runId()) == RunStore.NONE
          ? new ThreadBusyException(threadId)
          : new DuplicateRunException(threadId, request.runId());
    }
    RunAgentInput conversation = request.withThreadId(threadId);
    List<JsonValue> checkpoints = List.of();
    if (latest != null) {
      Held held = replay(latest);
      checkpoints = held.checkpoints();
      conversation = continuing(held, conversation);
    }
    RunOptions settings = inheriting(checkpoints);
    RunAgentInput input = conversation.withMessages(withoutActivities(conversation.messages()));
    long previous = latest == null ? RunStore.NONE : latest.run();
    long run = log.store().begin(thread, request.runId(), previous, StoredJson.write(conversation));
    if (run == RunStore.BUSY) {
      throw new ThreadBusyException(threadId);
    } else if (run == RunStore.DUPLICATE) {
      throw new DuplicateRunException(threadId, request.runId());
    }
    launch(thread, run, input, settings, !input.stateOrEmpty().equals(request.stateOrEmpty()));
    return Follower.ofRun(log, thread, run, 0);
  }

  private RunOptions inheriting(List<JsonValue> checkpoints) {
    try {
      return options.withCheckpoints(checkpoints);
    } catch (IllegalArgumentException e) {
      System.getLogger(RunLog.class.getName())
          .log(Level.WARNING, "skipped stored checkpoints that cannot be read", e);
      return options.withCheckpoints(List.of());
    }
  }

  private static RunAgentInput continuing(Held thread, RunAgentInput request) {
    Transcript held = thread.transcript();
    // A suspended call is run from the history, so the client must not get to rewrite it.
    boolean editable = thread.checkpoints().isEmpty();
    RunAgentInput merged =
        request.withMessages(merge(held.messages(), request.messages(), editable));
    boolean keepsState = request.state() == null && !(held.state() instanceof JsonNull);
    return keepsState ? merged.withState(held.state()) : merged;
  }

  /** Where the request is the whole conversation, it wins, so that a client can edit turns. */
  private static List<Message> merge(
      List<Message> held, List<Message> requested, boolean editable) {
    Set<MessageId> heldIds = held.stream().map(Message::id).collect(Collectors.toSet());
    List<Message> added =
        requested.stream().filter(message -> !heldIds.contains(message.id())).toList();
    return editable && added.size() < requested.size()
        ? requested
        : Stream.concat(held.stream(), added.stream()).toList();
  }

  private static List<Message> withoutActivities(List<Message> messages) {
    return messages.stream().filter(message -> !(message instanceof ActivityMessage)).toList();
  }

  private void launch(
      ThreadKey thread,
      long run,
      RunAgentInput input,
      RunOptions settings,
      boolean clientLacksState) {
    RunAppender appender = log.appender(thread, run);
    RunWriter writer;
    try {
      writer = RunWriter.open(input, tracking.apply(thread.principal(), appender), settings);
    } catch (RuntimeException e) {
      appender.close();
      throw e;
    }
    appender.attach(writer);
    Agent hosted =
        running -> {
          if (clientLacksState) {
            running.send(StateSnapshotEvent.of(input.stateOrEmpty()));
          }
          agents.apply(thread.principal()).run(running);
        };
    try {
      executor.execute(() -> writer.start(hosted));
    } catch (RejectedExecutionException e) {
      writer.fail("The server has no room for another run.", "overloaded");
    } catch (RuntimeException | Error e) {
      // As when no thread can be made. A run left open would keep its thread busy for ever.
      writer.fail(e);
    }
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
    return Follower.ofRun(log, thread, find(thread, runId), after);
  }

  /**
   * Follows a thread until the follower is closed: the run under way, if any, from its first event,
   * and then every later run. The thread need not exist yet.
   */
  public Follower subscribe(String principal, ThreadId threadId) {
    var thread = new ThreadKey(principal, threadId);
    Latest latest = log.store().latest(thread);
    long lastSkipped = RunStore.NONE;
    if (latest != null) {
      lastSkipped = latest.progress() == Progress.ENDED ? latest.run() : latest.run() - 1;
    }
    return Follower.ofRunsAfter(log, thread, lastSkipped);
  }

  /**
   * Cancels a run, which then ends with the cancelled outcome. A run on another replica hears of it
   * within a second.
   *
   * @return false if the run had already ended
   * @throws NoSuchRunException if the log has no such run for this principal
   */
  public boolean cancel(String principal, ThreadId threadId, RunId runId) {
    long run = find(new ThreadKey(principal, threadId), runId);
    boolean wasRunning = log.store().requestCancel(run);
    if (wasRunning) {
      log.localRuns().cancel(run);
    }
    return wasRunning;
  }

  /**
   * Returns a thread's messages and state as they stand, with the summary of its latest run, or
   * nothing if the log has no such thread for this principal.
   */
  public Optional<Transcript> transcript(String principal, ThreadId threadId) {
    return Optional.ofNullable(log.store().latest(new ThreadKey(principal, threadId)))
        .map(latest -> replay(latest).transcript());
  }

  private long find(ThreadKey thread, RunId runId) {
    long run = log.store().find(thread, runId);
    if (run == RunStore.NONE) {
      throw new NoSuchRunException(thread.threadId(), runId);
    }
    return run;
  }

  /** Derived rather than saved at a run's end, so that it is right after a crash too. */
  private Held replay(Latest latest) {
    RunAgentInput start = StoredJson.read(latest.start(), RunAgentInput.class, latest.run());
    PipelineSession session =
        REPLAY.open(
            start == null ? Transcript.empty() : Transcript.of(start), TranscriptListener.NONE);
    var cursor = new RunCursor(log.store(), latest.run(), 0);
    for (Event next = cursor.next(); next != null; next = cursor.next()) {
      session.accept(next);
    }
    return new Held(session.transcript(), cursor.checkpoints());
  }
}
