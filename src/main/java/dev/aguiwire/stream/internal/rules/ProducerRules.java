package dev.aguiwire.stream.internal.rules;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import org.jspecify.annotations.Nullable;

/** The rules that bind a producer but give a consumer nothing to do, as a checker applies them. */
public final class ProducerRules {
  private final SubagentRules subagents;
  private final RunIdRules runIds;
  private final MessageIdRules messageIds;
  private final ToolCallRules toolCalls;
  private final RepeatedHistoryRule repeats;
  private final EchoedInputRules echoes;

  /** The rules over this account, for the answer to a request that may be unknown. */
  public ProducerRules(
      Account account,
      Reporter reporter,
      Uncertainty uncertainty,
      @Nullable RunAgentInput request) {
    subagents = new SubagentRules(account, reporter, uncertainty);
    runIds = new RunIdRules(reporter, request);
    messageIds = new MessageIdRules(account, reporter, uncertainty);
    toolCalls = new ToolCallRules(account, reporter, uncertainty);
    repeats = new RepeatedHistoryRule(account, reporter, request);
    echoes = new EchoedInputRules(account, reporter);
  }

  /** Takes an event as it was recorded, whether or not it makes sense. */
  public void recorded(Event event) {
    if (event instanceof SubagentFinishedEvent e) {
      subagents.noteEnd(e.subagentRunId());
    } else if (event instanceof SubagentErrorEvent e) {
      subagents.noteEnd(e.subagentRunId());
    }
  }

  /** Reports the breaches of an event that makes sense, before the account takes it in. */
  public void judge(Lookup lookup) {
    if (lookup.tag() != null) {
      subagents.judgeTagged(lookup, lookup.tag());
    }
    Event event = lookup.event();
    Move move = lookup.move();
    // Nearly every event continues or ends an item, and only one rule has a use for those.
    if (move != null && move.action() != Move.Action.OPEN) {
      repeats.accept(lookup);
      return;
    }
    if (event instanceof RunStartedEvent) {
      runIds.check(event);
      subagents.startRun();
    } else if (event instanceof RunFinishedEvent || event instanceof RunErrorEvent) {
      runIds.check(event);
      subagents.judgeEndOfRun();
    }
    if (event instanceof RunFinishedEvent finish) {
      toolCalls.judgeOutcome(finish.outcome());
    }
    messageIds.judge(lookup);
    toolCalls.judge(lookup);
    repeats.accept(lookup);
    echoes.check(event);
  }

  /** Reports what only the end of the stream shows. */
  public void end() {
    runIds.end();
  }
}
