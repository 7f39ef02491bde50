package dev.aguiwire.host;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.host.RunStore.Latest;
import dev.aguiwire.host.RunStore.Progress;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonNull;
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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private static final Pipeline REPLAY = Pipeline.standard().withProtocol(ProtocolVersion.V1_1);

  private final Agent agent;
  private final RunLog log;
  private final RunOptions options;
  private final Executor executor;
  private final @Nullable StatusBoard board;

  private AgentHost(
      Agent agent, RunLog log, RunOptions options, Executor executor, @Nullable StatusBoard board) {
    this.agent = Objects.requireNonNull(agent, "agent");
    this.log = Objects.requireNonNull(log, "log");
    this.options = Objects.requireNonNull(options, "options");
    this.executor = Objects.requireNonNull(executor, "executor");
    this.board = board;
  }

  /** Returns a host with a new {@linkplain RunLog#inMemory() log in memory}. */
  public static AgentHost of(Agent agent) {
    Executor threadPerRun = BoundedPublisher.newThread("agui-run");
    return new AgentHost(agent, RunLog.inMemory(), RunOptions.defaults(), threadPerRun, null);
  }

  /** Returns a copy that keeps its threads and runs in the given log. */
  public AgentHost withLog(RunLog log) {
    return new AgentHost(agent, log, options, executor, board);
  }

  /** Returns a copy that writes its runs with the given options. */
  public AgentHost withRunOptions(RunOptions options) {
    return new AgentHost(agent, log, options, executor, board);
  }

  /** Returns a copy that runs the agent on the given executor, rather than on a new thread. */
  public AgentHost withExecutor(Executor executor) {
    return new AgentHost(agent, log, options, executor, board);
  }

  /** Returns a copy that reports what its runs are doing to the given board. */
  public AgentHost withStatusBoard(StatusBoard board) {
    return new AgentHost(agent, log, options, executor, Objects.requireNonNull(board, "board"));
  }

  /**
   * Starts a run, and follows it from its first event.
   *
   * <p>A request that repeats any message of the thread is taken as the whole conversation; one
   * that repeats none adds to it. A request without state gets the thread's. In {@link
   * RunWriter#history()}, a call that was never answered reads as cancelled.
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
    if (latest != null) {
      conversation = continuing(replay(latest), conversation);
    }
    RunAgentInput input = conversation.withMessages(withoutActivities(conversation.messages()));
    long previous = latest == null ? RunStore.NONE : latest.run();
    long run = log.store().begin(thread, request.runId(), previous, StoredJson.write(conversation));
    launch(thread, run, input, !input.stateOrEmpty().equals(request.stateOrEmpty()));
    return Follower.ofRun(log, thread, run, 0);
  }

  private static RunAgentInput continuing(Transcript held, RunAgentInput request) {
    RunAgentInput merged = request.withMessages(merge(held.messages(), request.messages()));
    boolean keepsState = request.state() == null && !(held.state() instanceof JsonNull);
    return keepsState ? merged.withState(held.state()) : merged;
  }

  /** Where the request is the whole conversation, it wins, so that a client can edit turns. */
  private static List<Message> merge(List<Message> held, List<Message> requested) {
    Set<MessageId> heldIds = held.stream().map(Message::id).collect(Collectors.toSet());
    return requested.stream().anyMatch(message -> heldIds.contains(message.id()))
        ? requested
        : Stream.concat(held.stream(), requested.stream()).toList();
  }

  private static List<Message> withoutActivities(List<Message> messages) {
    return messages.stream().filter(message -> !(message instanceof ActivityMessage)).toList();
  }

  private void launch(ThreadKey thread, long run, RunAgentInput input, boolean clientLacksState) {
    var appender = new RunAppender(log, thread, run);
    RunWriter writer;
    try {
      EventSink sink = board == null ? appender : board.track(thread.principal(), appender);
      writer = RunWriter.open(input, sink, options);
    } catch (RuntimeException e) {
      appender.close();
      throw e;
    }
    appender.onCancel(writer::cancel);
    Agent hosted =
        running -> {
          if (clientLacksState) {
            running.send(StateSnapshotEvent.of(input.stateOrEmpty()));
          }
          agent.run(running);
        };
    try {
      executor.execute(() -> writer.start(hosted));
    } catch (RejectedExecutionException e) {
      writer.fail("The server has no room for another run.", "overloaded");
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
        .map(this::replay);
  }

  private long find(ThreadKey thread, RunId runId) {
    long run = log.store().find(thread, runId);
    if (run == RunStore.NONE) {
      throw new NoSuchRunException(thread.threadId(), runId);
    }
    return run;
  }

  /** Derived rather than saved at a run's end, so that it is right after a crash too. */
  private Transcript replay(Latest latest) {
    RunAgentInput start = StoredJson.read(latest.start(), RunAgentInput.class, latest.run());
    PipelineSession session =
        REPLAY.open(
            start == null ? Transcript.empty() : Transcript.of(start), TranscriptListener.NONE);
    var cursor = new RunCursor(log.store(), latest.run(), 0);
    for (LoggedEvent next = cursor.next(); next != null; next = cursor.next()) {
      session.accept(next.event());
    }
    return session.transcript();
  }
}
