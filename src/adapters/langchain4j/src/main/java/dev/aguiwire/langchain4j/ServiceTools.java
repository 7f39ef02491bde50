package dev.aguiwire.langchain4j;

import dev.aguiwire.adapter.ModelRun;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.UrlSource;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.image.Image;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolErrorContext;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Follows the tools that a service runs, and offers the model the front end's beside them. */
final class ServiceTools {
  private final ModelRun run;
  private final Map<String, Throwable> failures = new ConcurrentHashMap<>();
  private final Map<String, ToolExecution> successes = new ConcurrentHashMap<>();

  ServiceTools(ModelRun run) {
    this.run = run;
  }

  <T> AiServices<T> watch(AiServices<T> builder) {
    return builder
        .toolExecutionErrorHandler(this::noteFailure)
        .toolArgumentsErrorHandler(this::noteFailure);
  }

  TokenStream watch(TokenStream stream) {
    return stream
        .beforeToolExecution(before -> run.startTool(ToolCallId.of(before.request().id())))
        .onToolExecuted(this::report);
  }

  private ToolErrorHandlerResult noteFailure(Throwable failure, ToolErrorContext context) {
    failures.put(context.toolExecutionRequest().id(), failure);
    return ToolErrorHandlerResult.text("failed");
  }

  private void report(ToolExecution execution) {
    String id = execution.request().id();
    Throwable failure = failures.remove(id);
    if (failure == null && execution.hasFailed()) {
      // An executor of the application's own has made its exception into the result's text.
      failure = new ToolExecutionException(execution.result());
    }
    if (failure != null) {
      run.toolFailed(ToolCallId.of(id), failure);
    } else {
      successes.put(id, execution);
      run.toolSucceeded(ToolCallId.of(id), content(execution.resultContents()));
    }
  }

  private static MessageContent content(List<Content> contents) {
    return contents.size() == 1 && contents.get(0) instanceof TextContent text
        ? MessageContent.of(text.text())
        : MessageContent.of(contents.stream().flatMap(ServiceTools::part).toList());
  }

  private static Stream<ContentPart> part(Content content) {
    if (content instanceof ImageContent picture) {
      Image image = picture.image();
      return Stream.of(
          ImagePart.of(
              image.url() != null
                  ? UrlSource.of(image.url().toString())
                  : DataSource.of(image.base64Data(), image.mimeType())));
    }
    return content instanceof TextContent text
        ? Stream.of(TextPart.of(text.text()))
        : Stream.empty();
  }

  /** Gives a result of this run back its media and attributes, which the history does not keep. */
  ToolExecutionResultMessage resultOf(ToolExecutionResultMessage plain) {
    ToolExecution execution = successes.get(plain.id());
    if (execution == null) {
      return plain;
    }
    var result = plain.toBuilder().attributes(execution.attributes());
    boolean onlyText = execution.resultContents().stream().allMatch(TextContent.class::isInstance);
    return (onlyText ? result : result.contents(execution.resultContents())).build();
  }

  ChatRequest withFrontendTools(ChatRequest request) {
    if (run.frontendTools().isEmpty()) {
      return request;
    }
    Map<String, ToolSpecification> offered = new LinkedHashMap<>();
    request.toolSpecifications().forEach(tool -> offered.put(tool.name(), tool));
    run.frontendTools().forEach(tool -> offered.put(tool.name(), ToolSchemas.specification(tool)));
    var tools = ChatRequestParameters.builder().toolSpecifications(List.copyOf(offered.values()));
    return ChatRequest.builder()
        .messages(request.messages())
        .parameters(request.parameters().overrideWith(tools.build()))
        .build();
  }
}
