package dev.aguiwire.stream.internal.translate;

import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Removes what an older peer cannot read. Nothing is invented, and each loss of meaning is
 * reported.
 */
public final class Downgrades {
  private Downgrades() {}

  /** The event for a peer without subagents, or null if nothing is left of it. */
  public static @Nullable Event withoutSubagents(Event event, Consumer<Finding> warnings) {
    if (event instanceof SubagentStartedEvent
        || event instanceof SubagentFinishedEvent
        || event instanceof SubagentErrorEvent) {
      warnings.accept(
          loss(
              "/type",
              event.type().value() + " is dropped, since the peer is older than subagents"));
      return null;
    } else if (event instanceof AttributableEvent<?> tagged && event.subagentRunId() != null) {
      return withoutTag(tagged);
    } else if (event instanceof MessagesSnapshotEvent e) {
      return e.withMessages(withoutTags(e.messages()));
    } else if (event instanceof RunStartedEvent e && e.input() != null) {
      return e.withInput(withoutSubagents(e.input()));
    } else if (event instanceof RunFinishedEvent e
        && e.outcome() instanceof RunFinishedInterruptOutcome asked) {
      SubagentRunId none = null;
      return e.withOutcome(
          asked.withInterrupts(
              asked.interrupts().stream().map(each -> each.withSubagentRunId(none)).toList()));
    }
    return event;
  }

  /** The input for a peer without subagents. */
  public static RunAgentInput withoutSubagents(RunAgentInput input) {
    return input.withMessages(withoutTags(input.messages()));
  }

  /** The input for a peer whose content is always one string, and that knows no parent runs. */
  public static RunAgentInput withoutParts(RunAgentInput input, Consumer<Finding> warnings) {
    if (input.parentRunId() != null) {
      warnings.accept(
          loss("/parentRunId", "parentRunId is dropped, since the peer is older than that field"));
    }
    RunId none = null;
    return input.withParentRunId(none).withMessages(flattened(input.messages(), warnings));
  }

  /** The event for a peer whose content is always one string. */
  public static Event withoutParts(Event event, Consumer<Finding> warnings) {
    if (event instanceof ToolCallResultEvent e) {
      return e.withContent(flattened(e.content(), "/content", warnings));
    }
    return event instanceof MessagesSnapshotEvent e
        ? e.withMessages(flattened(e.messages(), warnings))
        : event;
  }

  private static Event withoutTag(AttributableEvent<?> event) {
    SubagentRunId none = null;
    return event.withSubagentRunId(none);
  }

  private static List<Message> withoutTags(List<Message> messages) {
    return messages.stream().map(message -> Messages.withTag(message, null)).toList();
  }

  private static List<Message> flattened(List<Message> messages, Consumer<Finding> warnings) {
    List<Message> flat = new ArrayList<>();
    for (Message message : messages) {
      MessageContent content = Messages.contentOf(message);
      String text =
          content == null
              ? Messages.textOf(message)
              : flattened(content, "/messages/" + flat.size() + "/content", warnings);
      flat.add(Messages.withText(message, text));
    }
    return flat;
  }

  private static String flattened(
      MessageContent content, String pointer, Consumer<Finding> warnings) {
    long lost = content.parts().stream().filter(part -> !(part instanceof TextPart)).count();
    if (lost > 0) {
      String parts =
          lost == 1 ? "1 part that is not text is" : lost + " parts that are not text are";
      warnings.accept(
          loss(pointer, parts + " dropped, since the peer is older than content parts"));
    }
    return content.text();
  }

  private static Finding loss(String pointer, String message) {
    return Findings.tolerated(Rule.LOSSY_TRANSLATION_WARNS, pointer, message)
        .withSeverity(Severity.WARNING);
  }
}
