package dev.aguiwire.langchain4j;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.adapter.ModelRun;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's history, as a service's memory. Of what the service adds it keeps only what the history
 * lacks: the system message, and what templates and retrieval made of the user's last message.
 */
final class RunMemory implements ChatMemory {
  /** A service takes its message for a template, and fails on a variable that it does not know. */
  private static final String INERT_BRACE = "{\u2060";

  private final ModelRun run;
  private final UnaryOperator<ToolExecutionResultMessage> results;
  private final String question;
  private final List<ChatMessage> unsent = new CopyOnWriteArrayList<>();
  private volatile boolean keeping;
  private volatile @Nullable SystemMessage system;
  private volatile @Nullable UserMessage asked;

  RunMemory(ModelRun run, UnaryOperator<ToolExecutionResultMessage> results) {
    this.run = run;
    this.results = results;
    List<ChatMessage> history = Prompts.of(run.history());
    String text = textOf((UserMessage) history.get(last(UserMessage.class, history)));
    this.question =
        text.isEmpty() ? "[See the attachment.]" : text.replaceAll("\\{(?=\\{)", INERT_BRACE);
  }

  /** Returns the text to call the service with, also in a run that brings no new message. */
  String question() {
    return question;
  }

  @Override
  public Object id() {
    return run.writer().input().threadId().value();
  }

  @Override
  public void add(ChatMessage message) {
    if (message instanceof SystemMessage instructions) {
      system = instructions;
    } else if (message instanceof UserMessage user && asked == null) {
      asked = user;
    } else if (keeping) {
      unsent.add(message);
    }
  }

  @Override
  public List<ChatMessage> messages() {
    List<ChatMessage> messages = new ArrayList<>();
    Stream.ofNullable(system).forEach(messages::add);
    for (ChatMessage message : Prompts.of(run.history())) {
      messages.add(
          message instanceof ToolExecutionResultMessage result ? results.apply(result) : message);
    }
    UserMessage rewritten = asked;
    if (rewritten != null) {
      replaceLastQuestion(messages, rewritten);
    }
    messages.addAll(unsent);
    return messages;
  }

  /** A reply that guardrails hold back is not in the history, but a reprompt has to show it. */
  void keepWhatFollows() {
    keeping = true;
  }

  @Override
  public void clear() {
    // The history is the client's, or the host's.
  }

  /** The service's first request ends with its message, which the history already has. */
  List<ChatMessage> inPlace(List<ChatMessage> firstRequest) {
    List<ChatMessage> messages = new ArrayList<>(firstRequest);
    if (messages.stream().filter(UserMessage.class::isInstance).count() > 1) {
      replaceLastQuestion(
          messages, (UserMessage) messages.remove(last(UserMessage.class, messages)));
    }
    return messages;
  }

  /** Returns a request's messages with the model's reply to them, and its results. */
  List<ChatMessage> withLatestRound(List<ChatMessage> request) {
    List<ChatMessage> all = messages();
    return Stream.concat(request.stream(), all.stream().skip(last(AiMessage.class, all))).toList();
  }

  private void replaceLastQuestion(List<ChatMessage> messages, UserMessage rewritten) {
    if (rewritten.hasSingleText()
        && rewritten.singleText().equals(question)
        && rewritten.name() == null) {
      return;
    }
    int index = last(UserMessage.class, messages);
    Stream<Content> media =
        ((UserMessage) messages.get(index))
            .contents().stream().filter(c -> !(c instanceof TextContent));
    Stream<Content> texts =
        rewritten.contents().stream()
            .map(
                c ->
                    c instanceof TextContent t
                        ? TextContent.from(t.text().replace(INERT_BRACE, "{"))
                        : c);
    messages.set(
        index, rewritten.toBuilder().contents(Stream.concat(texts, media).toList()).build());
  }

  private static String textOf(UserMessage message) {
    return message.contents().stream()
        .flatMap(c -> c instanceof TextContent text ? Stream.of(text.text()) : Stream.empty())
        .collect(joining("\n"));
  }

  private static int last(Class<? extends ChatMessage> type, List<ChatMessage> messages) {
    int index = messages.size() - 1;
    while (!type.isInstance(messages.get(index))) {
      index--;
    }
    return index;
  }
}
