package dev.aguiwire.stream.internal.reduce;

import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.internal.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A message that is still growing. Its record is rebuilt only when someone asks for it. */
final class HeldMessage {
  /** A call that is still growing. */
  static final class Call {
    final HeldMessage holder;

    /** The call with this id that waited for a result before this one was made. */
    @Nullable Call waitingBefore;

    private ToolCall call;
    private @Nullable StringBuilder arguments;

    private Call(HeldMessage holder, ToolCall call) {
      this.holder = holder;
      this.call = call;
    }

    ToolCallId id() {
      return call.id();
    }

    void appendArguments(String delta) {
      if (arguments == null) {
        arguments = new StringBuilder(call.function().arguments());
      }
      arguments.append(delta);
      holder.stale = true;
    }

    void amend(UnaryOperator<ToolCall> change) {
      call = change.apply(call);
      holder.stale = true;
    }

    private ToolCall current() {
      if (arguments != null) {
        call = call.withFunction(call.function().withArguments(arguments.toString()));
        arguments = null;
      }
      return call;
    }
  }

  final MessageSequence.Node node = new MessageSequence.Node(this);

  /** The next of the messages that share this one's id. The first in order heads the chain. */
  @Nullable HeldMessage sameId;

  private Message message;
  private @Nullable StringBuilder text;
  private @Nullable List<Call> calls;
  private boolean stale;

  HeldMessage(Message message) {
    this.message = message;
    reset(message);
  }

  /** The record as last built: right in all but its text and calls. */
  Message outline() {
    return message;
  }

  List<Call> calls() {
    return calls == null ? List.of() : calls;
  }

  Call addCall(ToolCall call) {
    if (calls == null) {
      calls = new ArrayList<>(1);
    }
    Call held = new Call(this, call);
    calls.add(held);
    stale = true;
    return held;
  }

  void appendText(String delta) {
    if (text == null) {
      text = new StringBuilder(Messages.textOf(message));
    }
    text.append(delta);
    stale = true;
  }

  void amend(UnaryOperator<Message> change) {
    message = change.apply(message);
  }

  /** Starts over from a record. */
  void reset(Message replacement) {
    message = replacement;
    text = null;
    calls = null;
    Messages.callsOf(replacement).forEach(this::addCall);
    stale = false;
  }

  Message current() {
    if (stale) {
      if (text != null) {
        message = Messages.withText(message, text.toString());
        text = null;
      }
      if (calls != null && message instanceof AssistantMessage assistant) {
        ToolCall[] current = new ToolCall[calls.size()];
        for (int i = 0; i < current.length; i++) {
          current[i] = calls.get(i).current();
        }
        message = assistant.withToolCalls(List.of(current));
      }
      stale = false;
    }
    return message;
  }
}
