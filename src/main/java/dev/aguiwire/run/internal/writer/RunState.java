package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.rules.WriterRules;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What all the writers of one run share. It is also their lock: apart from its final fields,
 * nothing here or in a {@link AgentState} is touched without it.
 */
public final class RunState {
  public final RunAgentInput input;
  public final WriterSettings settings;
  final Outbox outbox;
  public final Account account;
  public final WriterRules rules;
  public final UsageTotals usage = new UsageTotals();
  public final Map<InterruptId, Interrupt> interrupts = new LinkedHashMap<>();

  private final Consumer<Event> observer;
  public final AgentState root;

  private final Set<SubagentRunId> earlierSubagents = new HashSet<>();
  private final Set<String> issued = new HashSet<>();

  private final Limits limits;
  private int suffix;

  // The client's copy of the state or of an activity may be stale until this run has sent it whole.
  boolean stateSent;
  final Map<MessageId, String> activityTypesSent = new HashMap<>();

  /** The observer hears of each event as it is queued, under the lock. */
  public RunState(
      RunAgentInput input, EventSink sink, WriterSettings settings, Consumer<Event> observer) {
    this.input = requireNonNull(input, "input is required");
    this.settings = settings;
    this.limits = withRoomFor(input.stateOrEmpty(), settings.limits());
    this.account = new Account(limits, Transcript.of(input));
    this.rules = new WriterRules(account, input);

    this.observer = observer;

    for (Message message : input.messages()) {
      SubagentRunId owner = message.subagentRunId();
      if (owner != null) {
        earlierSubagents.add(owner);
      }
    }
    this.outbox = new Outbox(requireNonNull(sink, "sink is required"), this::cancel);
    this.root = new AgentState(this, null, null);
  }

  public void begin() {
    RunStartedEvent started =
        RunStartedEvent.of(input.threadId(), input.runId())
            .withProtocolVersion(settings.version().value())
            .withParentRunId(input.parentRunId())
            .withInput(settings.echo() ? echo() : null);
    if (!isShallow(started)) {
      Diagnostics.warn("The input is not echoed, since it would nest too deeply");
      started = started.withInput(null);
    }
    synchronized (this) {
      emit(started);
    }
    outbox.flush(() -> false);
  }

  /** Queues an action that runs outside the lock, after the events so far are delivered. */
  public void afterwards(Runnable action) {
    outbox.afterwards(action);
  }

  /** Queues an event, or throws and changes nothing. */
  public void emit(Event event) {
    try {
      rules.accept(event);
    } catch (LimitExceededException e) {
      throw e.limit().equals(Limit.OPEN_ITEMS)
          ? e
          : new IllegalArgumentException(e.getMessage(), e);
    }
    noteBaseline(event);
    observer.accept(event);
    Clock clock = settings.clock();
    Event stamped =
        clock == null || event.timestamp() != null ? event : event.withTimestamp(clock.millis());
    outbox.add(sink -> sink.accept(stamped));
  }

  /**
   * Refuses an event that nests too deeply, or has anything that the declared version lacks. It
   * needs no lock.
   */
  public void requireSendable(Event event) {
    requireShallow(event);
    Binder.DEFAULT
        .withVersion(settings.version())
        .bind(
            Unbinder.toJson(event),
            Event.class,
            problem -> {
              throw new IllegalArgumentException(problem.message());
            });
  }

  /** Refuses an event whose free JSON nests deeper than a consumer reads. It needs no lock. */
  public <E extends Event> E requireShallow(E event) {
    if (!isShallow(event)) {
      LimitExceededException limit = limits.exceeded(Limit.NESTING_DEPTH);
      throw new IllegalArgumentException(limit.getMessage(), limit);
    }
    return event;
  }

  boolean isShallow(Event event) {
    return Unbinder.toJson(event).depth() <= limits.maxDepth();
  }

  /** Tells whether the run or its request has used the id for a call or a result. */
  public boolean hasCall(ToolCallId id) {
    KnownCall call = account.ids().call(id.value());
    return call.name() != null || call.result() != null;
  }

  /** Tells whether the client holds the call without a result, and leaves that to the server. */
  public boolean isAnswerable(ToolCallId id) {
    KnownCall call = account.ids().call(id.value());
    return account.ids().isHeld(call)
        && call.result() == null
        && !account.isFrontendTool(call.name());
  }

  public MessageId newMessageId() {
    return MessageId.of(newId(this::hasMessage));
  }

  public ToolCallId newToolCallId() {
    return ToolCallId.of(newId(id -> hasCall(ToolCallId.of(id))));
  }

  public InterruptId newInterruptId() {
    return InterruptId.of(newId(id -> interrupts.containsKey(InterruptId.of(id))));
  }

  /** Returns the id of an invocation to continue if this run has not used it, or else a new one. */
  SubagentRunId claimSubagentId(@Nullable SubagentRunId continued) {
    return continued != null && account.subagent(continued) == null
        ? continued
        : SubagentRunId.of(newId(candidate -> isSubagent(SubagentRunId.of(candidate))));
  }

  private boolean isSubagent(SubagentRunId id) {
    return account.subagent(id) != null || earlierSubagents.contains(id);
  }

  /** A client that sent a state can read it back in a snapshot, whatever the limits are here. */
  private static Limits withRoomFor(JsonValue state, Limits limits) {
    return limits
        .withMaxDepth(Math.max(limits.maxDepth(), state.depth() + 1))
        .withMaxStateDepth(Math.max(limits.maxStateDepth(), state.depth()));
  }

  private boolean hasMessage(String id) {
    return account.ids().message(id).isInUse();
  }

  private void noteBaseline(Event event) {
    if (event instanceof StateSnapshotEvent) {
      stateSent = true;
    } else if (event instanceof ActivitySnapshotEvent e && !Objects.equals(e.replace(), false)) {
      activityTypesSent.put(e.messageId(), e.activityType());
    } else if (event instanceof ActivityDeltaEvent e) {
      activityTypesSent.replace(e.messageId(), e.activityType());
    } else if (event instanceof MessagesSnapshotEvent) {
      activityTypesSent.clear();
    }
  }

  private String newId(Predicate<String> taken) {
    String supplied = requireNonNull(settings.ids().get(), "the supplier of ids gave null");
    String id = supplied;
    while (id.isEmpty() || taken.test(id) || !issued.add(id)) {
      suffix++;
      id = supplied + "-" + suffix;
    }
    return id;
  }

  private void cancel() {
    root.end(Ending.CANCELLED);
  }

  // A request may hold what this version lacks, and a producer may not repeat that.
  private @Nullable RunAgentInput echo() {
    return Binder.DEFAULT
        .withVersion(settings.version())
        .withUnknownStripped()
        .bind(
            Unbinder.toJson(input),
            RunAgentInput.class,
            problem -> Diagnostics.warn("Left out of the echoed input: " + problem.message()));
  }
}
