package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.ItemKind;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.account.Move;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rule that a message or call of the request is not streamed again, which doubles its text. */
final class RepeatedHistoryRule {
  /**
   * Text that the request holds, and how much of it has been streamed again; -1 once it differs.
   */
  private static final class Repeat {
    final String held;
    final Consumer<Finding> start;
    int matched;

    Repeat(String held, Consumer<Finding> start) {
      this.held = held;
      this.start = start;
    }

    int matchedWith(String delta) {
      return matched >= 0 && held.startsWith(delta, matched) ? matched + delta.length() : -1;
    }
  }

  private final KnownIds ids;
  private final Reporter reporter;

  // Both by the account's entry for the message or call.
  private final Map<Object, String> held = new HashMap<>();
  private final Map<Object, Repeat> repeats = new HashMap<>();

  RepeatedHistoryRule(Account account, Reporter reporter, @Nullable RunAgentInput request) {
    this.ids = account.ids();
    this.reporter = reporter;
    learn(request);
  }

  /** Follows an event, and reports at the end of an item that was streamed again whole. */
  void accept(Lookup lookup) {
    Move move = lookup.move();
    if (lookup.event() instanceof RunStartedEvent start) {
      repeats.clear();
      learn(start.input());
    } else if (lookup.event() instanceof MessagesSnapshotEvent) {
      // The snapshot replaces the consumer's copies, so nothing is added to the request's any more.
      held.clear();
    } else if (move != null && move.action() == Move.Action.OPEN) {
      String text = held.isEmpty() ? null : held.remove(entryOf(lookup));
      if (text != null) {
        repeats.put(requireNonNull(entryOf(lookup)), new Repeat(text, reporter.later(true)));
      }
    } else if (move != null && !repeats.isEmpty() && repeats.containsKey(entryOf(lookup))) {
      Repeat repeat = requireNonNull(repeats.get(entryOf(lookup)));
      if (move.action() == Move.Action.CONTINUE) {
        repeat.matched = repeat.matchedWith(deltaOf(lookup.event()));
      } else if (repeats.remove(entryOf(lookup), repeat)
          && repeat.matched == repeat.held.length()) {
        repeat.start.accept(finding(move));
      }
    }
  }

  /** Reports a delta after which its item could not end, and changes nothing. */
  void judgeDelta(Lookup lookup, Move move) {
    Repeat repeat = repeats.isEmpty() ? null : repeats.get(entryOf(lookup));
    if (repeat != null && repeat.matchedWith(deltaOf(lookup.event())) == repeat.held.length()) {
      reporter.report(finding(move));
    }
  }

  private void learn(@Nullable RunAgentInput input) {
    for (Message message : input == null ? List.<Message>of() : Messages.known(input.messages())) {
      String text =
          message instanceof UserMessage user ? user.content().text() : Messages.textOf(message);
      if (!text.isEmpty() && !(message instanceof ToolMessage)) {
        held.put(ids.message(message.id().value()), text);
      }
      for (ToolCall call : Messages.callsOf(message)) {
        if (!call.function().arguments().isEmpty()) {
          held.put(ids.call(call.id().value()), call.function().arguments());
        }
      }
    }
  }

  private static @Nullable Object entryOf(Lookup lookup) {
    ItemKind kind = requireNonNull(lookup.move()).kind();
    return kind == ItemKind.TOOL_CALL
        ? lookup.call()
        : kind == ItemKind.SPAN ? null : lookup.message();
  }

  private static String deltaOf(Event event) {
    if (event instanceof TextMessageContentEvent e) {
      return e.delta();
    }
    return event instanceof ToolCallArgsEvent e
        ? e.delta()
        : ((ReasoningMessageContentEvent) event).delta();
  }

  private static Finding finding(Move move) {
    String what = (move.kind() == ItemKind.TOOL_CALL ? "call " : "message ") + quote(move.id());
    return Finding.of(
            Rule.HISTORY_RESTATED_AS_SNAPSHOTS,
            what + " is in the request and is streamed again, which doubles its text")
        .withPointer(move.kind().idPointer);
  }
}
