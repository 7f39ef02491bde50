package dev.aguiwire.adapter;

import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.MessageScope;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.run.ToolCallScope;
import dev.aguiwire.run.internal.writer.UsageTotals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends one reply of a model, on the agent's thread, and keeps it for the next prompt. */
final class ReplyWriter {
  private record Call(ToolCallScope scope, String name, StringBuilder arguments) {
    void append(String delta) {
      scope.append(delta);
      arguments.append(delta);
    }

    void end() {
      if (arguments.isEmpty()) {
        append("{}");
      }
      scope.queue();
    }
  }

  private final RunWriter run;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder reasoning = new StringBuilder();
  private final List<Call> calls = new ArrayList<>();
  private final Map<Integer, Call> openCalls = new HashMap<>();
  private final Set<String> modelIds = new HashSet<>();
  private @Nullable MessageScope message;
  private @Nullable MessageScope thought;

  /** Only reasoning that stands before its reply is found again in the next request. */
  private @Nullable MessageId leadingThought;

  private @Nullable String signature;

  ReplyWriter(RunWriter run) {
    this.run = run;
  }

  /** The message stays open past the calls, so that text after one is not a message of its own. */
  void text(String delta) {
    if (!delta.isEmpty()) {
      endThought();
      if (message == null) {
        message = run.openMessage();
      }
      message.append(delta);
      text.append(delta);
    }
  }

  void reasoning(String delta) {
    if (!delta.isEmpty()) {
      if (thought == null) {
        thought = run.openReasoning();
        if (message == null && calls.isEmpty()) {
          leadingThought = thought.id();
        }
      }
      thought.append(delta);
      reasoning.append(delta);
    }
  }

  private void endThought() {
    if (thought != null) {
      thought.close();
      thought = null;
    }
  }

  void callDelta(int index, @Nullable String id, String name, String delta) {
    openCalls.computeIfAbsent(index, first -> open(id, name)).append(delta);
  }

  /** If the pieces do not add up to the whole, the call is what the client was sent. */
  void call(int index, @Nullable String id, String name, String arguments) {
    Call streamed = openCalls.remove(index);
    Call call = streamed != null ? streamed : open(id, name);
    if (arguments.startsWith(call.arguments().toString())) {
      call.append(arguments.substring(call.arguments().length()));
    }
    call.end();
  }

  private Call open(@Nullable String id, String name) {
    endThought();
    String usable = id != null && !id.isEmpty() && modelIds.add(id) ? id : null;
    var call = new Call(run.openToolCall(usable, name), name, new StringBuilder());
    calls.add(call);
    return call;
  }

  void signature(String value) {
    signature = value;
  }

  void usage(TokenUsage usage) {
    run.usage(UsageTotals.withoutImpossibleShares(usage));
  }

  /** Closes what is open, adds the reply to the prompt, and returns its calls. */
  List<ToolCall> end(ModelPrompt prompt) {
    endThought();
    openCalls.values().forEach(Call::end);
    if (message != null) {
      message.close();
    }
    if (signature != null) {
      sendSignature(signature);
    }
    List<ToolCall> sent =
        calls.stream()
            .map(
                c ->
                    ToolCall.of(
                        c.scope().id(), FunctionCall.of(c.name(), c.arguments().toString())))
            .toList();
    prompt.add(ReasoningMessage.of(MessageId.random(), reasoning.toString()));
    prompt.add(
        AssistantMessage.of(MessageId.random())
            .withContent(text.isEmpty() ? null : text.toString())
            .withToolCalls(sent)
            .withEncryptedValue(signature));
    return sent;
  }

  private void sendSignature(String value) {
    var onMessage = ReasoningEncryptedValueSubtype.MESSAGE;
    if (leadingThought != null) {
      run.send(ReasoningEncryptedValueEvent.of(onMessage, leadingThought.value(), value));
    } else if (!calls.isEmpty()) {
      String call = calls.get(0).scope().id().value();
      run.send(
          ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.TOOL_CALL, call, value));
    } else if (message != null) {
      run.send(ReasoningEncryptedValueEvent.of(onMessage, message.id().value(), value));
    }
  }
}
