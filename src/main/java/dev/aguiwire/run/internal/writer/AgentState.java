package dev.aguiwire.run.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentFinishedSuccessOutcome;
import dev.aguiwire.event.SubagentFinishedSuspendedOutcome;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.internal.account.FinishedRun;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The life of a run's own agent or of one subagent: what it has open, and how it ends.
 *
 * <p>{@link #write}, {@link #get}, {@link #tidy}, {@link #end}, {@link #report}, {@link #asks} and
 * the methods on cancellation take the run's lock. The others are called from within those.
 */
public final class AgentState {
  public final RunState run;
  public final @Nullable AgentState parent;
  public final @Nullable SubagentRunId id;
  public final Output output = new Output(this);
  public final AgentThread thread = new AgentThread();
  public final CompletableFuture<Event> ended = new CompletableFuture<>();

  /** Set before the agent is used. */
  public AgentWatch watch = AgentWatch.NONE;

  private final Set<AgentState> activeChildren = new LinkedHashSet<>();
  private final List<Runnable> cancelActions = new ArrayList<>();
  private final List<ToolCallId> calls = new ArrayList<>();

  /** The interrupts raised by this agent, and by those below it that have not failed. */
  private final List<Interrupt> interrupts = new ArrayList<>();

  private volatile @Nullable Ending ending;

  public AgentState(RunState run, @Nullable AgentState parent, @Nullable SubagentRunId id) {
    this.run = run;
    this.parent = parent;
    this.id = id;
  }

  /** Makes a change to an agent that must be open, and waits for its events to be delivered. */
  public void write(Runnable change) {
    get(
        () -> {
          change.run();
          return true;
        });
  }

  /** Like {@link #write}, for a change with a result. */
  public <T> T get(Supplier<T> change) {
    try {
      synchronized (run) {
        requireOpen();
        return change.get();
      }
    } finally {
      flush();
    }
  }

  /** Like {@link #write}, but does nothing once the agent has ended, which closed everything. */
  public void tidy(Runnable change) {
    synchronized (run) {
      if (!hasEnded()) {
        change.run();
      }
    }
    flush();
  }

  /** Counts tokens for as long as the run is open: those of an ended subagent were still spent. */
  public void report(TokenUsage usage) {
    run.root.tidy(
        () -> {
          TokenUsage counted = run.usage.add(usage);
          for (AgentState agent = this; agent != null; agent = agent.parent) {
            agent.watch.used(counted);
          }
          run.outbox.add(sink -> sink.tokensUsed(id, counted));
        });
  }

  public void emit(AttributableEvent<?> event) {
    run.emit(Objects.equals(event.subagentRunId(), id) ? event : event.withSubagentRunId(id));
    if (event instanceof ToolCallStartEvent call) {
      calls.add(call.toolCallId());
    }
    watch.emitted(event);
  }

  public void closeIfOpen(ItemKind kind, String itemId) {
    Item item = run.account.items().unclosed(kind, itemId, id);
    if (item != null && Objects.equals(item.opening().tag(), id)) {
      Event closer = run.account.closerOf(item);
      run.emit(closer);
      watch.emitted(closer);
    }
  }

  /** Ends a call's arguments without taking that for the start of its tool. */
  public void queueCall(ToolCallId call) {
    watch.queued(call);
    closeIfOpen(ItemKind.TOOL_CALL, call.value());
  }

  public void closeItems() {
    List<Item> open = new ArrayList<>(run.account.items().openedBy(id));
    Collections.reverse(open);
    open.forEach(item -> run.emit(run.account.closerOf(item)));
  }

  public boolean isIdle() {
    return run.account.items().openedBy(id).isEmpty() && activeChildren.isEmpty();
  }

  /** Announces a subagent as the event describes it, under the id to continue or a new one. */
  public AgentState openChild(SubagentStartedEvent description, @Nullable SubagentRunId continued) {
    output.endMessage();
    SubagentRunId childId = run.claimSubagentId(continued);
    SubagentStartedEvent started =
        description.withSubagentRunId(childId).withParentSubagentRunId(id);
    run.emit(started);
    AgentState child = new AgentState(run, this, childId);
    child.watch = watch.subagent(child, started);
    activeChildren.add(child);
    return child;
  }

  public void interrupt(Interrupt interrupt) {
    if (run.interrupts.containsKey(interrupt.id())) {
      throw new IllegalArgumentException(
          "this run has an interrupt " + Text.quote(interrupt.id().value()) + " already");
    }
    Interrupt owned = interrupt.withSubagentRunId(id);
    run.interrupts.put(owned.id(), owned);
    interrupts.add(owned);
  }

  /** Tells whether finishing now would put all these questions to the client. */
  public boolean asks(List<Interrupt> questions) {
    Set<InterruptId> held = new HashSet<>();
    synchronized (run) {
      interrupts.forEach(interrupt -> held.add(interrupt.id()));
    }
    return !questions.isEmpty() && questions.stream().allMatch(each -> held.contains(each.id()));
  }

  /** Returns how the agent ended, or null if it has not. */
  public @Nullable Ending ending() {
    return ending;
  }

  public boolean hasEnded() {
    return ending != null;
  }

  public boolean isCancelled() {
    Ending how = ending;
    return how != null && how.kind() == Ending.Kind.CANCELLED;
  }

  public void onCancel(Runnable action) {
    synchronized (run) {
      if (!hasEnded()) {
        cancelActions.add(action);
        return;
      }
    }
    if (isCancelled()) {
      runQuietly(action);
    }
  }

  /** Ends the agent and all below it. Only the first ending counts. */
  public void end(Ending how) {
    stop(how);
    if (how.kind() == Ending.Kind.CANCELLED) {
      run.outbox.flushUnlessBusy();
    } else {
      run.outbox.flush(this::isCancelled);
    }
  }

  /** Cancels for a caller that a stalled client must not hold up, unless it is the agent itself. */
  public void cancel() {
    boolean deliversHere = thread.is(Thread.currentThread()) || run.outbox.isBusy();
    stop(Ending.CANCELLED);
    if (deliversHere) {
      run.outbox.flushUnlessBusy();
    } else {
      run.outbox.flushElsewhere();
    }
  }

  private void stop(Ending how) {
    List<AgentState> closed = new ArrayList<>();
    synchronized (run) {
      if (!hasEnded()) {
        conclude(how, closed);
      }
    }
    // No action is added once an agent has ended, so the lists need no lock.
    for (AgentState agent : closed) {
      if (agent.isCancelled()) {
        agent.cancelActions.forEach(AgentState::runQuietly);
      }
      agent.cancelActions.clear();
    }
    for (AgentState agent : closed) {
      if (agent.isCancelled()) {
        run.outbox.interruptUnlessInSink(agent.thread);
      }
    }
  }

  private void conclude(Ending how, List<AgentState> closed) {
    // A loop and not recursion: a remote child decides how deep its subagents nest.
    List<AgentState> family = new ArrayList<>(List.of(this));
    for (int i = 0; i < family.size(); i++) {
      family.addAll(family.get(i).activeChildren);
    }
    for (int i = family.size() - 1; i > 0; i--) {
      AgentState below = family.get(i);
      boolean waits = how.isOrderly() && !below.interrupts.isEmpty();
      below.close(waits ? Ending.SUSPENDED : Ending.CANCELLED);
      closed.add(below);
    }
    close(how);
    closed.add(this);
  }

  private void close(Ending how) {
    RunOutcome outcome = outcomeOf(how);
    watch.abandonTools(outcome.equals(RunOutcome.SUCCESS) ? RunOutcome.CANCELLED : outcome);
    closeItems();
    Event last;
    if (parent == null) {
      last = terminalEvent(how);
    } else {
      parent.activeChildren.remove(this);
      if (how.isOrderly()) {
        parent.interrupts.addAll(interrupts);
      } else {
        output.abandon(calls);
      }
      last = subagentEvent(requireNonNull(id), how);
    }
    watch.end(
        last instanceof RunFinishedEvent finished
            ? FinishedRun.of(finished, run.account).outcome()
            : outcome,
        how.kind() == Ending.Kind.FAILED ? how.code() : null);
    run.emit(last);
    ending = how;
    if (parent == null) {
      run.outbox.addClose();
    }
    if (isCancelled()) {
      run.outbox.afterwards(thread::interrupt);
    }
    run.outbox.afterwards(() -> ended.complete(last));
  }

  private RunOutcome outcomeOf(Ending how) {
    return switch (how.kind()) {
      case FAILED -> RunOutcome.FAILED;
      case CANCELLED -> RunOutcome.CANCELLED;
      case SUSPENDED -> RunOutcome.INTERRUPTED;
      case FINISHED -> interrupts.isEmpty() ? RunOutcome.SUCCESS : RunOutcome.INTERRUPTED;
    };
  }

  private Event terminalEvent(Ending how) {
    List<TokenUsage> usage = run.usage.entries();
    if (how.kind() == Ending.Kind.FAILED) {
      return RunErrorEvent.of(how.message()).withCode(how.code()).withUsage(usage);
    }
    return RunFinishedEvent.of(run.input.threadId(), run.input.runId())
        .withResult(how.result())
        .withOutcome(outcome(how))
        .withUsage(usage);
  }

  private RunFinishedOutcome outcome(Ending how) {
    if (how.kind() == Ending.Kind.CANCELLED) {
      return RunFinishedCancelledOutcome.of();
    }
    if (!interrupts.isEmpty()) {
      return RunFinishedInterruptOutcome.of(interrupts);
    }
    // A list has to be exact, and so names the calls that only a snapshot has answered too.
    KnownIds ids = run.account.ids();
    return RunFinishedSuccessOutcome.of()
        .withPendingToolCallIds(
            ids.pendingCalls().isEmpty() ? null : List.copyOf(ids.callsWithoutResult()));
  }

  private Event subagentEvent(SubagentRunId self, Ending how) {
    if (!how.isOrderly()) {
      return SubagentErrorEvent.of(self, how.message()).withCode(how.code());
    }
    SubagentFinishedEvent finished = SubagentFinishedEvent.of(self).withResult(how.result());
    if (how.kind() == Ending.Kind.FINISHED && interrupts.isEmpty()) {
      return finished.withOutcome(SubagentFinishedSuccessOutcome.of());
    }
    List<InterruptId> own =
        interrupts.stream().filter(i -> self.equals(i.subagentRunId())).map(Interrupt::id).toList();
    return finished.withOutcome(
        SubagentFinishedSuspendedOutcome.of().withInterruptIds(own.isEmpty() ? null : own));
  }

  private void requireOpen() {
    String subject = parent == null ? "the run" : "the subagent";
    if (isCancelled()) {
      throw new CancellationException(subject + " was cancelled");
    }
    if (hasEnded()) {
      throw new IllegalStateException(
          subject + " has ended; an agent that goes on in callbacks must call keepOpen() first");
    }
  }

  // Nobody waits for a stalled client on behalf of an agent that has nothing more to say.
  private void flush() {
    if (hasEnded()) {
      run.outbox.flushUnlessBusy();
    } else {
      run.outbox.flush(this::isCancelled);
    }
  }

  private static void runQuietly(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      Diagnostics.warn("An action given to onCancel failed", e);
    }
  }
}
