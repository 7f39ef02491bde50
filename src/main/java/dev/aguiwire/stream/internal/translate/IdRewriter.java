package dev.aguiwire.stream.internal.translate;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Gives the messages and tool calls that an event names other ids. Free JSON is the producer's
 * data, and is left alone, as is an echoed input.
 */
public record IdRewriter(UnaryOperator<MessageId> messages, UnaryOperator<ToolCallId> calls) {
  /** The members that hold an id, and whether that is a call's or else a message's. */
  private static final Map<String, Boolean> NAMES_A_CALL =
      Map.of(
          "messageId",
          false,
          "parentMessageId",
          false,
          "messages/id",
          false,
          "toolCallId",
          true,
          "parentToolCallId",
          true,
          "pendingToolCallIds",
          true,
          "toolCalls/id",
          true);

  /** The event itself, and the members of the protocol's own that hold further ids. */
  private static final Set<String> HOLDERS =
      Set.of("", "messages", "toolCalls", "outcome", "interrupts");

  /** The event with each id as its function gives it. */
  public Event rewrite(Event event) {
    // Nearly all events are deltas, which are spared the way through JSON.
    if (event instanceof TextMessageContentEvent e) {
      return e.withMessageId(messages.apply(e.messageId()));
    } else if (event instanceof ReasoningMessageContentEvent e) {
      return e.withMessageId(messages.apply(e.messageId()));
    } else if (event instanceof ToolCallArgsEvent e) {
      return e.withToolCallId(calls.apply(e.toolCallId()));
    } else if (event instanceof ReasoningEncryptedValueEvent e) {
      boolean onCall = e.subtype().equals(ReasoningEncryptedValueSubtype.TOOL_CALL);
      return e.withEntityId(rename(e.entityId(), onCall));
    }
    JsonValue json = rewrite(Unbinder.toJson(event), "");
    return requireNonNull(Binder.DEFAULT.bind(json, Event.class, problem -> {}));
  }

  /** Rewrites the value of a member, whose name is qualified if it is just {@code id}. */
  private JsonValue rewrite(JsonValue value, String member) {
    Boolean isCall = NAMES_A_CALL.get(member);
    if (value instanceof JsonString id && isCall != null) {
      return JsonString.of(rename(id.value(), isCall));
    } else if (isCall == null && !HOLDERS.contains(member)) {
      return value;
    } else if (value instanceof JsonArray array) {
      return JsonArray.of(array.elements().stream().map(each -> rewrite(each, member)).toList());
    } else if (value instanceof JsonObject object) {
      JsonObject.Builder copy = JsonObject.builder();
      object.forEach(
          (name, inner) ->
              copy.put(name, rewrite(inner, name.equals("id") ? member + "/id" : name)));
      return copy.build();
    }
    return value;
  }

  private String rename(String id, boolean isCall) {
    return isCall
        ? calls.apply(ToolCallId.of(id)).value()
        : messages.apply(MessageId.of(id)).value();
  }
}
