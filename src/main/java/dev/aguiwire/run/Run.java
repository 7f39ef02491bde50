package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.internal.Verifier;
import java.time.Clock;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What all the writers of one run share. It is also their lock: apart from its final fields,
 * nothing here or in a {@link Unit} is touched without it.
 */
final class Run {
  final RunAgentInput input;
  final RunOptions options;
  final Outbox outbox;
  final Ledger ledger;
  final UsageTotals usage = new UsageTotals();
  final Map<InterruptId, Interrupt> interrupts = new LinkedHashMap<>();
  final SuspendedChildren children;
  final Approvals approvals;
  final Unit root;

  private final Set<SubagentRunId> subagents = new HashSet<>();
  private final Set<SubagentRunId> earlierSubagents = new HashSet<>();
  private final Set<String> issued = new HashSet<>();
  private final Verifier verifier;
  private int suffix;

  Run(RunAgentInput input, EventSink sink, RunOptions options) {
    this.input = requireNonNull(input, "input");
    this.options = requireNonNull(options, "options");
    this.ledger = new Ledger(input);
    this.children = new SuspendedChildren(requireNonNullElse(options.checkpoints(), List.of()));
    this.approvals = new Approvals(input, options.approvalSigner(), options.approvalTimeout());
    this.verifier = new Verifier(options.limits(), finding -> {});
    for (Message message : input.messages()) {
      SubagentRunId owner = message.subagentRunId();
      if (owner != null) {
        earlierSubagents.add(owner);
      }
    }
    this.outbox = new Outbox(requireNonNull(sink, "sink"), this::cancel);
    this.root = new Unit(this, null, null);
  }

  void begin() {
    RunStartedEvent started =
        RunStartedEvent.of(input.threadId(), input.runId())
            .withProtocolVersion(options.version().value())
            .withParentRunId(input.parentRunId())
            .withInput(options.echo() ? echo() : null);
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
  void emit(Event event) {
    verify(event);
    Runnable change = ledger.admit(event);
    verifier.accept(event);
    change.run();
    approvals.note(event);
    Clock clock = options.clock();
    Event stamped =
        clock == null || event.timestamp() != null ? event : event.withTimestamp(clock.millis());
    outbox.add(sink -> sink.accept(stamped));
  }

  /** Refuses an event with anything that the declared version does not have. It needs no lock. */
  void requireKnownMaterial(Event event) {
    Binder.DEFAULT
        .withVersion(options.version())
        .bind(
            Unbinder.toJson(event),
            Event.class,
            problem -> {
              throw new IllegalArgumentException(problem.message());
            });
  }

  MessageId newMessageId() {
    return MessageId.of(newId(id -> ledger.hasMessage(MessageId.of(id))));
  }

  ToolCallId newToolCallId() {
    return ToolCallId.of(newId(id -> ledger.hasCall(ToolCallId.of(id))));
  }

  InterruptId newInterruptId() {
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
    String supplied = options.newId();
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
        .withVersion(options.version())
        .withUnknownStripped()
        .bind(
            Unbinder.toJson(input),
            RunAgentInput.class,
            problem -> Log.warn("Left out of the echoed input: " + problem.message()));
  }
}
