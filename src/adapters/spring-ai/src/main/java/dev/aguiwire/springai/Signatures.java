package dev.aguiwire.springai;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.lang.System.Logger.Level;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;

/**
 * What providers need back with a reply, between a message's metadata and one string. Clients and
 * run logs store that string, so its members never change their meaning.
 */
final class Signatures {
  static final String OPENAI_REASONING = "reasoningContent";

  /** By call id. Gemini's signatures come this way through its OpenAI-compatible API. */
  private static final String OPENAI_CALLS = "openai.tool_calls.additional_properties";

  private static final String GOOGLE = "thoughtSignatures";

  /** The module takes back only its own record, which is not public. */
  private static final String ANTHROPIC = "anthropicThinkingContents";

  private static final String ANTHROPIC_BLOCK =
      "org.springframework.ai.anthropic.AnthropicChatModel$AnthropicThinkingContent";
  private static final List<String> BLOCK_FIELDS = List.of("thinking", "signature", "redactedData");

  private final Map<Object, Object> callExtras = new HashMap<>();
  private JsonArray google = JsonArray.EMPTY;
  private JsonArray anthropic = JsonArray.EMPTY;

  void collect(Map<String, Object> metadata) {
    if (metadata.get(OPENAI_CALLS) instanceof Map<?, ?> extras) {
      callExtras.putAll(extras);
    }
    if (metadata.get(GOOGLE) instanceof List<?> signatures) {
      for (Object signature : signatures) {
        var text = JsonString.of(Base64.getEncoder().encodeToString((byte[]) signature));
        google = google.elements().contains(text) ? google : google.append(text);
      }
    }
    if (metadata.get(ANTHROPIC) instanceof List<?> blocks) {
      anthropic = JsonArray.of(blocks.stream().map(Signatures::fromBlock).toList());
    }
  }

  /** A call is named by its position, since its id may change on the wire. */
  Optional<String> encode(List<AssistantMessage.ToolCall> calls) {
    JsonObject byPosition = JsonObject.EMPTY;
    for (int i = 0; i < calls.size(); i++) {
      if (callExtras.get(calls.get(i).id()) instanceof String extras) {
        byPosition = byPosition.with(Integer.toString(i), extras);
      }
    }
    JsonObject all =
        byPosition.isEmpty() ? JsonObject.EMPTY : JsonObject.EMPTY.with("calls", byPosition);
    all = google.isEmpty() ? all : all.with("google", google);
    all = anthropic.isEmpty() ? all : all.with("anthropic", anthropic);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.toString());
  }

  /** Returns the metadata of an earlier reply. A value that is not one of ours is passed over. */
  static Map<String, Object> metadata(
      @Nullable String encoded, String reasoning, List<AssistantMessage.ToolCall> calls) {
    Map<String, Object> metadata = new HashMap<>();
    if (!reasoning.isEmpty()) {
      metadata.put(OPENAI_REASONING, reasoning);
    }
    try {
      if (encoded != null) {
        decode(JsonValue.parse(encoded), calls, metadata);
      }
    } catch (IllegalArgumentException | ReflectiveOperationException e) {
      System.getLogger(SpringAi.class.getName()).log(Level.DEBUG, "A signature was passed over", e);
    }
    return metadata;
  }

  private static void decode(
      JsonValue all, List<AssistantMessage.ToolCall> calls, Map<String, Object> metadata)
      throws ReflectiveOperationException {
    Map<String, String> extras = new HashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      String text = text(all, "/calls/" + i);
      if (text != null && JsonValue.parse(text) instanceof JsonObject) {
        extras.put(calls.get(i).id(), text);
      }
    }
    if (!extras.isEmpty()) {
      metadata.put(OPENAI_CALLS, extras);
    }
    if (all.find("/google").orElse(null) instanceof JsonArray signatures) {
      metadata.put(
          GOOGLE,
          signatures.elements().stream()
              .filter(JsonString.class::isInstance)
              .map(text -> Base64.getDecoder().decode(((JsonString) text).value()))
              .toList());
    }
    if (all.find("/anthropic").orElse(null) instanceof JsonArray blocks) {
      List<Object> restored = new ArrayList<>();
      for (JsonValue block : blocks.elements()) {
        restored.add(toBlock(block));
      }
      metadata.put(ANTHROPIC, restored);
    }
  }

  private static JsonObject fromBlock(Object block) {
    JsonObject json = JsonObject.EMPTY;
    try {
      for (String field : BLOCK_FIELDS) {
        Method accessor = block.getClass().getMethod(field);
        accessor.setAccessible(true);
        json = accessor.invoke(block) instanceof String value ? json.with(field, value) : json;
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Spring AI keeps thinking blocks in another way", e);
    }
    return json;
  }

  private static Object toBlock(JsonValue block) throws ReflectiveOperationException {
    String thinking = text(block, "/thinking");
    String signature = text(block, "/signature");
    String redacted = text(block, "/redactedData");
    if (redacted == null && (thinking == null || signature == null)) {
      throw new IllegalArgumentException("not a thinking block");
    }
    Constructor<?> record =
        Class.forName(ANTHROPIC_BLOCK)
            .getDeclaredConstructor(String.class, String.class, String.class);
    record.setAccessible(true);
    return record.newInstance(thinking, signature, redacted);
  }

  private static @Nullable String text(JsonValue json, String pointer) {
    return json.find(pointer).orElse(null) instanceof JsonString text ? text.value() : null;
  }
}
