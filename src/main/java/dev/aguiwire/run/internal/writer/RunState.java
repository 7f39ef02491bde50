package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.EventSink;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.internal.Verifier;
import java.time.Clock;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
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
  public final Ledger ledger;
  public final UsageTotals usage = new UsageTotals();
  public final Map<InterruptId, Interrupt> interrupts = new LinkedHashMap<>();

  private final Consumer<Event> observer;
  public final AgentState root;

  private final Set<SubagentRunId> subagents = new HashSet<>();
  private final Set<SubagentRunId> earlierSubagents = new HashSet<>();
  private final Set<String> issued = new HashSet<>();
  private final Verifier verifier;
  private int suffix;

  /** The observer hears of each event as it is queued, under the lock. */
  public RunState(
      RunAgentInput input, EventSink sink, WriterSettings settings, Consumer<Event> observer) {
    this.input = requireNonNull(input, "input");
    this.settings = settings;
    this.ledger = new Ledger(input);

    this.observer = observer;
    this.verifier = new Verifier(settings.limits(), finding -> {});
    for (Message message : input.messages()) {
      SubagentRunId owner = message.subagentRunId();
      if (owner != null) {
        earlierSubagents.add(owner);
      }
    }
    this.outbox = new Outbox(requireNonNull(sink, "sink"), this::cancel);
    this.root = new AgentState(this, null, null);
  }

  public void begin() {
    RunStartedEvent started =
        RunStartedEvent.of(input.threadId(), input.runId())
            .withProtocolVersion(settings.version().value())
            .withParentRunId(input.parentRunId())
            .withInput(settings.echo() ? echo() : null);
    synchronized (this) {
      emit(started);
    }
    outbox.flush();
  }

  /** Throws if the event may not come next. */
  void verify(Event event) {
    Finding fault = verifier.test(event);
    if (fault != null) {
      throw new IllegalStateException(fault.message() + " (" + fault.rule().id() + ")");
    }
  }

  /** Queues an event, or throws and changes nothing. */
  public void emit(Event event) {
    verify(event);
    Runnable change = ledger.admit(event);
    verifier.accept(event);
    change.run();
    observer.accept(event);
    Clock clock = settings.clock();
    Event stamped =
        clock == null || event.timestamp() != null ? event : event.withTimestamp(clock.millis());
    outbox.add(sink -> sink.accept(stamped));
  }

  /** Refuses an event with anything that the declared version does not have. It needs no lock. */
  public void requireKnownMaterial(Event event) {
    Binder.DEFAULT
        .withVersion(settings.version())
        .bind(
            Unbinder.toJson(event),
            Event.class,
            problem -> {
              throw new IllegalArgumentException(problem.message());
            });
  }

  public MessageId newMessageId() {
    return MessageId.of(newId(id -> ledger.hasMessage(MessageId.of(id))));
  }

  public ToolCallId newToolCallId() {
    return ToolCallId.of(newId(id -> ledger.hasCall(ToolCallId.of(id))));
  }

  public InterruptId newInterruptId() {
    return InterruptId.of(newId(id -> interrupts.containsKey(InterruptId.of(id))));
  }

  /** Returns the id of an invocation to continue if this run has not used it, or else a new one. */
  SubagentRunId claimSubagentId(@Nullable SubagentRunId continued) {
    SubagentRunId id =
        continued != null && !subagents.contains(continued)
            ? continued
            : SubagentRunId.of(newId(candidate -> isSubagent(SubagentRunId.of(candidate))));
    subagents.add(id);
    return id;
  }

  private boolean isSubagent(SubagentRunId id) {
    return subagents.contains(id) || earlierSubagents.contains(id);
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
