package dev.aguiwire.host.internal.tools;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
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
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides for each call whether the client answers it, the user is asked, it is refused or a tool
 * runs. Whoever has the tools runs them. Calls are named by the ids that were sent.
 */
public final class ToolRound {
  /** A call for a tool to carry out, with the approval that it has, if it needs one. */
  public record Job(ToolCall call, JsonValue arguments, @Nullable Approval approval) {}

  private final RunWriter run;
  private final Questions questions;
  private final Consumer<ToolMessage> results;
  private final Queue<Approval> answers = new ArrayDeque<>();
  private final Queue<ToolCall> calls = new ArrayDeque<>();
  private volatile @Nullable ChildRunException suspension;
  private volatile boolean waiting;

  /**
   * Makes a round with no calls yet.
   *
   * @param results hears of each result once it is sent
   */
  public ToolRound(RunWriter run, Questions questions, Consumer<ToolMessage> results) {
    this.run = run;
    this.questions = questions;
    this.results = results;
  }

  /** Takes up what the run before left waiting, or fails the run and returns false. */
  public boolean resume() {
    List<Approval> approvals =
        run.approvals().stream().filter(answer -> needsApproval(answer.call())).toList();
    ToolCallId undecided = undecidedCall(approvals);
    if (undecided != null) {
      run.fail(
          "Call "
              + Text.quote(undecided.value())
              + " needs an approval, and the request has none that is valid. Answer its interrupt,"
              + " or send a new message.",
          "approval_missing");
      return false;
    }
    answers.addAll(approvals);
    run.suspendedCalls().stream().filter(call -> !needsApproval(call)).forEach(calls::add);
    return true;
  }

  /** Adds a call that has been sent. */
  public void add(ToolCall call) {
    calls.add(call);
  }

  /** Settles calls in order, up to the next that a tool has to run. Returns null after the last. */
  public @Nullable Job next(Predicate<String> isServerTool) {
    for (Approval answer = answers.poll(); answer != null; answer = answers.poll()) {
      if (answer.isApproved()) {
        return new Job(answer.call(), answer.arguments(), answer);
      }
      String reason = answer.reason();
      answer(
          answer.call(),
          "The user did not approve the call" + (reason == null ? "." : ": " + reason));
    }
    for (ToolCall call = calls.poll(); call != null; call = calls.poll()) {
      Job job = settle(call, isServerTool);
      if (job != null) {
        return job;
      }
    }
    return null;
  }

  private @Nullable Job settle(ToolCall call, Predicate<String> isServerTool) {
    FunctionCall function = call.function();
    if (run.isFrontendTool(function.name())) {
      waiting = true;
      return null;
    }
    if (!isServerTool.test(function.name())) {
      answer(call, "There is no tool named " + Text.quote(function.name()) + ".");
      return null;
    }
    JsonValue arguments;
    try {
      arguments = argumentsOf(function);
    } catch (IllegalArgumentException e) {
      answer(call, "The arguments are not JSON: " + e.getMessage());
      return null;
    }
    Optional<String> question = questions.about(function.name(), arguments);
    if (question.isEmpty()) {
      return new Job(call, arguments, null);
    }
    run.askApproval(call.id(), question.get());
    waiting = true;
    return null;
  }

  private void answer(ToolCall call, String text) {
    answer(call, MessageContent.of(text));
  }

  public void answer(ToolCall call, MessageContent content) {
    run.toolResult(call.id(), content);
    results.accept(ToolMessage.of(MessageId.random(), call.id(), content));
  }

  /** Leaves a call waiting for its tool's child. Returns false if that child has not suspended. */
  public boolean suspend(Job job, ChildRunException stop) {
    if (stop.result().status() != ChildResult.Status.SUSPENDED) {
      return false;
    }
    if (job.approval() != null) {
      // Without its cause, which would have the run end with the child's interrupts.
      throw new IllegalStateException(
          "a tool that needs approval runs once, so its child may not suspend: "
              + stop.getMessage());
    }
    if (!job.call().id().equals(stop.result().suspendedCall())) {
      throw new IllegalStateException(
          "a handler's child can be resumed only if it runs withParentToolCall(call)", stop);
    }
    suspension = stop;
    waiting = true;
    return true;
  }

  /** Tells whether a call waits for the client, so that the model cannot go on in this run. */
  public boolean isWaiting() {
    return waiting;
  }

  /** Ends the run if a call waits, and says whether one does. */
  public boolean finishIfWaiting() {
    ChildRunException stop = suspension;
    if (stop != null) {
      run.fail(stop);
    } else if (waiting) {
      run.finish();
    }
    return waiting;
  }

  private boolean needsApproval(ToolCall call) {
    String name = call.function().name();
    if (run.isFrontendTool(name)) {
      return false;
    }
    if (questions.byTool().containsKey(name)) {
      return true;
    }
    JsonValue arguments;
    try {
      arguments = argumentsOf(call.function());
    } catch (IllegalArgumentException notJson) {
      return false;
    }
    return questions.about(name, arguments).isPresent();
  }

  private static JsonValue argumentsOf(FunctionCall function) {
    return function.arguments().isBlank()
        ? JsonObject.EMPTY
        : JsonValue.parse(function.arguments());
  }

  /**
   * A call before the user's last message does not count: its run may have been stopped before it
   * asked, and then no client could ever answer.
   */
  private @Nullable ToolCallId undecidedCall(List<Approval> approvals) {
    Set<ToolCallId> undecided = new LinkedHashSet<>();
    for (Message message : run.input().messages()) {
      if (message.subagentRunId() != null) {
        continue;
      }
      if (message instanceof UserMessage) {
        undecided.clear();
      } else if (message instanceof AssistantMessage reply) {
        reply.toolCallsOrEmpty().stream()
            .filter(call -> needsApproval(call) && run.awaitsResult(call.id()))
            .forEach(call -> undecided.add(call.id()));
      }
    }
    approvals.forEach(answer -> undecided.remove(answer.call().id()));
    return undecided.isEmpty() ? null : undecided.iterator().next();
  }
}
