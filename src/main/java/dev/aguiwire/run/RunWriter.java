package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.EventWriter;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.StepName;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.run.internal.child.Checkpoint;
import dev.aguiwire.run.internal.child.SuspendedChildren;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.Ending;
import dev.aguiwire.run.internal.writer.ModelHistory;
import dev.aguiwire.run.internal.writer.RunState;
import dev.aguiwire.stream.internal.account.UnansweredCall;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The producer's side of one run, or of one subagent in it: say what happens, and a conforming
 * stream is sent.
 *
 * <pre>{@code
 * RunWriter.open(input, response).execute(run -> {
 *   ToolCallId call = run.toolCall("weather", "{\"city\":\"Oslo\"}");
 *   run.toolResult(call, "4 degrees");
 *   run.text("It is cold.");
 * });
 * }</pre>
 *
 * <p>A call that would break a rule of the protocol throws {@link IllegalArgumentException} or
 * {@link IllegalStateException}, sends nothing, and leaves the writer usable. The first of {@link
 * #finish}, {@link #fail}, {@link #cancel} and {@link #close} closes whatever is open and sends the
 * one terminal event; later ones do nothing. After a cancellation, writing throws {@link
 * CancellationException}.
 *
 * <p>A writer is safe for use by several threads. A call returns once the sink has taken its
 * events, so a slow client slows the producer.
 */
public final class RunWriter implements AutoCloseable {
  private final AgentState self;
  private final RunOptions options;
  private final SuspendedChildren children;
  private final Approvals approvals;
  private volatile boolean keptOpen;

  private RunWriter(
      AgentState self, RunOptions options, SuspendedChildren children, Approvals approvals) {
    this.approvals = approvals;
    this.options = options;
    this.children = children;
    this.self = self;
  }

  /** Starts a run whose events go to a callback, and sends {@code RUN_STARTED}. */
  public static RunWriter open(RunAgentInput input, EventSink sink) {
    return open(input, sink, RunOptions.defaults());
  }

  /** Starts a run whose events go to a callback, with options. */
  public static RunWriter open(RunAgentInput input, EventSink sink, RunOptions options) {
    requireNonNull(sink, "sink is required");
    requireNonNull(input, "input is required");
    requireNonNull(options, "options is required");
    var approvals = new Approvals(input, options.approvalSigner(), options.approvalTimeout());
    var children = new SuspendedChildren(requireNonNullElse(options.checkpoints(), List.of()));
    var run = new RunState(input, sink, options.forWriter(), approvals::note);
    run.root.watch = OperationWatch.ofRun(run.root, options);
    run.begin();
    return new RunWriter(run.root, options, children, approvals);
  }

  /** Starts a run that is written as SSE. Each event is flushed; the stream is never closed. */
  public static RunWriter open(RunAgentInput input, OutputStream out) {
    return open(input, out, RunOptions.defaults());
  }

  /** Starts a run that is written as SSE, with options. */
  public static RunWriter open(RunAgentInput input, OutputStream out, RunOptions options) {
    requireNonNull(out, "out is required");
    EventWriter writer = EventWriter.of(out, WireFormat.SSE);
    EventSink sink =
        event -> {
          writer.write(event);
          writer.flush();
        };
    return open(input, sink, options);
  }

  /**
   * Returns the events of a run that starts on subscription, on a thread of its own. The agent
   * waits while the buffer is full, and cancelling the subscription cancels the run. An agent's
   * failure is a {@code RUN_ERROR} event, not an error signal. A second subscriber is refused.
   */
  public static Flow.Publisher<Event> publish(RunAgentInput input, Agent agent) {
    return publish(input, agent, RunOptions.defaults());
  }

  /** Returns the events of a run that starts on subscription, with options. */
  public static Flow.Publisher<Event> publish(
      RunAgentInput input, Agent agent, RunOptions options) {
    requireNonNull(options, "options is required");
    return RunPublisher.of(input, agent, options, outlet -> outlet::emit);
  }

  /**
   * Runs an agent on this thread. The run finishes when the agent returns, unless it has called
   * {@link #keepOpen}, and fails when it throws. The exception is logged and not thrown on.
   *
   * @throws IllegalStateException if this writer has been given an agent before
   */
  public void start(Agent agent) {
    requireNonNull(agent, "agent is required");
    self.thread.enter();
    Runnable leave = self.watch.enter();
    try {
      runToEnd(agent);
    } finally {
      leave.run();
    }
  }

  private void runToEnd(Agent agent) {
    Throwable failure = null;
    try {
      if (!self.hasEnded()) {
        agent.run(this);
      }
    } catch (Exception | Error e) {
      failure = e;
    }
    self.thread.leave();
    for (AgentState above = self.parent; above != null; above = above.parent) {
      above.thread.repeatInterrupt();
    }
    if (failure instanceof InterruptedException && !self.hasEnded()) {
      cancel();
      Thread.currentThread().interrupt();
    } else if (failure != null) {
      fail(failure);
    } else if (!keptOpen) {
      finish();
    }
  }

  /**
   * {@linkplain #start Starts} an agent and waits until the run has ended and its last event is
   * delivered. Interrupting the waiting thread cancels the run.
   */
  public void execute(Agent agent) {
    start(agent);
    try {
      self.ended.get();
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new AssertionError("the future is only ever completed normally", e);
    }
  }

  /**
   * Lets the run go on after {@link Agent#run} returns. The agent's callbacks must then end it with
   * {@link #finish} or {@link #fail}.
   */
  public void keepOpen() {
    keptOpen = true;
  }

  /** Returns the request, as it came. */
  public RunAgentInput input() {
    return self.run.input;
  }

  /**
   * Returns the name of the caller, as the endpoint or the host knows it, or as {@linkplain
   * RunOptions#withPrincipal the options} give it.
   *
   * @since 1.1
   */
  public String principal() {
    return options.principal();
  }

  /**
   * Returns the request's messages as a model should see them: without those of subagents and
   * activities, and with a "cancelled" result for each call left unanswered, except those that a
   * resumed run is about to answer itself. They are still the client's word: see {@link
   * InputFilter}.
   */
  public List<Message> history() {
    return ModelHistory.of(input(), this::isFrontendTool);
  }

  /** Returns the request's answer to an interrupt of the run before, if it has one. */
  public Optional<ResumeEntry> resumeEntry(@Nullable InterruptId id) {
    return requireNonNullElse(input().resume(), List.<ResumeEntry>of()).stream()
        .filter(entry -> entry.interruptId().equals(id))
        .findFirst();
  }

  /** Returns the request's answer to an interrupt of the run before, if it has one. */
  public Optional<ResumeEntry> resumeEntry(String id) {
    requireNonNull(id, "id is required");
    return resumeEntry(InterruptId.of(id));
  }

  /** Tells whether the request declares this tool, so that the client is the one to answer it. */
  public boolean isFrontendTool(@Nullable String name) {
    return self.run.account.isFrontendTool(name);
  }

  /**
   * Adds to the assistant's running text. It opens a message if need be, which lasts until
   * reasoning, another message, a tool call or result, a step, a subagent, a new round or {@link
   * #endMessage}. An empty string sends nothing.
   */
  public void text(String delta) {
    requireNonNull(delta, "delta is required");
    self.write(() -> self.output.text(delta));
  }

  /** Adds to the running reasoning, which opens and ends as {@linkplain #text text} does. */
  public void reasoning(String delta) {
    requireNonNull(delta, "delta is required");
    self.write(() -> self.output.reasoning(delta));
  }

  /** Ends the running text or reasoning, so that the next delta begins a new message. */
  public void endMessage() {
    self.tidy(self.output::endMessage);
  }

  /** Opens an assistant message that stays open whatever else is written. */
  public MessageScope openMessage() {
    return openMessage(TextMessageRole.ASSISTANT);
  }

  /** Opens a message in one of the roles that the protocol knows. */
  public MessageScope openMessage(TextMessageRole role) {
    requireNonNull(role, "role is required");
    if (!role.isKnown()) {
      throw new IllegalArgumentException("the protocol has no role " + Text.quote(role.value()));
    }
    return new MessageScope(self, self.get(() -> self.output.startMessage(role)), false);
  }

  /** Opens a reasoning message, in a span of its own, that stays open whatever else is written. */
  public MessageScope openReasoning() {
    return new MessageScope(self, self.get(self.output::startReasoning), true);
  }

  /** Sends a whole tool call under a new id, which it returns. The arguments are JSON text. */
  public ToolCallId toolCall(String name, String arguments) {
    return toolCall(null, name, arguments);
  }

  /**
   * Sends a whole tool call that a model made. The calls of one reply share its assistant message.
   *
   * @param modelId the model's id for the call. If it is null, empty or used earlier in the thread,
   *     a new id is sent. {@link #toolResult} takes either id, and an empty one means the oldest
   *     such call that has no result.
   * @param name the tool's name
   * @param arguments JSON text
   * @return the id that was sent
   */
  public ToolCallId toolCall(@Nullable String modelId, String name, String arguments) {
    requireNonNull(name, "name is required");
    requireNonNull(arguments, "arguments is required");
    return self.get(
        () -> {
          ToolCallId id = self.output.startCall(modelId, name);
          self.emit(ToolCallArgsEvent.of(id, arguments.isEmpty() ? "{}" : arguments));
          self.emit(ToolCallEndEvent.of(id));
          return id;
        });
  }

  /** Opens a tool call under a new id, to stream its arguments. */
  public ToolCallScope openToolCall(String name) {
    return openToolCall(null, name);
  }

  /** Opens a call that a model is making. Its id is treated as by {@link #toolCall}. */
  public ToolCallScope openToolCall(@Nullable String modelId, String name) {
    requireNonNull(name, "name is required");
    return new ToolCallScope(self, self.get(() -> self.output.startCall(modelId, name)));
  }

  /**
   * Says that this thread now runs the tool for a call, and ends the call's arguments. It lets
   * {@linkplain RunListener listeners} time the tool, see its exception, and trace what it does.
   * Without it a tool lasts from the end of its arguments to its result, and a call that an earlier
   * run made is not reported.
   *
   * @param call the id that was sent, or the model's
   * @throws IllegalArgumentException if the call is unknown, has a result, or is to a front-end
   *     tool
   * @since 1.1
   */
  public ToolScope startTool(ToolCallId call) {
    requireNonNull(call, "call is required");
    ToolCallId started =
        self.get(
            () -> {
              ToolCallId sent = self.output.sentId(call);
              self.run.rules.requireAnswerable(sent);
              self.queueCall(sent);
              self.watch.startTool(sent);
              return sent;
            });
    return new ToolScope(self, started);
  }

  /** Answers a call, named by the model's id, with text. */
  public void toolResult(String modelId, String content) {
    requireNonNull(modelId, "modelId is required");
    toolResult(ToolCallId.of(modelId), content);
  }

  /** Answers a call with text. */
  public void toolResult(ToolCallId call, String content) {
    requireNonNull(content, "content is required");
    toolResult(call, MessageContent.of(content));
  }

  /**
   * Answers a call of this run, or one that the request leaves unanswered, as after an approval.
   *
   * @throws IllegalArgumentException if the call is unknown, has a result, or is to a {@linkplain
   *     #isFrontendTool front-end tool}
   */
  public void toolResult(ToolCallId call, MessageContent content) {
    requireNonNull(call, "call is required");
    requireNonNull(content, "content is required");
    if (!(content instanceof MessageContent.Text)) {
      self.run.requireSendable(ToolCallResultEvent.of(MessageId.of("m"), call, content));
    }
    self.write(() -> self.output.toolResult(self.output.sentId(call), content));
  }

  /**
   * Opens a named step.
   *
   * @throws IllegalStateException if this agent has a step of that name open
   */
  public StepScope openStep(String name) {
    requireNonNull(name, "name is required");
    StepName step = StepName.of(name);
    self.write(() -> self.output.startStep(step));
    return new StepScope(self, step);
  }

  /** Returns the shared state: the request's, or {@code {}}, with this run's changes. */
  public JsonValue state() {
    synchronized (self.run) {
      return self.run.account.state();
    }
  }

  /**
   * Sets the shared state. A run's first change is sent as a snapshot, and each later one as the
   * delta from the state before, or not at all if there is none.
   */
  public void state(JsonValue state) {
    requireNonNull(state, "state is required");
    self.write(() -> self.output.state(state));
  }

  /**
   * Changes a state that is an object, without losing another thread's change. The function may be
   * called more than once.
   *
   * @throws IllegalStateException if the state is not an object
   */
  public void updateState(UnaryOperator<JsonObject> change) {
    requireNonNull(change, "change is required");
    changeState(
        state -> {
          if (state instanceof JsonObject object) {
            return requireNonNull(change.apply(object), "the function gave null");
          }
          throw new IllegalStateException("the state is not an object; set it with state(value)");
        });
  }

  /**
   * Changes the state as a class of your own, and keeps the members that the class does not know,
   * as {@link JsonType#update} does. The function may be called more than once.
   *
   * @throws IllegalArgumentException if the state does not fit the type
   * @since 1.1
   */
  public <T> void updateState(JsonType<T> type, UnaryOperator<T> change) {
    requireNonNull(type, "type is required");
    requireNonNull(change, "change is required");
    changeState(state -> type.update(state, change));
  }

  private void changeState(UnaryOperator<JsonValue> change) {
    while (true) {
      JsonValue before = state();
      JsonValue after = change.apply(before);
      if (self.get(() -> self.output.replaceState(before, after))) {
        return;
      }
    }
  }

  /**
   * Returns the shared state as a class of your own.
   *
   * @throws IllegalArgumentException if the state does not fit the type
   * @since 1.1
   */
  public <T> T stateAs(JsonType<T> type) {
    requireNonNull(type, "type is required");
    return type.read(state());
  }

  /** Shows a new activity, such as a plan or a progress bar, and returns its id. */
  public MessageId activity(String type, JsonObject content) {
    requireNonNull(type, "type is required");
    requireNonNull(content, "content is required");
    return self.get(
        () -> {
          MessageId id = self.run.newMessageId();
          self.output.activity(id, type, content);
          return id;
        });
  }

  /** Shows or changes the activity with this id. Only the difference is sent. */
  public void activity(MessageId id, String type, JsonObject content) {
    requireNonNull(id, "id is required");
    requireNonNull(type, "type is required");
    requireNonNull(content, "content is required");
    self.write(() -> self.output.activity(id, type, content));
  }

  /** Sends a {@code CUSTOM} event. Its name should begin with that of the application. */
  public void custom(String name, JsonValue value) {
    requireNonNull(name, "name is required");
    requireNonNull(value, "value is required");
    CustomEvent event = self.run.requireShallow(CustomEvent.of(name, value));
    self.write(() -> self.emit(event));
  }

  /**
   * Sends an event for which there is no method, such as {@code RAW}, an encrypted value or one
   * with metadata. It is checked and attributed like any other, and what it opens is closed at the
   * end. Chunks, and the events that begin and end runs and subagents, are refused.
   */
  public void send(Event event) {
    requireNonNull(event, "event is required");
    self.run.requireSendable(event);
    self.write(() -> self.output.send(event));
  }

  /**
   * Marks the start of a model call, for live status, and ends the reply before it.
   *
   * @return the number of the round, from 1
   */
  public int nextRound() {
    return self.get(self.output::nextRound);
  }

  /**
   * Names what the agent is waiting on, such as a rate limit, for live status. It sends no event.
   * The wait ends with null, or with the next message, tool call, result or round.
   */
  public void waitingOn(@Nullable String subject) {
    self.tidy(() -> self.output.reportWait(subject));
  }

  /**
   * Adds the tokens of one model call. The terminal event has their sums for each provider and
   * model, with {@code totalTokens} worked out. Once the run has ended this does nothing.
   *
   * @throws IllegalArgumentException if cached or reasoning tokens exceed their whole
   */
  public void usage(TokenUsage usage) {
    requireNonNull(usage, "usage is required");
    self.report(usage);
  }

  /** Asks the user something, as {@link #interrupt(Interrupt)} does, and returns the new id. */
  public InterruptId interrupt(String reason, @Nullable String message) {
    requireNonNull(reason, "reason is required");
    return self.get(
        () -> {
          InterruptId id = self.run.newInterruptId();
          self.interrupt(Interrupt.of(id, reason).withMessage(message));
          return id;
        });
  }

  /**
   * Asks the user something. The run goes on, and {@link #finish} ends it with all its interrupts;
   * the answers come as {@linkplain #resumeEntry entries} of the next request.
   */
  public void interrupt(Interrupt interrupt) {
    requireNonNull(interrupt, "interrupt is required");
    self.run.requireSendable(
        RunFinishedEvent.of(input().threadId(), input().runId())
            .withOutcome(RunFinishedInterruptOutcome.of(List.of(interrupt))));
    ToolCallId call = interrupt.toolCallId();
    self.write(
        () ->
            self.interrupt(
                call == null ? interrupt : interrupt.withToolCallId(self.output.sentId(call))));
  }

  /**
   * Asks the user to approve a call that this run has made to a tool of the server, and ends the
   * call's arguments. The run goes on, and {@link #finish} ends it with the question; the next
   * run's {@link #approvals} has the answer.
   *
   * @param call the id that was sent, or the model's
   * @param message the question, for a person to read
   * @return the id of the interrupt
   * @throws IllegalStateException if the run is neither on a host nor has {@linkplain
   *     RunOptions#withApprovalKey a key}
   * @throws IllegalArgumentException if the call is not of this run, is to a front-end tool, has a
   *     result, was asked about already, or has arguments that are not JSON
   * @since 1.1
   */
  public InterruptId askApproval(ToolCallId call, String message) {
    requireNonNull(call, "call is required");
    requireNonNull(message, "message is required");
    return self.get(
        () -> {
          ToolCallId sent = self.output.sentId(call);
          self.run.rules.requireAnswerable(sent);
          Interrupt question = approvals.ask(sent, message);
          self.queueCall(sent);
          self.interrupt(question);
          return question.id();
        });
  }

  /**
   * Returns the request's answers to {@link #askApproval}, for the calls that have no result yet.
   * An answer to a question that was never asked, or whose call has been changed, is left out with
   * a warning.
   *
   * @since 1.1
   */
  public List<Approval> approvals() {
    synchronized (self.run) {
      return approvals.answers(this::awaitsResult);
    }
  }

  /**
   * Tells whether a call, of this run or its request, is to a tool of the server and has no result.
   *
   * @param call the id that was sent
   * @since 1.1
   */
  public boolean awaitsResult(ToolCallId call) {
    requireNonNull(call, "call is required");
    synchronized (self.run) {
      return self.run.isAnswerable(call);
    }
  }

  /**
   * Announces a subagent and returns its writer, whose ending ends only the subagent. It shares the
   * run's request, state and usage, and is cancelled if this writer ends first.
   */
  public RunWriter openSubagent(String name) {
    return openSubagent(name, null);
  }

  /** Announces a subagent that works on a tool call. */
  public RunWriter openSubagent(String name, @Nullable ToolCallId call) {
    requireNonNull(name, "name is required");
    return new RunWriter(
        self.get(() -> self.output.startSubagent(name, null, call, null)),
        options,
        children,
        approvals);
  }

  /**
   * Returns the calls in {@link #history} that have no result because the child that works on them
   * was {@linkplain RunOptions#withCheckpoints left suspended}. Running the child again continues
   * it.
   */
  public List<ToolCall> suspendedCalls() {
    Set<@Nullable ToolCallId> suspended = children.calls();
    return UnansweredCall.waiting(history()).values().stream()
        .map(UnansweredCall::call)
        .filter(call -> suspended.contains(call.id()))
        .toList();
  }

  /**
   * Returns what to give {@link RunOptions#withCheckpoints} for the thread's next run. Ask once
   * this run has ended, and keep them on the server.
   */
  public List<JsonObject> checkpoints() {
    return checkpointsLeft().stream().map(Checkpoint::toJson).toList();
  }

  /** Ends with success, listing the unanswered tool calls, or with the interrupts raised. */
  public void finish() {
    finish(null);
  }

  /** Ends as {@link #finish()} does, with a return value. */
  public void finish(@Nullable JsonValue result) {
    Ending ending = Ending.finished(result);
    if (ending.result() != null && !self.hasEnded()) {
      self.run.requireShallow(RunFinishedEvent.of("", "").withResult(ending.result()));
    }
    self.end(ending);
  }

  /**
   * Ends with an error, and logs the exception. The client sees its text only under {@link
   * RunOptions#withErrorText}. A {@link ChildRunException} for a child that has suspended this
   * agent is no error: it finishes with the child's interrupts.
   */
  public void fail(Throwable failure) {
    requireNonNull(failure, "failure is required");
    String subject = "The agent of run " + Text.quote(input().runId().value());
    if (isCancelled()) {
      Diagnostics.debug(subject + " stopped after its cancellation", failure);
    } else if (self.asks(ChildRunException.interruptsOf(failure))) {
      if (options.checkpoints() == null) {
        Diagnostics.warn(
            subject
                + " waits for a child whose checkpoint nobody keeps, so it will start again; use an"
                + " AgentHost, or RunOptions.withCheckpoints");
      }
      finish();
    } else {
      Diagnostics.error(subject + " failed", failure);
      self.watch.blame(failure);
      fail(options.errorText(failure));
    }
  }

  /** Ends with an error whose message the client sees. */
  public void fail(String message) {
    fail(message, null);
  }

  /** Ends with an error whose message and code the client sees. */
  public void fail(String message, @Nullable String code) {
    requireNonNull(message, "message is required");
    self.end(Ending.failed(message, code));
  }

  /**
   * Ends with the cancelled outcome, runs the {@link #onCancel} actions, and interrupts the thread
   * that is inside the agent. The writer does this itself when the client goes away.
   *
   * <p>On any thread but the agent's own, it waits at most a second for the sink to take the last
   * events. An agent that is inside a call of the sink is interrupted once that call returns.
   */
  public void cancel() {
    self.cancel();
  }

  /** Tells whether the run was cancelled or its client went away. */
  public boolean isCancelled() {
    return self.isCancelled();
  }

  /** Runs an action on cancellation, on the cancelling thread, or now if that has happened. */
  public void onCancel(Runnable action) {
    self.onCancel(requireNonNull(action, "action is required"));
  }

  /** Returns a stage that gets the last event once it is delivered, or the client is gone. */
  public CompletionStage<Event> ended() {
    return self.ended.minimalCompletionStage();
  }

  /**
   * Ends with an error, unless the run has ended. Like a transaction, a {@code try} block that is
   * left without {@link #finish} is never a success.
   */
  @Override
  public void close() {
    fail("The agent stopped before it finished.", "unfinished");
  }

  RunOptions options() {
    return options;
  }

  SuspendedChildren children() {
    return children;
  }

  List<Checkpoint> checkpointsLeft() {
    return children.leftBy(self.run.root.ending());
  }

  AgentState self() {
    return self;
  }
}
