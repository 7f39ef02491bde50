package dev.aguiwire.run.internal.writer;

import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.internal.account.UnansweredCall;
import dev.aguiwire.stream.internal.reduce.MessageOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A request's messages, put in the form that a model accepts. */
public final class ModelHistory {
  /** The result of a call that will never get a real one. */
  public static final String ABANDONED = "The call was cancelled.";

  private ModelHistory() {}

  public static List<Message> of(RunAgentInput input, Predicate<String> isFrontendTool) {
    List<Message> own =
        MessageOrder.resultsBesideCalls(
            input.messages().stream()
                .filter(m -> !(m instanceof UnknownMessage || m instanceof ActivityMessage))
                .filter(m -> m.subagentRunId() == null)
                .toList());
    int lastUser = -1;
    int lastAssistant = -1;
    for (int i = 0; i < own.size(); i++) {
      lastUser = own.get(i) instanceof UserMessage ? i : lastUser;
      lastAssistant = own.get(i) instanceof AssistantMessage ? i : lastAssistant;
    }
    // The server calls that a resumed run is about to answer are not abandoned.
    List<ResumeEntry> resume = input.resume();
    int settled =
        resume == null || resume.isEmpty() ? own.size() : Math.min(lastUser, lastAssistant);
    List<Message> history = new ArrayList<>();
    int copied = 0;
    for (UnansweredCall open : UnansweredCall.all(own)) {
      if (open.message() < settled || isFrontendTool.test(open.call().function().name())) {
        history.addAll(own.subList(copied, open.message() + 1));
        copied = open.message() + 1;
        String id = open.call().id().value();
        history.add(ToolMessage.of(id + "-cancelled", id, ABANDONED).withError("cancelled"));
      }
    }
    history.addAll(own.subList(copied, own.size()));
    return List.copyOf(history);
  }
}
