package dev.aguiwire.host;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.ChildResult;
import dev.aguiwire.run.ChildRunException;
import dev.aguiwire.run.RunWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A server's own tools, offered to a model beside those that the client declares. Where both have a
 * tool of one name the client's counts, because the protocol forbids a server to answer it.
 *
 * <p>Instances are immutable and thread-safe.
 */
public final class Toolbox {
  /** What a server's tool does. */
  @FunctionalInterface
  public interface ToolHandler {
    /**
     * Runs the tool, and returns the result for the model.
     *
     * @param run the writer, for state, activities and child agents
     * @param call the id under which the call was sent
     * @param arguments what the model wrote, which nobody has checked against the tool's schema
     * @throws Exception to fail the run; a failure that the model should see is a result
     */
    MessageContent call(RunWriter run, ToolCallId call, JsonValue arguments) throws Exception;
  }

  private record Entry(Tool tool, ToolHandler handler) {}

  private static final Toolbox EMPTY = new Toolbox(Map.of());

  private final Map<String, Entry> entries;

  private Toolbox(Map<String, Entry> entries) {
    this.entries = entries;
  }

  /** Returns a toolbox with none of the server's tools. */
  public static Toolbox empty() {
    return EMPTY;
  }

  /**
   * Returns a copy with one more tool.
   *
   * @throws IllegalArgumentException if there already is one of that name
   */
  public Toolbox with(Tool tool, ToolHandler handler) {
    Map<String, Entry> more = new LinkedHashMap<>(entries);
    if (more.put(tool.name(), new Entry(tool, Objects.requireNonNull(handler, "handler")))
        != null) {
      throw new IllegalArgumentException("there already is a tool " + Text.quote(tool.name()));
    }
    return new Toolbox(more);
  }

  /**
   * Returns every tool that a model may call for this request, by name: the server's come first.
   */
  public Map<String, Tool> list(RunAgentInput request) {
    Map<String, Tool> all = new LinkedHashMap<>();
    entries.forEach((name, entry) -> all.put(name, entry.tool()));
    request.toolsOrEmpty().forEach(tool -> all.put(tool.name(), tool));
    return Collections.unmodifiableMap(all);
  }

  /**
   * Sends the calls of one model reply, and runs those of the server in order. A call to a tool
   * that nobody has, or with arguments that are not JSON, gets a result that says so.
   *
   * <p>If any call is to a tool of the client, the run then finishes with those calls pending, and
   * the next request's history has all the results. Likewise, if a handler throws for a suspended
   * child, the other calls are run and the run ends with the child's interrupts; see {@link
   * #resume}.
   *
   * @return the results, under the ids that the model gave its calls; or nothing if the run has
   *     finished to wait for the client
   * @throws Exception whatever a handler throws
   */
  public Optional<List<ToolMessage>> call(RunWriter run, List<ToolCall> calls) throws Exception {
    List<ToolCallId> sent = new ArrayList<>();
    for (ToolCall call : calls) {
      sent.add(
          run.toolCall(call.id().value(), call.function().name(), call.function().arguments()));
    }
    return answerAll(run, calls, sent);
  }

  /**
   * Runs the handlers of the {@linkplain RunWriter#suspendedCalls suspended calls} again, so that
   * their children go on with the request's answers. Call it at the start of every run.
   *
   * @return the results to add to {@link RunWriter#history}, none if no call was suspended; or
   *     nothing if the run has finished because a child asks again
   * @throws Exception whatever a handler throws
   */
  public Optional<List<ToolMessage>> resume(RunWriter run) throws Exception {
    List<ToolCall> calls = run.suspendedCalls();
    return answerAll(run, calls, calls.stream().map(ToolCall::id).toList());
  }

  private Optional<List<ToolMessage>> answerAll(
      RunWriter run, List<ToolCall> calls, List<ToolCallId> sent) throws Exception {
    List<ToolMessage> results = new ArrayList<>();
    ChildRunException suspension = null;
    for (int i = 0; i < calls.size(); i++) {
      ToolCall call = calls.get(i);
      if (!run.isFrontendTool(call.function().name())) {
        try {
          MessageContent content = answer(run, sent.get(i), call.function());
          run.toolResult(sent.get(i), content);
          results.add(ToolMessage.of(MessageId.random(), call.id(), content));
        } catch (ChildRunException e) {
          requireSuspendedOn(sent.get(i), e);
          suspension = e;
        }
      }
    }
    if (suspension != null) {
      run.fail(suspension);
      return Optional.empty();
    }
    if (results.size() < calls.size()) {
      run.finish();
      return Optional.empty();
    }
    return Optional.of(List.copyOf(results));
  }

  private static void requireSuspendedOn(ToolCallId call, ChildRunException stop) {
    if (stop.result().status() != ChildResult.Status.SUSPENDED) {
      throw stop;
    }
    if (!call.equals(stop.result().suspendedCall())) {
      throw new IllegalStateException(
          "a handler's child can be resumed only if it runs withParentToolCall(call)", stop);
    }
  }

  private MessageContent answer(RunWriter run, ToolCallId id, FunctionCall call) throws Exception {
    Entry entry = entries.get(call.name());
    if (entry == null) {
      return MessageContent.of("There is no tool named " + Text.quote(call.name()) + ".");
    }
    JsonValue arguments;
    try {
      arguments = call.arguments().isBlank() ? JsonObject.EMPTY : JsonValue.parse(call.arguments());
    } catch (IllegalArgumentException e) {
      return MessageContent.of("The arguments are not JSON: " + e.getMessage());
    }
    return entry.handler().call(run, id, arguments);
  }
}
