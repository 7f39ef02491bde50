package dev.aguiwire.run;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.message.UserMessage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A request's messages, put in the form that a model accepts. */
final class History {
  /** The result of a call that will never get a real one. */
  static final String ABANDONED = "The call was cancelled.";

  private History() {}

  static List<Message> of(RunAgentInput input, Predicate<String> isFrontendTool) {
    List<Message> own =
        input.messages().stream()
            .filter(m -> !(m instanceof UnknownMessage || m instanceof ActivityMessage))
            .filter(m -> m.subagentRunId() == null)
            .toList();
    Set<ToolCallId> answered = new HashSet<>();
    int lastUser = -1;
    int lastAssistant = -1;
    for (int i = 0; i < own.size(); i++) {
      if (own.get(i) instanceof ToolMessage result) {
        answered.add(result.toolCallId());
      } else if (own.get(i) instanceof UserMessage) {
        lastUser = i;
      } else if (own.get(i) instanceof AssistantMessage) {
        lastAssistant = i;
      }
    }
    // The server calls that a resumed run is about to answer are not abandoned.
    List<ResumeEntry> resume = input.resume();
    int settled =
        resume == null || resume.isEmpty() ? own.size() : Math.min(lastUser, lastAssistant);
    List<Message> history = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      history.add(own.get(i));
      for (ToolCall call : calls(own.get(i))) {
        boolean awaited = i >= settled && !isFrontendTool.test(call.function().name());
        if (!awaited && !answered.contains(call.id())) {
          String id = call.id().value();
          history.add(ToolMessage.of(id + "-cancelled", id, ABANDONED).withError("cancelled"));
        }
      }
    }
    return List.copyOf(history);
  }

  static List<ToolCall> calls(Message message) {
    return message instanceof AssistantMessage assistant
        ? requireNonNullElse(assistant.toolCalls(), List.of())
        : List.of();
  }
}
