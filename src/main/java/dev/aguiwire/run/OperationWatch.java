package dev.aguiwire.run;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.AgentWatch;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.UsageTotals;
import dev.aguiwire.stream.RunOutcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what one agent does into operations, and has listeners called outside the run's lock. */
final class OperationWatch implements AgentWatch {
  private final List<RunListener> listeners;
  private final AgentState agent;
  private final Operation operation;

  /** The watch that begins and ends the operation: another's, for the run of a local child. */
  private final OperationWatch owner;

  /** The tools under way in the whole run, since any agent may answer a call. */
  private final Map<ToolCallId, Operation> tools;

  private final Set<ToolCallId> ownTools = new LinkedHashSet<>();
  private final Set<ToolCallId> unstarted = new HashSet<>();
  private final UsageTotals usage = new UsageTotals();
  private volatile @Nullable Throwable failure;
  private boolean relays;

  private OperationWatch(
      List<RunListener> listeners,
      AgentState agent,
      Operation operation,
      @Nullable OperationWatch owner,
      Map<ToolCallId, Operation> tools) {
    this.listeners = listeners;
    this.agent = agent;
    this.operation = operation;
    this.owner = owner == null ? this : owner;
    this.tools = tools;
  }

  /** Returns the watch of a run's own agent. The run of a local child is its parent's subagent. */
  static AgentWatch ofRun(AgentState root, RunOptions options) {
    List<RunListener> listeners = options.listeners();
    if (listeners.isEmpty()) {
      return NONE;
    }
    if (options.subagent() instanceof OperationWatch outer) {
      return new OperationWatch(listeners, root, outer.operation, outer, new ConcurrentHashMap<>());
    }
    Operation run = Operation.ofRun(options.principal(), root.run.input);
    var watch = new OperationWatch(listeners, root, run, null, new ConcurrentHashMap<>());
    watch.tell(listener -> listener.onStart(run));
    return watch;
  }

  @Override
  public void emitted(Event event) {
    if (relays) {
      return;
    }
    if (event instanceof ToolCallStartEvent start) {
      if (agent.run.isAnswerable(start.toolCallId())) {
        unstarted.add(start.toolCallId());
      }
    } else if (event instanceof ToolCallEndEvent end) {
      startIfUnstarted(end.toolCallId());
    } else if (event instanceof ToolCallResultEvent result) {
      startIfUnstarted(result.toolCallId());
      endTool(result.toolCallId(), RunOutcome.SUCCESS, null);
    }
  }

  private void startIfUnstarted(ToolCallId call) {
    if (unstarted.contains(call)) {
      startTool(call);
    }
  }

  @Override
  public AgentWatch subagent(AgentState child, SubagentStartedEvent started) {
    if (relays) {
      return NONE;
    }
    ToolCallId call = started.parentToolCallId();
    Operation above = call == null ? operation : tools.getOrDefault(call, operation);
    Operation subagent = above.subagent(started.name(), started.subagentRunId());
    tell(listener -> listener.onStart(subagent));
    return new OperationWatch(listeners, child, subagent, null, tools);
  }

  @Override
  public void relaysChild() {
    relays = true;
  }

  @Override
  public void used(TokenUsage tokens) {
    usage.add(tokens);
  }

  @Override
  public void queued(ToolCallId call) {
    unstarted.remove(call);
  }

  @Override
  public void startTool(ToolCallId call) {
    unstarted.remove(call);
    String name = agent.run.account.ids().call(call.value()).name();
    if (name != null && !tools.containsKey(call)) {
      Operation tool = operation.tool(name, call);
      tools.put(call, tool);
      ownTools.add(call);
      tell(listener -> listener.onStart(tool));
    }
  }

  @Override
  public void endTool(ToolCallId call, RunOutcome outcome, @Nullable Throwable cause) {
    ownTools.remove(call);
    Operation tool = tools.remove(call);
    if (tool != null) {
      tool.end(outcome, cause, null, List.of());
      tell(listener -> listener.onEnd(tool));
    }
  }

  @Override
  public void blame(Throwable cause) {
    if (owner.failure == null) {
      owner.failure = cause;
    }
  }

  @Override
  public void abandonTools(RunOutcome outcome) {
    unstarted.clear();
    List.copyOf(ownTools).forEach(call -> endTool(call, outcome, failureIf(outcome)));
  }

  @Override
  public void end(RunOutcome outcome, @Nullable String errorCode) {
    if (owner == this) {
      operation.end(
          outcome, failureIf(outcome), errorCode, requireNonNullElse(usage.entries(), List.of()));
      tell(listener -> listener.onEnd(operation));
    }
  }

  private @Nullable Throwable failureIf(RunOutcome outcome) {
    return outcome.equals(RunOutcome.FAILED) ? owner.failure : null;
  }

  @Override
  public Runnable enter() {
    return enter(operation);
  }

  @Override
  public Runnable enterTool(ToolCallId call) {
    return enter(tools.get(call));
  }

  private Runnable enter(@Nullable Operation entered) {
    Deque<AutoCloseable> scopes = new ArrayDeque<>();
    if (entered != null && entered.outcome() == null) {
      listeners.forEach(listener -> quietly(() -> scopes.push(listener.onEnter(entered))));
    }
    return () -> scopes.forEach(OperationWatch::quietly);
  }

  private void tell(Consumer<RunListener> news) {
    agent.run.afterwards(() -> listeners.forEach(listener -> quietly(() -> news.accept(listener))));
  }

  private static void quietly(AutoCloseable call) {
    try {
      call.close();
    } catch (Exception | Error e) {
      Diagnostics.warn("A run listener failed", e);
    }
  }
}
