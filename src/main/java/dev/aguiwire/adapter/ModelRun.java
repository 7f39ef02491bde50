package dev.aguiwire.adapter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.host.internal.tools.ToolRound;
import dev.aguiwire.host.internal.tools.ToolRound.Job;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.message.ContentPart;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.Approval;
import dev.aguiwire.run.ChildRunException;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.run.ToolScope;
import dev.aguiwire.run.internal.writer.Diagnostics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One run of a {@link ModelAgent}, as its adapter sees it. It decides what the model reads and what
 * becomes of each call; the adapter calls the model and the tools.
 *
 * <p>An adapter first runs the {@link #resumedCalls}. Then, unless the run {@link #isWaiting}, it
 * {@linkplain #ask asks} the model and runs the calls that it gets back, and repeats that until the
 * run {@link #isAnswered}. Tools may run on any threads, and all else on the agent's.
 *
 * @since 1.1
 */
public final class ModelRun {
  private record Running(Job job, ToolScope scope, Current current) {}

  private final RunWriter run;
  private final ModelSettings settings;
  private final ModelPrompt prompt;
  private final ToolRound round;
  private final Map<ToolCallId, Job> due = new ConcurrentHashMap<>();
  private final Map<ToolCallId, Running> running = new ConcurrentHashMap<>();
  private final Set<ToolCallId> predicted = ConcurrentHashMap.newKeySet();
  private List<ToolCall> resumed = List.of();
  private boolean answered;

  ModelRun(RunWriter run, ModelSettings settings) {
    this.run = run;
    this.settings = settings;
    this.prompt = new ModelPrompt(run.input(), settings);
    this.round =
        new ToolRound(
            run,
            settings.questions,
            result -> {
              prompt.add(result);
              if (predicted.remove(result.toolCallId())) {
                run.send(StateSnapshotEvent.of(run.state()));
              }
            });
  }

  void carryOut(ModelAgent.Adapter adapter) throws Exception {
    if (!round.resume()) {
      return;
    }
    if (!settings.predictions.isEmpty()) {
      run.custom("PredictState", settings.predictions);
      run.approvals().forEach(answer -> notePrediction(answer.call()));
    }
    resumed = dueCalls(tool -> true);
    adapter.run(this);
    round.finishIfWaiting();
  }

  /** Returns the run's writer. */
  public RunWriter writer() {
    return run;
  }

  /**
   * Returns what the model is to read now: the filtered history, the context, and this run's
   * replies and results.
   *
   * <ul>
   *   <li>It has only system, user, reasoning, assistant and tool messages, and at least one of a
   *       user. The last of those is the user's own.
   *   <li>A user's parts are text that is not blank, or media whose source has a type.
   *   <li>A reasoning message stands right before its assistant message, whose encrypted value is
   *       the reply's {@linkplain ModelReply#signature signature}.
   *   <li>Each call has a JSON object as its arguments, and is followed by one result, which is
   *       plain text.
   * </ul>
   */
  public List<Message> history() {
    return prompt.messages();
  }

  /** Returns the client's tools, each name once. They hide those of the server of the same name. */
  public List<Tool> frontendTools() {
    Map<String, Tool> byName = new LinkedHashMap<>();
    run.input().toolsOrEmpty().forEach(tool -> byName.put(tool.name(), tool));
    return List.copyOf(byName.values());
  }

  /**
   * Returns the calls of the run before that are to be run before the model is asked: those that
   * were approved, with the approved arguments, and those whose child agent goes on.
   */
  public List<ToolCall> resumedCalls() {
    return resumed;
  }

  /**
   * Has the model called, sends its reply as it comes, and returns the calls that the server's
   * tools are to run. The others are left to the client, put to the user, or answered with why they
   * cannot be run.
   *
   * @param serverTools the names of the server's tools
   * @param request starts the call to the model, and does not wait for it
   * @throws Exception what the model {@linkplain ModelReply#fail failed} with
   */
  public List<ToolCall> ask(Set<String> serverTools, Consumer<ModelReply> request)
      throws Exception {
    requireGuardedTools(serverTools);
    if (run.nextRound() > settings.maxRounds) {
      throw new IllegalStateException(
          "the model still calls tools after "
              + settings.maxRounds
              + " rounds; raise that with ModelAgent.withMaxRounds");
    }
    var writer = new ReplyWriter(run);
    var reply = new ModelReply(writer);
    request.accept(reply);
    reply.await();
    List<ToolCall> calls = writer.end(prompt);
    answered = calls.isEmpty();
    calls.forEach(this::notePrediction);
    calls.forEach(round::add);
    return dueCalls(reply.offeredOr(serverTools)::contains);
  }

  private void requireGuardedTools(Set<String> serverTools) {
    for (String guarded : settings.questions.byTool().keySet()) {
      if (!serverTools.contains(guarded)) {
        throw new IllegalStateException(
            "withApproval names the tool "
                + Text.quote(guarded)
                + ", but the agent's tools are "
                + new TreeSet<>(serverTools)
                + "; for a tool that not every run has, use withApprovalRule");
      }
    }
  }

  private void notePrediction(ToolCall call) {
    JsonString name = JsonString.of(call.function().name());
    if (settings.predictions.elements().stream()
        .anyMatch(prediction -> prediction.find("/tool").filter(name::equals).isPresent())) {
      predicted.add(call.id());
    }
  }

  private List<ToolCall> dueCalls(Predicate<String> isServerTool) {
    List<ToolCall> calls = new ArrayList<>();
    for (Job job; (job = round.next(isServerTool)) != null; ) {
      ToolCall call = job.call();
      due.put(call.id(), job);
      calls.add(call.withFunction(call.function().withArguments(job.arguments().toString())));
    }
    return List.copyOf(calls);
  }

  /** Tells whether the latest reply had no call, so that the model is done. */
  public boolean isAnswered() {
    return answered;
  }

  /** Tells whether a call waits for the client, so that the model is not to be asked again. */
  public boolean isWaiting() {
    return round.isWaiting();
  }

  /**
   * Says that this thread now runs the tool for a call. The same thread then has to call {@link
   * #toolSucceeded} or {@link #toolFailed}.
   *
   * @throws IllegalArgumentException unless the call is one that is to be run, and has not been
   * @throws CancellationException if the run is cancelled, and so the tool is not to run
   */
  public void startTool(ToolCallId call) {
    Job job = due.remove(call);
    if (job == null) {
      throw new IllegalArgumentException("call " + Text.quote(call.value()) + " is not to be run");
    }
    running.put(call, new Running(job, run.startTool(call), Current.enter(run, call)));
  }

  /** Sends a tool's result. If the user edited the arguments, a last line tells the model so. */
  public void toolSucceeded(ToolCallId call, MessageContent result) {
    requireNonNull(result, "result");
    Running tool = leave(call);
    tool.scope().close();
    answer(tool.job(), result);
  }

  /**
   * Logs a tool's exception, and sends a result that {@linkplain ModelAgent#withToolErrorText says
   * no more than is allowed}. For a child agent that has suspended, the call waits instead.
   */
  public void toolFailed(ToolCallId call, Throwable failure) {
    Running tool = leave(call);
    try (ToolScope scope = tool.scope()) {
      scope.fail(failure);
    }
    if (run.isCancelled()) {
      throw (CancellationException)
          new CancellationException("the run was cancelled").initCause(failure);
    }
    if (failure instanceof ChildRunException stop && round.suspend(tool.job(), stop)) {
      return;
    }
    Diagnostics.warn(
        "The tool " + Text.quote(tool.job().call().function().name()) + " failed", failure);
    String text = settings.toolErrorText.apply(failure);
    answer(tool.job(), MessageContent.of(requireNonNullElse(text, "The tool failed.")));
  }

  private Running leave(ToolCallId call) {
    Running tool = running.remove(call);
    if (tool == null) {
      throw new IllegalArgumentException("call " + Text.quote(call.value()) + " is not running");
    }
    tool.current().close();
    return tool;
  }

  /** The history keeps a call as the model made it, so only its result can say what was done. */
  private void answer(Job job, MessageContent result) {
    Approval approval = job.approval();
    MessageContent told = result;
    if (approval != null && approval.isEdited()) {
      String note = "[The user changed the arguments to " + job.arguments() + ".]";
      told =
          result instanceof MessageContent.Text
              ? MessageContent.of(result.text() + "\n" + note)
              : MessageContent.of(
                  Stream.<ContentPart>concat(result.parts().stream(), Stream.of(TextPart.of(note)))
                      .toList());
    }
    round.answer(job.call(), told);
  }
}
