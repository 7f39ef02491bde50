package dev.aguiwire.host;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Folds one stream into statuses. It takes events as any producer sends them, chunks included, and
 * passes over those that make no sense where they stand.
 */
final class StatusFold {

  private record Call(StatusUnit caller, String tool) {}

  private final StatusBoard board;
  private final String principal;
  private final Consumer<RunStatus> published;
  private final Map<SubagentRunId, StatusUnit> subagents = new LinkedHashMap<>();
  private final Map<ToolCallId, Call> unanswered = new LinkedHashMap<>();
  private final Map<MessageId, StatusUnit> authors = new HashMap<>();
  private @Nullable StatusUnit root;

  StatusFold(StatusBoard board, String principal, Consumer<RunStatus> published) {
    this.board = board;
    this.principal = principal;
    this.published = published;
  }

  void accept(Event event) {
    if (event instanceof RunStartedEvent started) {
      endRun();
      var identity =
          new RunStatus.Identity(
              principal, started.threadId(), started.runId(), null, null, null, board.now());
      root = new StatusUnit(identity, board.newSlot(), null);
      refresh(root);
    } else if (root != null) {
      acceptInRun(root, event);
    }
  }

  void change(@Nullable SubagentRunId subagent, Consumer<StatusUnit> change) {
    if (root != null) {
      StatusUnit unit = unit(root, subagent);
      change.accept(unit);
      refresh(unit);
    }
  }

  void addTokens(@Nullable SubagentRunId subagent, TokenUsage tokens) {
    if (root == null) {
      return;
    }
    for (StatusUnit unit = unit(root, subagent); unit != null; unit = unit.parent) {
      unit.addTokens(tokens);
      if (!unit.hasEnded()) {
        board.show(unit.slot, unit.status(board.now()));
      }
    }
  }

  /** Removes whatever is left of the current run, the latest subagent first. */
  void endRun() {
    if (root == null) {
      return;
    }
    List<StatusUnit> units = new ArrayList<>(subagents.values());
    Collections.reverse(units);
    units.add(root);
    units.forEach(this::remove);
    root = null;
    subagents.clear();
    unanswered.clear();
    authors.clear();
  }

  private void acceptInRun(StatusUnit run, Event event) {
    SubagentRunId tag = event.subagentRunId();
    if (event instanceof TextMessageStartEvent e) {
      startMessage(unit(run, tag), e.messageId());
    } else if (event instanceof ReasoningMessageStartEvent e) {
      startMessage(unit(run, tag), e.messageId());
    } else if (event instanceof ReasoningStartEvent) {
      change(tag, StatusUnit::startMessage);
    } else if (event instanceof TextMessageChunkEvent e) {
      startMessage(unit(run, tag), e.messageId());
    } else if (event instanceof ReasoningMessageChunkEvent e) {
      startMessage(unit(run, tag), e.messageId());
    } else if (event instanceof ToolCallStartEvent e) {
      startCall(caller(run, tag, e.parentMessageId()), e.toolCallId(), e.toolCallName());
    } else if (event instanceof ToolCallChunkEvent e) {
      startCall(caller(run, tag, e.parentMessageId()), e.toolCallId(), e.toolCallName());
    } else if (event instanceof ToolCallResultEvent e) {
      answerCall(e.toolCallId());
    } else if (event instanceof SubagentStartedEvent e) {
      announce(run, e);
    } else if (event instanceof SubagentFinishedEvent || event instanceof SubagentErrorEvent) {
      StatusUnit unit = unit(run, tag);
      remove(unit);
      refresh(requireNonNull(unit.parent));
    } else if (event instanceof RunFinishedEvent e) {
      awaitClient(run, e.outcome());
      finish(run, e.usage());
    } else if (event instanceof RunErrorEvent e) {
      finish(run, e.usage());
    }
  }

  private void startMessage(StatusUnit unit, @Nullable MessageId id) {
    if (id != null && authors.putIfAbsent(id, unit) == null) {
      unit.startMessage();
      refresh(unit);
    }
  }

  private StatusUnit caller(
      StatusUnit run, @Nullable SubagentRunId tag, @Nullable MessageId parentMessage) {
    return tag == null ? authors.getOrDefault(parentMessage, run) : unit(run, tag);
  }

  private void startCall(StatusUnit unit, @Nullable ToolCallId id, @Nullable String tool) {
    if (id != null && tool != null && unanswered.putIfAbsent(id, new Call(unit, tool)) == null) {
      unit.startCall(id, tool);
      refresh(unit);
    }
  }

  private void answerCall(ToolCallId id) {
    Call call = unanswered.remove(id);
    if (call != null) {
      call.caller().answerCall(id);
      refresh(call.caller());
    }
  }

  private void announce(StatusUnit run, SubagentStartedEvent event) {
    if (!subagents.containsKey(event.subagentRunId())) {
      StatusUnit parent = subagents.getOrDefault(event.parentSubagentRunId(), run);
      add(parent, event.subagentRunId(), event.name());
      refresh(parent);
    }
  }

  /** Has the last status of a run that stops for its client say what it stops for. */
  private void awaitClient(StatusUnit run, @Nullable RunFinishedOutcome outcome) {
    if (outcome instanceof RunFinishedInterruptOutcome asking && !asking.interrupts().isEmpty()) {
      run.waitOn(asking.interrupts().get(0).reason());
    } else if (!(outcome instanceof RunFinishedCancelledOutcome) && !unanswered.isEmpty()) {
      run.waitOn(unanswered.values().iterator().next().tool());
    }
  }

  private void finish(StatusUnit run, @Nullable List<TokenUsage> usage) {
    if (usage != null && !usage.isEmpty()) {
      run.setTokens(usage);
    }
    endRun();
  }

  private StatusUnit unit(StatusUnit run, @Nullable SubagentRunId tag) {
    if (tag == null) {
      return run;
    }
    StatusUnit known = subagents.get(tag);
    return known != null ? known : add(run, tag, null);
  }

  private StatusUnit add(StatusUnit parent, SubagentRunId id, @Nullable String name) {
    RunStatus.Identity above = parent.identity;
    var identity =
        new RunStatus.Identity(
            principal,
            above.threadId(),
            above.runId(),
            id,
            above.subagentRunId(),
            name,
            board.now());
    StatusUnit unit = new StatusUnit(identity, board.newSlot(), parent);
    subagents.put(id, unit);
    refresh(unit);
    return unit;
  }

  private void refresh(StatusUnit unit) {
    if (!unit.hasEnded() && unit.hasNews()) {
      publish(unit);
    }
  }

  private void remove(StatusUnit unit) {
    if (!unit.hasEnded()) {
      unit.end();
      publish(unit);
    }
  }

  private void publish(StatusUnit unit) {
    RunStatus status = unit.status(board.now());
    board.show(unit.slot, status);
    published.accept(status);
  }
}
