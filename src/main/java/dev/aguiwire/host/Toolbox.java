package dev.aguiwire.host;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Approval;
import dev.aguiwire.run.ChildResult;
import dev.aguiwire.run.ChildRunException;
import dev.aguiwire.run.RunWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** A tool needs approval if it has a question. */
  private record OwnTool(
      Tool tool, @Nullable Function<JsonValue, String> question, ToolHandler handler) {}

  private static final Toolbox EMPTY = new Toolbox(Map.of());

  private final Map<String, OwnTool> entries;

  private Toolbox(Map<String, OwnTool> entries) {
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
    return with(new OwnTool(tool, null, requireNonNull(handler, "handler")));
  }

  /**
   * Returns a copy with one more tool, which runs only once the user has {@linkplain
   * RunWriter#askApproval approved} the call. {@link #call} asks, and {@link #resume} runs the
   * handler with the approved arguments. The handler may not run a child that suspends, since it
   * would then be run twice.
   *
   * @param question gives the question for a person to read, from the call's arguments
   * @throws IllegalArgumentException if there already is one of that name
   * @since 1.1
   */
  public Toolbox withApproval(
      Tool tool, Function<JsonValue, String> question, ToolHandler handler) {
    return with(
        new OwnTool(
            tool, requireNonNull(question, "question"), requireNonNull(handler, "handler")));
  }

  private Toolbox with(OwnTool entry) {
    String name = entry.tool().name();
    Map<String, OwnTool> more = new LinkedHashMap<>(entries);
    if (more.put(name, entry) != null) {
      throw new IllegalArgumentException("there already is a tool " + Text.quote(name));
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
   * the next request's history has all the results. Likewise, if a call needs approval or a handler
   * throws for a suspended child, the other calls are run and the run ends with interrupts; see
   * {@link #resume}.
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
   * Takes up the calls that the run before left waiting. Call it at the start of every run.
   *
   * <p>It runs the approved calls, and gives each refused one a result that says so. It runs the
   * handlers of the {@linkplain RunWriter#suspendedCalls suspended calls} again, so that their
   * children go on with the request's answers. If the latest turn has a call that needs approval
   * and has no valid answer, nothing is run and the run fails with the code {@code
   * approval_missing}.
   *
   * @return the results to add to {@link RunWriter#history}, none if no call was waiting; or
   *     nothing if the run has ended, as when a child asks again
   * @throws Exception whatever a handler throws
   */
  public Optional<List<ToolMessage>> resume(RunWriter run) throws Exception {
    List<Approval> approvals =
        run.approvals().stream().filter(answer -> needsApproval(run, answer.call())).toList();
    ToolCallId undecided = undecidedCall(run, approvals);
    if (undecided != null) {
      run.fail(
          "Call "
              + Text.quote(undecided.value())
              + " needs an approval, and the request has none that is valid. Answer its interrupt,"
              + " or send a new message.",
          "approval_missing");
      return Optional.empty();
    }
    List<ToolMessage> results = new ArrayList<>();
    for (Approval approval : approvals) {
      ToolCall call = approval.call();
      results.add(report(run, call.id(), call, settle(run, approval)));
    }
    List<ToolCall> suspended =
        run.suspendedCalls().stream().filter(call -> !needsApproval(run, call)).toList();
    return answerAll(run, suspended, suspended.stream().map(ToolCall::id).toList())
        .map(more -> Stream.concat(results.stream(), more.stream()).toList());
  }

  private boolean needsApproval(RunWriter run, ToolCall call) {
    OwnTool entry = entries.get(call.function().name());
    return entry != null && entry.question() != null && !run.isFrontendTool(entry.tool().name());
  }

  /**
   * A call before the user's last message does not count: its run may have been stopped before it
   * asked, and then no client could ever answer.
   */
  private @Nullable ToolCallId undecidedCall(RunWriter run, List<Approval> approvals) {
    Set<ToolCallId> undecided = new LinkedHashSet<>();
    for (Message message : run.input().messages()) {
      if (message.subagentRunId() != null) {
        continue;
      }
      if (message instanceof UserMessage) {
        undecided.clear();
      } else if (message instanceof AssistantMessage reply) {
        reply.toolCallsOrEmpty().stream()
            .filter(call -> needsApproval(run, call) && run.awaitsResult(call.id()))
            .forEach(call -> undecided.add(call.id()));
      }
    }
    approvals.forEach(answer -> undecided.remove(answer.call().id()));
    return undecided.isEmpty() ? null : undecided.iterator().next();
  }

  private MessageContent settle(RunWriter run, Approval approval) throws Exception {
    if (!approval.isApproved()) {
      String reason = approval.reason();
      return MessageContent.of(
          "The user did not approve the call" + (reason == null ? "." : ": " + reason));
    }
    ToolCall call = approval.call();
    OwnTool entry = requireNonNull(entries.get(call.function().name()));
    try {
      return handle(entry, run, call.id(), approval.arguments());
    } catch (ChildRunException e) {
      if (e.result().status() != ChildResult.Status.SUSPENDED) {
        throw e;
      }
      // Without its cause, which would have the run end with the child's interrupts.
      throw new IllegalStateException(
          "a tool that needs approval runs once, so its child may not suspend: " + e.getMessage());
    }
  }

  private Optional<List<ToolMessage>> answerAll(
      RunWriter run, List<ToolCall> calls, List<ToolCallId> sent) throws Exception {
    List<ToolMessage> results = new ArrayList<>();
    ChildRunException suspension = null;
    for (int i = 0; i < calls.size(); i++) {
      ToolCall call = calls.get(i);
      if (!run.isFrontendTool(call.function().name())) {
        try {
          MessageContent content = answerOrAsk(run, sent.get(i), call.function());
          if (content != null) {
            results.add(report(run, sent.get(i), call, content));
          }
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

  /** A run is also cancelled if its log did not take the call, which then must have no effect. */
  private static MessageContent handle(
      OwnTool entry, RunWriter run, ToolCallId call, JsonValue arguments) throws Exception {
    if (run.isCancelled()) {
      throw new CancellationException("the run was cancelled");
    }
    return entry.handler().call(run, call, arguments);
  }

  private static ToolMessage report(
      RunWriter run, ToolCallId sent, ToolCall call, MessageContent content) {
    run.toolResult(sent, content);
    return ToolMessage.of(MessageId.random(), call.id(), content);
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

  /** Returns the result, or null if the user has been asked instead. */
  private @Nullable MessageContent answerOrAsk(RunWriter run, ToolCallId id, FunctionCall call)
      throws Exception {
    OwnTool entry = entries.get(call.name());
    if (entry == null) {
      return MessageContent.of("There is no tool named " + Text.quote(call.name()) + ".");
    }
    JsonValue arguments;
    try {
      arguments = call.arguments().isBlank() ? JsonObject.EMPTY : JsonValue.parse(call.arguments());
    } catch (IllegalArgumentException e) {
      return MessageContent.of("The arguments are not JSON: " + e.getMessage());
    }
    Function<JsonValue, String> question = entry.question();
    if (question == null) {
      return handle(entry, run, id, arguments);
    }
    run.askApproval(id, question.apply(arguments));
    return null;
  }
}
