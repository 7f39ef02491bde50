package dev.aguiwire.run.internal.writer;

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
import dev.aguiwire.stream.internal.reduce.MessageOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request's messages, put in the form that a model accepts. */
public final class ModelHistory {
  /** The result of a call that will never get a real one. */
  static final String ABANDONED = "The call was cancelled.";

  /** Comparable, so that ids with one hash code stay cheap. */
  private record Call(int holder, ToolCallId id) implements Comparable<Call> {
    @Override
    public int compareTo(Call other) {
      return holder != other.holder
          ? Integer.compare(holder, other.holder)
          : id.compareTo(other.id);
    }
  }

  private ModelHistory() {}

  public static List<Message> of(RunAgentInput input, Predicate<String> isFrontendTool) {
    List<Message> own =
        MessageOrder.resultsBesideCalls(
            input.messages().stream()
                .filter(m -> !(m instanceof UnknownMessage || m instanceof ActivityMessage))
                .filter(m -> m.subagentRunId() == null)
                .toList());
    // By position, since a model may have used one id in several turns.
    Map<ToolCallId, Integer> holders = new HashMap<>();
    Set<Call> answered = new HashSet<>();
    int lastUser = -1;
    int lastAssistant = -1;
    for (int i = 0; i < own.size(); i++) {
      if (own.get(i) instanceof ToolMessage result) {
        answered.add(new Call(holders.getOrDefault(result.toolCallId(), -1), result.toolCallId()));
      } else if (own.get(i) instanceof UserMessage) {
        lastUser = i;
      } else if (own.get(i) instanceof AssistantMessage) {
        lastAssistant = i;
        for (ToolCall call : calls(own.get(i))) {
          holders.put(call.id(), i);
        }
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
        if (!awaited && !answered.contains(new Call(i, call.id()))) {
          String id = call.id().value();
          history.add(ToolMessage.of(id + "-cancelled", id, ABANDONED).withError("cancelled"));
        }
      }
    }
    return List.copyOf(history);
  }

  /** Returns the first call under each of these ids, unless the id has a result. */
  public static List<ToolCall> unanswered(List<Message> history, Set<@Nullable ToolCallId> ids) {
    Map<ToolCallId, ToolCall> found = new LinkedHashMap<>();
    Set<ToolCallId> answered = new HashSet<>();
    for (Message message : history) {
      for (ToolCall call : calls(message)) {
        if (ids.contains(call.id())) {
          found.putIfAbsent(call.id(), call);
        }
      }
      if (message instanceof ToolMessage result) {
        answered.add(result.toolCallId());
      }
    }
    found.keySet().removeIf(answered::contains);
    return List.copyOf(found.values());
  }

  public static List<ToolCall> calls(Message message) {
    return message instanceof AssistantMessage assistant
        ? requireNonNullElse(assistant.toolCalls(), List.of())
        : List.of();
  }
}
