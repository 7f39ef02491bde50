package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Item;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The rules as a run writer applies them: the first breach refuses the event, and the account stays
 * as it was. A writer must be able to end at any time, so it also refuses an event after which the
 * ending would be a breach. The ids of runs and the order of subagents are its own work, and are
 * not judged.
 */
public final class WriterRules {
  private final Account account;
  private final OrderRules order;
  private final TargetRules targets;
  private final MessageIdRules messageIds;
  private final ToolCallRules toolCalls;
  private final RepeatedHistoryRule repeats;

  /** The rules over the account of a run that answers this request. */
  public WriterRules(Account account, RunAgentInput request) {
    var uncertainty = new Uncertainty(request);
    this.account = account;
    this.order = new OrderRules(account, WriterRules::refuse);
    this.targets = new TargetRules(account, WriterRules::refuse);
    this.messageIds = new MessageIdRules(account, WriterRules::refuse, uncertainty);
    this.toolCalls = new ToolCallRules(account, WriterRules::refuse, uncertainty);
    this.repeats = new RepeatedHistoryRule(account, WriterRules::refuse, request);
  }

  /**
   * Judges an event, and changes nothing.
   *
   * @throws IllegalStateException if a consumer would stop at it
   * @throws IllegalArgumentException if it breaks another rule
   */
  public Lookup judge(Event event) {
    Lookup lookup = account.lookUp(event);
    order.judge(lookup);
    if (lookup.patchFailure() != null) {
      throw new IllegalArgumentException(
          "the patch does not apply: " + lookup.patchFailure().getMessage(), lookup.patchFailure());
    }
    targets.judge(lookup);
    Move move = lookup.move();
    if (move != null && move.action() == Move.Action.CONTINUE) {
      repeats.judgeDelta(lookup, move);
      return lookup;
    }
    messageIds.judge(lookup);
    toolCalls.judge(lookup);
    if (event instanceof MessagesSnapshotEvent snapshot) {
      snapshot.messages().forEach(each -> EncryptedTypeRule.judge(each, "", WriterRules::refuse));
      requireOpenItemsIn(snapshot.messages());
    } else if (event instanceof ActivitySnapshotEvent e && !Objects.equals(e.replace(), false)) {
      requireNoOpenCallIn(requireNonNull(lookup.message()));
    } else if (event instanceof ToolCallStartEvent start) {
      requireUnanswered(start.toolCallId(), requireNonNull(lookup.call()));
    }
    return lookup;
  }

  /** Has the account take in an event, or throws as {@link #judge} does, or at a limit. */
  public void accept(Event event) {
    Lookup lookup = judge(event);
    account.apply(lookup);
    repeats.accept(lookup);
  }

  /** Throws unless the call, once it has ended, may be given a result. */
  public void requireAnswerable(ToolCallId id) {
    toolCalls.judgeResult(id, account.ids().call(id.value()), null);
  }

  private void requireOpenItemsIn(List<Message> snapshot) {
    Set<String> messages = new HashSet<>();
    Set<String> calls = new HashSet<>();
    for (Message message : snapshot) {
      messages.add(message.id().value());
      Messages.callsOf(message).forEach(call -> calls.add(call.id().value()));
    }
    Predicate<Role> spared = Messages.sparedBy(snapshot);
    for (Item item : account.items().unclosed()) {
      Move open = item.opening();
      boolean kept =
          switch (open.kind()) {
            case TEXT, REASONING ->
                messages.contains(open.id())
                    || spared.test(
                        requireNonNull(account.ids().heldAs(account.ids().message(open.id()))));
            case TOOL_CALL -> calls.contains(open.id());
            case SPAN, STEP, SUBAGENT -> true;
          };
      if (!kept) {
        String message =
            "the snapshot lacks "
                + open.describe()
                + ", which is open; endMessage() ends running text";
        refuse(Findings.fatal(Rule.SNAPSHOT_KEEPS_OPEN_ITEMS, "/messages", message));
      }
    }
  }

  /** A call can make a message under an id that the producer has never used for one. */
  private void requireNoOpenCallIn(KnownMessage replaced) {
    if (Role.ASSISTANT.equals(account.ids().heldAs(replaced))) {
      for (Item item : account.items().unclosed()) {
        if (item.isCallIn(replaced)) {
          refuse(
              Finding.of(
                  Rule.MESSAGE_ID_UNIQUE,
                  "the activity would replace the message that holds "
                      + item.opening().describe()));
        }
      }
    }
  }

  /** The run would have to list the call as pending, or else answer it a second time. */
  private void requireUnanswered(ToolCallId id, KnownCall call) {
    KnownIds ids = account.ids();
    if (ids.holdsResultOf(call) && !ids.hasResultInRun(call)) {
      refuse(
          Finding.of(Rule.TOOL_RESULT_ONCE, "call " + quote(id.value()) + " has a result already"));
    }
  }

  private static void refuse(Finding finding) {
    if (finding.rule().equals(Rule.TOOL_RESULT_AFTER_END)) {
      return; // Only advice, and a relayed child may not follow it.
    }
    String message = finding.rule().id() + ": " + finding.message();
    throw finding.failsConsumer()
        ? new IllegalStateException(message)
        : new IllegalArgumentException(message);
  }
}
