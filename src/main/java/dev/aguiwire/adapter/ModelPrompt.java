package dev.aguiwire.adapter;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.internal.writer.Attachments;
import dev.aguiwire.run.internal.writer.ModelHistory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The messages of a request and of its run so far, as {@link ModelRun#history} promises them. */
final class ModelPrompt {
  private static final String NOTHING_SAID = "[The user has not written anything.]";

  private final RunAgentInput input;
  private final List<Message> messages = new ArrayList<>();

  ModelPrompt(RunAgentInput input, ModelSettings settings) {
    this.input = input.withResume(null);
    List<Message> own = input.messages().stream().filter(m -> m.subagentRunId() == null).toList();
    List<Message> filtered =
        new ArrayList<>(settings.filter.apply(latestTurns(own, settings.maxMessages)));
    ensureUser(filtered);
    addContext(filtered);
    settings.history.apply(filtered).forEach(message -> messages.add(usable(message, settings)));
    ensureUser(messages);
  }

  private static void ensureUser(List<Message> messages) {
    if (messages.stream().noneMatch(UserMessage.class::isInstance)) {
      messages.add(0, fromUser(NOTHING_SAID));
    }
  }

  private static List<Message> latestTurns(List<Message> all, int most) {
    int from = all.size();
    int count = 0;
    for (int i = all.size() - 1; i >= 0; i--) {
      Message message = all.get(i);
      if (message instanceof UserMessage
          || message instanceof AssistantMessage
          || message instanceof ToolMessage) {
        count++;
      }
      if (count > most && from < all.size()) {
        Stream<Message> instructions =
            all.subList(0, from).stream()
                .filter(m -> m instanceof SystemMessage || m instanceof DeveloperMessage);
        return Stream.concat(instructions, all.subList(from, all.size()).stream()).toList();
      }
      from = message instanceof UserMessage ? i : from;
    }
    return all;
  }

  private static Message usable(Message message, ModelSettings settings) {
    if (message instanceof DeveloperMessage developer) {
      return SystemMessage.of(developer.id(), developer.content());
    }
    if (Attachments.map(message, part -> ModelMedia.usable(part, settings.mediaTypes))
        instanceof UserMessage user) {
      List<ContentPart> parts =
          user.content().parts().stream()
              .filter(part -> !(part instanceof TextPart text && text.text().isBlank()))
              .toList();
      return user.withContent(
          parts.isEmpty() ? MessageContent.of(NOTHING_SAID) : MessageContent.of(parts));
    }
    return message;
  }

  /**
   * The context is the client's word, so it is not given as an instruction. It comes late, where a
   * change leaves the provider's cache of the earlier turns valid.
   */
  private void addContext(List<Message> history) {
    if (input.contextOrEmpty().isEmpty()) {
      return;
    }
    int lastUser = history.size() - 1;
    while (!(history.get(lastUser) instanceof UserMessage)) {
      lastUser--;
    }
    String context =
        input.contextOrEmpty().stream()
            .map(entry -> "- " + entry.description() + ": " + entry.value())
            .collect(joining("\n", "Context from the application:\n", ""));
    history.add(lastUser, fromUser(context));
  }

  private static UserMessage fromUser(String text) {
    return UserMessage.of(MessageId.random(), MessageContent.of(text));
  }

  synchronized void add(Message message) {
    messages.add(message);
  }

  synchronized List<Message> messages() {
    List<Message> prompt = new ArrayList<>();
    List<ReasoningMessage> thoughts = new ArrayList<>();
    Set<ToolCallId> unanswered = new HashSet<>();
    for (Message message : ModelHistory.of(input.withMessages(messages), tool -> false)) {
      if (message instanceof ReasoningMessage thought) {
        thoughts.add(thought);
        continue;
      }
      if (message instanceof AssistantMessage reply) {
        addReply(reply, thoughts, prompt);
        reply.toolCallsOrEmpty().forEach(call -> unanswered.add(call.id()));
      } else if (message instanceof ToolMessage result) {
        if (unanswered.remove(result.toolCallId())) {
          prompt.add(result.withContent(MessageContent.of(textOf(result))));
        }
      } else if (!(message instanceof SystemMessage system && system.content().isBlank())) {
        prompt.add(message);
      }
      thoughts.clear();
    }
    return List.copyOf(prompt);
  }

  private static void addReply(
      AssistantMessage reply, List<ReasoningMessage> thoughts, List<Message> prompt) {
    String text = reply.content();
    if ((text == null || text.isBlank()) && reply.toolCallsOrEmpty().isEmpty()) {
      return;
    }
    String reasoning = thoughts.stream().map(ReasoningMessage::content).collect(joining());
    if (!reasoning.isEmpty()) {
      prompt.add(ReasoningMessage.of(thoughts.get(0).id(), reasoning));
    }
    String signature =
        Stream.of(
                thoughts.stream().map(ReasoningMessage::encryptedValue),
                reply.toolCallsOrEmpty().stream().map(ToolCall::encryptedValue),
                Stream.ofNullable(reply.encryptedValue()))
            .flatMap(values -> values)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    List<ToolCall> calls = reply.toolCallsOrEmpty().stream().map(ModelPrompt::withObject).toList();
    prompt.add(reply.withToolCalls(calls).withEncryptedValue(signature));
  }

  /**
   * Some clients paste the arguments into their request's JSON. Those that a Stop cut short would
   * break every later turn, and a client's could add what the filter takes out.
   */
  private static ToolCall withObject(ToolCall call) {
    try {
      if (JsonValue.parse(call.function().arguments()) instanceof JsonObject) {
        return call;
      }
    } catch (IllegalArgumentException notJson) {
      // The call's result says what became of it.
    }
    return call.withFunction(call.function().withArguments("{}"));
  }

  private static String textOf(ToolMessage result) {
    String text =
        result.content().parts().stream()
            .map(part -> (part instanceof TextPart own ? own : Attachments.LEFT_OUT).text())
            .collect(joining("\n"));
    String error = result.error();
    return error == null || text.contains(error) ? text : (text + "\nError: " + error).strip();
  }
}
