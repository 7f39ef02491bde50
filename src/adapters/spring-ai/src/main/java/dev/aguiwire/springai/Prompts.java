package dev.aguiwire.springai;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DataSource;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.message.VideoPart;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;

/** Turns a run's history into Spring AI's messages. */
final class Prompts {
  private Prompts() {}

  static List<Message> of(List<dev.aguiwire.message.Message> history, @Nullable String provider) {
    List<Message> prompt = new ArrayList<>();
    Map<String, String> toolNames = new HashMap<>();
    String reasoning = "";
    for (var message : history) {
      if (message instanceof dev.aguiwire.message.SystemMessage system) {
        prompt.add(new SystemMessage(system.content()));
      } else if (message instanceof dev.aguiwire.message.UserMessage user) {
        prompt.add(user(user.content().parts()));
      } else if (message instanceof dev.aguiwire.message.AssistantMessage reply) {
        reply.toolCallsOrEmpty().forEach(c -> toolNames.put(c.id().value(), c.function().name()));
        prompt.add(assistant(reply, reasoning));
      } else if (message instanceof ToolMessage result) {
        String id = result.toolCallId().value();
        String text =
            "google".equals(provider) ? asJson(result.content().text()) : result.content().text();
        addResult(new ToolResponse(id, toolNames.getOrDefault(id, ""), text), prompt);
      }
      reasoning = message instanceof ReasoningMessage thought ? thought.content() : "";
    }
    return prompt;
  }

  /** Google's module fails on a result that is not JSON. */
  private static String asJson(String result) {
    try {
      JsonValue.parse(result);
      return result;
    } catch (IllegalArgumentException notJson) {
      return JsonString.of(result).toString();
    }
  }

  /** The results of one reply share a message, which some providers insist on. */
  private static void addResult(ToolResponse result, List<Message> prompt) {
    List<ToolResponse> results = new ArrayList<>();
    if (prompt.get(prompt.size() - 1) instanceof ToolResponseMessage earlier) {
      results.addAll(earlier.getResponses());
      prompt.remove(prompt.size() - 1);
    }
    results.add(result);
    prompt.add(ToolResponseMessage.builder().responses(results).build());
  }

  private static AssistantMessage assistant(
      dev.aguiwire.message.AssistantMessage reply, String reasoning) {
    List<AssistantMessage.ToolCall> calls =
        reply.toolCallsOrEmpty().stream().map(Prompts::call).toList();
    return AssistantMessage.builder()
        .content(requireNonNullElse(reply.content(), ""))
        .toolCalls(calls)
        .properties(Signatures.metadata(reply.encryptedValue(), reasoning, calls))
        .build();
  }

  private static AssistantMessage.ToolCall call(ToolCall call) {
    return new AssistantMessage.ToolCall(
        call.id().value(), "function", call.function().name(), call.function().arguments());
  }

  private static UserMessage user(List<ContentPart> parts) {
    String text =
        parts.stream()
            .flatMap(part -> part instanceof TextPart own ? Stream.of(own.text()) : Stream.empty())
            .collect(joining("\n"));
    // Advisors that retrieve fail on a message with no text.
    return UserMessage.builder()
        .text(text.isEmpty() ? "[See the attachment.]" : text)
        .media(parts.stream().flatMap(part -> Stream.ofNullable(media(sourceOf(part)))).toList())
        .build();
  }

  private static @Nullable PartSource sourceOf(ContentPart part) {
    if (part instanceof ImagePart image) {
      return image.source();
    } else if (part instanceof AudioPart audio) {
      return audio.source();
    } else if (part instanceof VideoPart video) {
      return video.source();
    }
    return part instanceof DocumentPart document ? document.source() : null;
  }

  private static @Nullable Media media(@Nullable PartSource source) {
    if (source instanceof DataSource data) {
      return typed(data.mimeType()).data(Base64.getDecoder().decode(data.value())).build();
    } else if (source instanceof UrlSource url) {
      return typed(url.mimeType()).data(url.value()).build();
    }
    return source instanceof FileSource file
        ? typed(file.mimeType()).id(file.value()).data(file.value()).build()
        : null;
  }

  private static Media.Builder typed(@Nullable String type) {
    MimeType parsed = MimeType.valueOf(requireNonNull(type));
    return Media.builder().mimeType(parsed);
  }
}
