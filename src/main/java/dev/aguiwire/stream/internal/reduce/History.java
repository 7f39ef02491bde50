package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a reduction holds. Where several share an id, or hold a call with one id, the
 * id means the first of them. Only {@link #adopt} and {@link #messages} cost more than a logarithm
 * of their number.
 */
interface History {
  @Nullable Role role(MessageId id);

  @Nullable ActivityMessage activity(MessageId id);

  boolean hasCall(ToolCallId id);

  /** Adds a message at the end. */
  void append(Message message);

  /** Extends a message's text. Returns false if there is no such message, or it is an activity. */
  boolean appendText(MessageId id, String delta);

  /** Changes a held message in anything but its role, text and calls. */
  void amend(MessageId id, UnaryOperator<Message> change);

  /** Puts an activity in the place of the held message with its id, whatever role that has. */
  void replace(ActivityMessage activity);

  /** Adds a call to a held assistant message. */
  void addCall(MessageId parent, ToolCall call);

  /** Extends a call's arguments. Returns false if there is no such call. */
  boolean appendArguments(ToolCallId id, String delta);

  /** Changes a held call in anything but its arguments. */
  void amendCall(ToolCallId id, UnaryOperator<ToolCall> change);

  /** Puts a result next to its call, or updates the held copy of it. */
  void addResult(ToolMessage result);

  /** Reconciles the held messages with a snapshot. */
  void adopt(List<Message> snapshot);

  List<Message> messages();
}
