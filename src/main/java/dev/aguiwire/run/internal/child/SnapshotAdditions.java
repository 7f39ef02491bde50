package dev.aguiwire.run.internal.child;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Account;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Turns a child's messages snapshot, which would wipe out the parent's messages, into the events
 * for whatever it adds to the child's answer.
 */
final class SnapshotAdditions {
  private final Set<MessageId> messages = new HashSet<>();

  private final Map<MessageId, StringBuilder> open = new HashMap<>();

  /** Some producers give a streamed message another id in their snapshot. */
  private final Set<String> texts = new HashSet<>();

  /** The child's calls and results, under its own ids. It is shown no snapshot. */
  private final Account account;

  SnapshotAdditions(RunAgentInput given, Limits limits) {
    this.account = new Account(limits, Transcript.of(given));
    given.messages().forEach(message -> messages.add(message.id()));
  }

  void observe(Event event) {
    if (event instanceof TextMessageContentEvent e) {
      messages.add(e.messageId());
      open.computeIfAbsent(e.messageId(), id -> new StringBuilder()).append(e.delta());
    } else if (event instanceof TextMessageEndEvent e && open.containsKey(e.messageId())) {
      texts.add(open.remove(e.messageId()).toString());
    } else if (event instanceof ToolCallStartEvent
        || event instanceof ToolCallEndEvent
        || event instanceof ToolCallResultEvent) {
      account.accept(event);
    }
  }

  /** Hands over the events, each of which must be observed before the next is made. */
  void addFrom(MessagesSnapshotEvent snapshot, Consumer<Event> events) {
    for (Message message : snapshot.messages()) {
      MessageId id = message.id();
      List<AttributableEvent<?>> own = new ArrayList<>();
      if (message instanceof AssistantMessage answer && !messages.contains(id)) {
        String text = requireNonNullElse(answer.content(), "");
        if (!text.isEmpty() && !wasStreamed(text)) {
          own.add(TextMessageStartEvent.of(id).withRole(TextMessageRole.ASSISTANT));
          own.add(TextMessageContentEvent.of(id, text));
          own.add(TextMessageEndEvent.of(id));
        }
      } else if (message instanceof ToolMessage result
          && account.ids().call(result.toolCallId().value()).result() == null) {
        own.add(ToolCallResultEvent.of(id, result.toolCallId(), result.content()));
      }
      for (ToolCall call : Messages.callsOf(message)) {
        if (account.ids().call(call.id().value()).name() == null) {
          own.add(ToolCallStartEvent.of(call.id(), call.function().name()).withParentMessageId(id));
          own.add(ToolCallArgsEvent.of(call.id(), call.function().arguments()));
          own.add(ToolCallEndEvent.of(call.id()));
        }
      }
      own.forEach(event -> events.accept(event.withSubagentRunId(message.subagentRunId())));
    }
  }

  private boolean wasStreamed(String text) {
    return texts.contains(text) || open.values().stream().anyMatch(text::contentEquals);
  }
}
