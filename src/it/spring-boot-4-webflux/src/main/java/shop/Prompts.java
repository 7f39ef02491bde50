package shop;

import dev.aguiwire.input.Tool;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeType;

/** Turns AG-UI's messages and tools into Spring AI's. What this shop cannot use is passed over. */
final class Prompts {
  private Prompts() {}

  static List<Message> messages(List<dev.aguiwire.message.Message> history) {
    List<Message> messages = new ArrayList<>();
    Map<String, String> toolNames = new HashMap<>();
    for (var message : history) {
      if (message instanceof UserMessage user) {
        messages.add(
            org.springframework.ai.chat.messages.UserMessage.builder()
                .text(user.content().text())
                .media(user.content().parts().stream().flatMap(Prompts::media).toList())
                .build());
      } else if (message instanceof AssistantMessage assistant) {
        List<ToolCall> calls = assistant.toolCallsOrEmpty().stream().map(Prompts::call).toList();
        calls.forEach(call -> toolNames.put(call.id(), call.name()));
        messages.add(
            org.springframework.ai.chat.messages.AssistantMessage.builder()
                .content(assistant.content())
                .toolCalls(calls)
                .build());
      } else if (message instanceof ToolMessage result) {
        String id = result.toolCallId().value();
        messages.add(result(id, toolNames.getOrDefault(id, ""), result.content().text()));
      }
    }
    return messages;
  }

  static Message result(String callId, String toolName, String text) {
    return ToolResponseMessage.builder()
        .responses(List.of(new ToolResponse(callId, toolName, text)))
        .build();
  }

  static ToolCallback tool(Tool tool) {
    String schema =
        tool.parameters() == null ? "{\"type\":\"object\"}" : tool.parameters().toString();
    return new DeclaredTool(
        ToolDefinition.builder()
            .name(tool.name())
            .description(tool.description())
            .inputSchema(schema)
            .build());
  }

  private static Stream<Media> media(ContentPart part) {
    if (part instanceof ImagePart image && image.source() instanceof DataSource data) {
      var bytes = new ByteArrayResource(Base64.getDecoder().decode(data.value()));
      return Stream.of(new Media(MimeType.valueOf(data.mimeType()), bytes));
    }
    return Stream.empty();
  }

  private static ToolCall call(dev.aguiwire.message.ToolCall call) {
    return new ToolCall(
        call.id().value(), "function", call.function().name(), call.function().arguments());
  }

  /** A tool that the model is told of. Its calls go to the user, so Spring AI never runs it. */
  private record DeclaredTool(ToolDefinition definition) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return definition;
    }

    @Override
    public String call(String arguments) {
      throw new IllegalStateException(definition.name() + " is answered by a later request");
    }
  }
}
