package dev.aguiwire.stream.internal;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.internal.shape.Field;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.AudioPart;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.DocumentPart;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.PartSource;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UnknownMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.message.VideoPart;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the fields that most kinds of message share. A kind that lacks one is left as
 * it is.
 */
public final class Messages {
  private Messages() {}

  /** The calls that a message holds. */
  public static List<ToolCall> callsOf(Message message) {
    return message instanceof AssistantMessage assistant ? assistant.toolCallsOrEmpty() : List.of();
  }

  /** The messages of known roles. The others need not even have an id. */
  public static List<Message> known(List<Message> messages) {
    return messages.stream().filter(message -> !(message instanceof UnknownMessage)).toList();
  }

  /** The roles whose held messages survive a snapshot that lacks them. */
  public static Predicate<Role> sparedBy(List<Message> snapshot) {
    boolean activities = snapshot.stream().noneMatch(ActivityMessage.class::isInstance);
    boolean reasoning = snapshot.stream().noneMatch(ReasoningMessage.class::isInstance);
    return role ->
        (activities && role.equals(Role.ACTIVITY)) || (reasoning && role.equals(Role.REASONING));
  }

  /** The speaker's name, or null. */
  public static @Nullable String nameOf(Message message) {
    return (String) field(message, "name");
  }

  /** The content that a delta extends. Absent content and a list of parts count as empty. */
  public static String textOf(Message message) {
    if (message instanceof AssistantMessage m) {
      return requireNonNullElse(m.content(), "");
    } else if (message instanceof ReasoningMessage m) {
      return m.content();
    } else if (message instanceof SystemMessage m) {
      return m.content();
    } else if (message instanceof DeveloperMessage m) {
      return m.content();
    }
    return contentOf(message) instanceof MessageContent.Text text ? text.text() : "";
  }

  /** The content of a message that may hold parts, else null. */
  public static @Nullable MessageContent contentOf(Message message) {
    if (message instanceof UserMessage m) {
      return m.content();
    }
    return message instanceof ToolMessage m ? m.content() : null;
  }

  /** Returns null for text, and for a part of an unknown type. */
  public static @Nullable PartSource sourceOf(ContentPart part) {
    if (part instanceof ImagePart image) {
      return image.source();
    } else if (part instanceof AudioPart audio) {
      return audio.source();
    } else if (part instanceof VideoPart video) {
      return video.source();
    }
    return part instanceof DocumentPart document ? document.source() : null;
  }

  public static Message withText(Message message, String text) {
    if (message instanceof AssistantMessage m) {
      return m.withContent(text);
    } else if (message instanceof ReasoningMessage m) {
      return m.withContent(text);
    } else if (message instanceof UserMessage m) {
      return m.withContent(text);
    } else if (message instanceof ToolMessage m) {
      return m.withContent(text);
    } else if (message instanceof SystemMessage m) {
      return m.withContent(text);
    } else if (message instanceof DeveloperMessage m) {
      return m.withContent(text);
    }
    return message;
  }

  public static Message withMetadata(Message message, @Nullable JsonObject metadata) {
    if (message instanceof AssistantMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof ReasoningMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof UserMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof ToolMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof SystemMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof DeveloperMessage m) {
      return m.withMetadata(metadata);
    } else if (message instanceof ActivityMessage m) {
      return m.withMetadata(metadata);
    }
    return message;
  }

  public static Message withEncryptedValue(
      Message message, @Nullable String value, @Nullable String type) {
    return with(with(message, "encryptedValue", value), "encryptedValueType", type);
  }

  /** The message without its own encrypted value, or those of its calls. */
  public static Message withoutEncryptedValues(Message message) {
    Message bare = withEncryptedValue(message, null, null);
    return bare instanceof AssistantMessage m && m.toolCalls() != null
        ? m.withToolCalls(
            m.toolCalls().stream()
                .map(call -> call.withEncryptedValue(null).withEncryptedValueType(null))
                .toList())
        : bare;
  }

  public static Message withTag(Message message, @Nullable SubagentRunId tag) {
    return with(message, "subagentRunId", tag);
  }

  /** The value of a field, or null if the message is of a kind that lacks it. */
  public static @Nullable Object field(Message message, String name) {
    Field field =
        message instanceof UnknownMessage ? null : Shape.of(message.getClass()).field(name);
    return field == null ? null : field.valueIn(message);
  }

  /** For the fields that change seldom. Text and metadata may change with every delta. */
  private static Message with(Message message, String name, @Nullable Object value) {
    if (message instanceof UnknownMessage || Objects.equals(field(message, name), value)) {
      return message;
    }
    Shape shape = Shape.of(message.getClass());
    @Nullable Object[] values = new Object[shape.fields().size()];
    for (int i = 0; i < values.length; i++) {
      Field field = shape.fields().get(i);
      values[i] =
          field.name().equals(name) ? value : field.component() < 0 ? null : field.valueIn(message);
    }
    return (Message) shape.create(values, shape.extensionsOf(message));
  }

  /** Metadata with an event's keys laid over it. The merge does not descend. */
  public static @Nullable JsonObject merged(@Nullable JsonObject held, @Nullable JsonObject added) {
    if (held == null || added == null) {
      return held == null ? added : held;
    }
    JsonObject merged = held;
    for (Map.Entry<String, JsonValue> member : added.members().entrySet()) {
      merged = merged.with(member.getKey(), member.getValue());
    }
    return merged;
  }
}
