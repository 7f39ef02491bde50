package dev.aguiwire.host.internal.thread;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.host.internal.log.RunCursor;
import dev.aguiwire.host.internal.log.RunStore;
import dev.aguiwire.host.internal.log.RunStore.Latest;
import dev.aguiwire.host.internal.log.StoredJson;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A thread as its latest run has left it. It is derived from that run's log rather than saved at
 * the run's end, so that it is right after a crash too.
 *
 * <p>Only the latest run counts. So the store's atomic start of the next run is also what uses up
 * the answers to the open interrupts, on whichever replica it happens.
 */
public final class StoredThread {
  // The newest version, so that nothing the agent sent is stripped from the conversation.
  private static final Pipeline REPLAY =
      Pipeline.standard().withProtocolVersion(Shape.NEWEST_VERSION).withLimits(StoredJson.LIMITS);

  private final RunAgentInput start;
  private final @Nullable RunStartedEvent started;
  private final Transcript transcript;
  private final List<JsonValue> left;
  private final boolean ended;

  private StoredThread(
      RunAgentInput start,
      @Nullable RunStartedEvent started,
      Transcript transcript,
      List<JsonValue> left,
      boolean ended) {
    this.start = start;
    this.started = started;
    this.transcript = transcript;
    this.left = left;
    this.ended = ended;
  }

  /** Returns a thread that has had no run. */
  public static StoredThread none(ThreadId thread) {
    RunAgentInput start = RunAgentInput.of(thread, RunId.random(), List.of());
    return new StoredThread(start, null, Transcript.of(start), List.of(), true);
  }

  /** Replays the latest run, as far as it is stored. */
  public static StoredThread read(RunStore store, ThreadId thread, Latest latest) {
    RunAgentInput start = startOf(thread, latest);
    Transcript before = Transcript.of(start);
    PipelineSession session = REPLAY.open(before, TranscriptListener.NONE);
    var cursor = new RunCursor(store, latest.run(), 0);
    RunStartedEvent started = null;
    Event last = null;
    for (Event event = cursor.next(); event != null; event = cursor.next()) {
      session.accept(event);
      started = event instanceof RunStartedEvent first ? first : started;
      last = event;
    }
    Transcript transcript = session.transcript();
    if (last instanceof RunErrorEvent error) {
      transcript = stillAsking(transcript, start, error, cursor.checkpoints());
    }
    return new StoredThread(start, started, transcript, cursor.checkpoints(), cursor.isDone());
  }

  /** Returns the conversation that a run began from, or an empty one if that cannot be read. */
  static RunAgentInput startOf(ThreadId thread, Latest latest) {
    RunAgentInput start = StoredJson.read(latest.start(), RunAgentInput.class, latest.run());
    return start == null ? none(thread).start : start;
  }

  /**
   * A failed run leaves open the interrupts whose answers it cannot have acted on: all of them if
   * its agent never began, and else those of the children that it did not reach.
   */
  private static Transcript stillAsking(
      Transcript failed, RunAgentInput start, RunErrorEvent error, List<JsonValue> left) {
    Map<InterruptId, Interrupt> open = new LinkedHashMap<>();
    left.stream()
        .flatMap(stored -> HeldInterrupts.interruptsIn(stored).stream())
        .forEach(each -> open.putIfAbsent(each.id(), each.withSubagentRunId((SubagentRunId) null)));
    if (open.isEmpty()) {
      return failed;
    }
    // A transcript learns of interrupts only from a run, so one stands in for the run that asked.
    ThreadId thread = start.threadId();
    RunId asking = RunId.of(start.runId().value() + "-before");
    String version = ProtocolVersion.V1_0.value();
    Transcript content =
        Transcript.of(start).withMessages(failed.messages()).withState(failed.state());
    PipelineSession session = REPLAY.open(content, TranscriptListener.NONE);
    session.accept(RunStartedEvent.of(thread, asking).withProtocolVersion(version));
    session.accept(
        RunFinishedEvent.of(thread, asking)
            .withOutcome(RunFinishedInterruptOutcome.of(List.copyOf(open.values()))));
    session.accept(RunStartedEvent.of(thread, start.runId()).withProtocolVersion(version));
    session.accept(error);
    return session.transcript();
  }

  /** Returns the messages, state and open interrupts. */
  public Transcript transcript() {
    return transcript;
  }

  /** Returns the conversation that the latest run began from, with every entry of its request. */
  RunAgentInput start() {
    return start;
  }

  /** Returns the latest run's first event, or null if that is not stored. */
  @Nullable RunStartedEvent started() {
    return started;
  }

  /** Tells whether the thread has had a run. */
  boolean exists() {
    return !transcript.runs().isEmpty();
  }

  /** Tells whether the latest run had ended when it was read. */
  public boolean hasEnded() {
    return ended;
  }

  List<JsonValue> checkpoints() {
    return left.stream().filter(stored -> !HeldInterrupts.isOne(stored)).toList();
  }

  HeldInterrupts held() {
    return HeldInterrupts.among(left);
  }
}
