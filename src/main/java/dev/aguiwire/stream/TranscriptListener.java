package dev.aguiwire.stream;

import dev.aguiwire.event.Event;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import java.util.List;
import java.util.function.Supplier;

/**
 * Notices of what a stream changes, for a live display. Every method does nothing by default,
 * except that warnings are logged.
 *
 * <p>A notice describes one change and never copies the conversation, so its cost does not grow
 * with the history beyond a logarithm. Applying the notices in order to a copy of the starting
 * messages gives the transcript's messages. An {@code index} is a position in that list at the time
 * of the notice. Notices come on the thread that feeds the stream, and an exception from one
 * reaches it.
 */
public interface TranscriptListener {
  /** A listener that only logs warnings. */
  TranscriptListener NONE = new TranscriptListener() {};

  /** An event has passed every stage and its changes have been noticed. It is never a chunk. */
  default void onEvent(Event event) {}

  /**
   * Something was translated, stripped or skipped. Logs to {@code dev.aguiwire.stream} by default.
   */
  default void onWarning(Finding warning) {
    System.getLogger("dev.aguiwire.stream").log(System.Logger.Level.WARNING, warning::toString);
  }

  /** A message was inserted, at the end unless it is a tool result. */
  default void onMessageAdded(int index, Message message) {}

  /** A text or reasoning message grew. */
  default void onTextAppended(int index, MessageId id, String delta) {}

  /** The assistant message at {@code index} gained a call, after those it had. */
  default void onToolCallAdded(int index, ToolCall call) {}

  /**
   * A call of the message at {@code index} has more arguments. They are incomplete until it ends.
   */
  default void onArgumentsAppended(int index, ToolCallId id, String delta) {}

  /**
   * A message changed in another way, as in its metadata or an activity's content.
   *
   * @param message builds the message, at a cost in proportion to its size; valid during this call
   */
  default void onMessageChanged(int index, Supplier<Message> message) {}

  /** A snapshot replaced the list of messages. */
  default void onMessagesReplaced(List<Message> messages) {}

  /** The state changed. The value shares with the previous one all that a patch left alone. */
  default void onStateChanged(JsonValue state) {}

  /** A run ended. It is announced a second time, as failed, if a late {@code RUN_ERROR} follows. */
  default void onRunEnded(RunSummary run) {}
}
