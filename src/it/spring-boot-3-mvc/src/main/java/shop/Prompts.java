package shop;

import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns AG-UI's messages and tools into LangChain4j's. What this shop cannot use is passed over.
 */
final class Prompts {
  private Prompts() {}

  static List<ChatMessage> messages(List<Message> history) {
    List<ChatMessage> messages = new ArrayList<>();
    Map<String, String> toolNames = new HashMap<>();
    for (Message message : history) {
      if (message instanceof UserMessage user) {
        List<Content> contents = user.content().parts().stream().flatMap(Prompts::content).toList();
        if (!contents.isEmpty()) {
          messages.add(dev.langchain4j.data.message.UserMessage.from(contents));
        }
      } else if (message instanceof AssistantMessage assistant) {
        var calls = assistant.toolCallsOrEmpty().stream().map(Prompts::call).toList();
        calls.forEach(call -> toolNames.put(call.id(), call.name()));
        messages.add(AiMessage.from(assistant.content(), calls));
      } else if (message instanceof ToolMessage result) {
        String id = result.toolCallId().value();
        messages.add(
            ToolExecutionResultMessage.from(id, toolNames.get(id), result.content().text()));
      }
    }
    return messages;
  }

  static ToolSpecification tool(Tool tool) {
    JsonObject json =
        JsonObject.EMPTY.with("name", tool.name()).with("description", tool.description());
    return ToolSpecification.fromJson(
        (tool.parameters() == null ? json : json.with("parameters", tool.parameters())).toString());
  }

  private static Stream<Content> content(ContentPart part) {
    if (part instanceof TextPart text && !text.text().isBlank()) {
      return Stream.of(TextContent.from(text.text()));
    }
    if (part instanceof ImagePart image && image.source() instanceof DataSource data) {
      return Stream.of(ImageContent.from(data.value(), data.mimeType()));
    }
    return Stream.empty();
  }

  private static ToolExecutionRequest call(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id().value())
        .name(call.function().name())
        .arguments(call.function().arguments())
        .build();
  }
}
