package dev.aguiwire.bench;

import dev.aguiwire.event.Event;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.TranscriptListener;
import java.util.List;
import java.util.function.Consumer;

/** A listener that takes every change, as a live display would. */
record Changes(Consumer<Object> results) implements TranscriptListener {
  @Override
  public void onEvent(Event event) {
    results.accept(event);
  }

  @Override
  public void onMessageAdded(int index, Message message) {
    results.accept(message);
  }

  @Override
  public void onTextAppended(int index, MessageId id, String delta) {
    results.accept(delta);
  }

  @Override
  public void onArgumentsAppended(int index, ToolCallId id, String delta) {
    results.accept(delta);
  }

  @Override
  public void onMessagesReplaced(List<Message> messages) {
    results.accept(messages);
  }

  @Override
  public void onStateChanged(JsonValue state) {
    results.accept(state);
  }
}
