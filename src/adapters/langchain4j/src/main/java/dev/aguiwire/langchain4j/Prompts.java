package dev.aguiwire.langchain4j;

import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.message.VideoPart;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.data.image.Image;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.message.VideoContent;
import dev.langchain4j.data.pdf.PdfFile;
import dev.langchain4j.data.video.Video;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a run's history into LangChain4j's messages. */
final class Prompts {
  /** An attachment, which has either data or a URL. A provider's file id stands as a URL. */
  private record Attachment(@Nullable String type, @Nullable String data, @Nullable URI url) {
    static Attachment of(PartSource source) {
      if (source instanceof DataSource inline) {
        return new Attachment(inline.mimeType(), inline.value(), null);
      } else if (source instanceof FileSource file) {
        return new Attachment(file.mimeType(), null, URI.create(file.value()));
      }
      var link = (UrlSource) source;
      return new Attachment(link.mimeType(), null, URI.create(link.value()));
    }
  }

  private Prompts() {}

  static List<ChatMessage> of(List<Message> history) {
    List<ChatMessage> prompt = new ArrayList<>();
    Map<String, String> toolNames = new HashMap<>();
    String reasoning = null;
    for (Message message : history) {
      if (message instanceof dev.aguiwire.message.SystemMessage system) {
        prompt.add(SystemMessage.from(system.content()));
      } else if (message instanceof dev.aguiwire.message.UserMessage user) {
        prompt.add(
            UserMessage.from(user.content().parts().stream().map(Prompts::content).toList()));
      } else if (message instanceof AssistantMessage reply) {
        reply.toolCallsOrEmpty().forEach(c -> toolNames.put(c.id().value(), c.function().name()));
        prompt.add(
            AiMessage.builder()
                .text(reply.content())
                .thinking(reasoning)
                .toolExecutionRequests(
                    reply.toolCallsOrEmpty().stream().map(Prompts::call).toList())
                .attributes(Signatures.decode(reply.encryptedValue()))
                .build());
      } else if (message instanceof ToolMessage result) {
        String id = result.toolCallId().value();
        prompt.add(ToolExecutionResultMessage.from(id, toolNames.get(id), result.content().text()));
      }
      reasoning = message instanceof ReasoningMessage thought ? thought.content() : null;
    }
    return prompt;
  }

  static ToolExecutionRequest call(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id().value())
        .name(call.function().name())
        .arguments(call.function().arguments())
        .build();
  }

  private static Content content(ContentPart part) {
    if (part instanceof ImagePart image) {
      var file = Attachment.of(image.source());
      return ImageContent.from(
          Image.builder().mimeType(file.type()).base64Data(file.data()).url(file.url()).build());
    } else if (part instanceof AudioPart audio) {
      var file = Attachment.of(audio.source());
      return AudioContent.from(
          Audio.builder().mimeType(file.type()).base64Data(file.data()).url(file.url()).build());
    } else if (part instanceof VideoPart video) {
      var file = Attachment.of(video.source());
      return VideoContent.from(
          Video.builder().mimeType(file.type()).base64Data(file.data()).url(file.url()).build());
    } else if (part instanceof DocumentPart document) {
      var file = Attachment.of(document.source());
      return PdfFileContent.from(
          PdfFile.builder().mimeType(file.type()).base64Data(file.data()).url(file.url()).build());
    }
    return TextContent.from(((TextPart) part).text());
  }
}
