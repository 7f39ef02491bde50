package dev.aguiwire.http;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A thread of turns with one agent, from {@link AgentClient#conversation()} or {@link
 * AgentTester#conversation()}. It keeps the messages and state, sends them with each turn, answers
 * front-end tools and resumes interrupts.
 *
 * <p>A turn blocks until the agent has ended it, and returns the transcript, whose {@link
 * Transcript#outcome() outcome} says how. If the server never began to answer, the conversation is
 * as it was before that request; if the stream broke, it keeps what was delivered. Either way a
 * {@link TransportException} is thrown.
 *
 * <p>One thread at a time uses a conversation, but any may call {@link #cancel()} and {@link
 * #transcript()}.
 */
public final class Conversation {

  /** Carries out a front-end tool. Its arguments come from a model, so validate them. */
  @FunctionalInterface
  public interface ToolHandler {
    /**
     * Returns the result for the agent. An exception is logged, and the agent is told that the tool
     * failed but not why.
     *
     * @param arguments the call's arguments, or {@code {}} if it had none
     */
    String call(JsonValue arguments) throws Exception;
  }

  private final Counterpart agent;
  private final Map<String, ToolHandler> handlers = new HashMap<>();
  private final AtomicReference<@Nullable Turn> turn = new AtomicReference<>();
  private volatile Transcript transcript;
  private TranscriptListener listener = TranscriptListener.NONE;
  private @Nullable List<Context> context;
  private @Nullable JsonValue forwardedProps;
  private int maxToolRounds = 20;

  Conversation(Counterpart agent, Transcript start) {
    this.agent = agent;
    this.transcript = start.threadId() == null ? start.withThreadId(ThreadId.random()) : start;
  }

  /** Returns the messages, state and runs, as of the last run that has ended. */
  public Transcript transcript() {
    return transcript;
  }

  /**
   * Offers a tool, in place of any other of its name. When a run ends by calling it, the handler
   * runs on the turn's thread and another run takes the result to the agent.
   */
  public Conversation addTool(Tool tool, ToolHandler handler) {
    addTool(tool);
    handlers.put(tool.name(), requireNonNull(handler, "handler"));
    return this;
  }

  /**
   * Offers a tool whose calls end the turn, as when a person has to agree. Give each of the {@link
   * Transcript#pendingToolCalls() pending calls} an {@link #answer}, then {@link #proceed}.
   */
  public Conversation addTool(Tool tool) {
    List<Tool> tools = new ArrayList<>(transcript.tools());
    tools.removeIf(other -> other.name().equals(tool.name()));
    tools.add(tool);
    transcript = transcript.withTools(tools);
    handlers.remove(tool.name());
    return this;
  }

  /** Replaces the shared state, which the next turn sends. */
  public Conversation setState(JsonValue state) {
    transcript = transcript.withState(state);
    return this;
  }

  /** Sets the context that each request carries. */
  public Conversation setContext(List<Context> context) {
    this.context = List.copyOf(context);
    return this;
  }

  /** Sets the {@code forwardedProps} that each request carries. */
  public Conversation setForwardedProps(@Nullable JsonValue forwardedProps) {
    this.forwardedProps = forwardedProps;
    return this;
  }

  /** Sets the listener that hears of each event and change, on the turn's thread. */
  public Conversation setListener(TranscriptListener listener) {
    this.listener = requireNonNull(listener, "listener");
    return this;
  }

  /**
   * Sets how many times one turn may answer tools and run the agent again; 20 by default. Past
   * that, the turn returns with the calls pending, and {@link #proceed} goes on.
   */
  public Conversation setMaxToolRounds(int rounds) {
    if (rounds < 1) {
      throw new IllegalArgumentException("rounds must be at least 1 but was " + rounds);
    }
    this.maxToolRounds = rounds;
    return this;
  }

  /** Takes a turn with a user's text, as {@link #send(Message)} does. */
  public Transcript send(String text) {
    return send(MessageContent.of(text));
  }

  /** Takes a turn with a user's content, such as text and an image. */
  public Transcript send(MessageContent content) {
    return send(UserMessage.of(MessageId.random(), content));
  }

  /**
   * Takes a turn with a message.
   *
   * @throws InvalidInputException if an interrupt or a front-end call is unanswered; nothing is
   *     sent
   */
  public Transcript send(Message message) {
    return take(current -> run(current, transcript.withMessage(message), List.of()));
  }

  /** Takes a turn that answers the {@link Transcript#openInterrupts() open interrupts}. */
  public Transcript resume(ResumeEntry... entries) {
    return resume(List.of(entries));
  }

  /**
   * Takes a turn that answers the {@link Transcript#openInterrupts() open interrupts}. First the
   * handlers run for those pending calls that no interrupt asks about.
   *
   * @throws InvalidInputException unless there is one entry for each; nothing is sent
   */
  public Transcript resume(List<ResumeEntry> entries) {
    return take(
        current -> {
          // A turn that is about to be refused must not have a tool's effects.
          if (answersEveryInterrupt(entries)) {
            callHandlers(current);
          }
          run(current, transcript, entries);
        });
  }

  /**
   * Records the result of a pending call, for the next turn to send.
   *
   * @throws IllegalArgumentException if no such call is pending
   */
  public Conversation answer(ToolCallId call, String result) {
    if (transcript.pendingToolCalls().stream().noneMatch(pending -> pending.id().equals(call))) {
      throw new IllegalArgumentException("no call " + Text.quote(call.value()) + " is pending");
    }
    transcript = transcript.withToolResult(call, result);
    return this;
  }

  /** Takes a turn with no new message: after {@link #answer}, or to try again after a failure. */
  public Transcript proceed() {
    return take(
        current -> {
          if (transcript.outcome().equals(RunOutcome.AWAITING_TOOLS)) {
            callHandlers(current);
          }
          run(current, transcript, List.of());
        });
  }

  /**
   * Stops the turn in progress, if there is one, by dropping its connection. The turn throws a
   * {@link TransportException} of the kind {@code CANCELLED}. A host's run outlives its connection:
   * use {@link #cancelRun()} there.
   */
  public void cancel() {
    Turn current = turn.get();
    if (current != null) {
      current.cancel();
    }
  }

  /**
   * Asks a host to cancel the run in progress, if there is one. The turn then returns with the
   * outcome {@code CANCELLED}, and starts no further handler or run. A handler that is under way
   * finishes, and the calls that are left get a result that says they were cancelled. A {@link
   * #resume} that has not yet been sent returns with its interrupts still open.
   *
   * @throws TransportException if the endpoint is not a host's, or has not yet received the run
   */
  public void cancelRun() {
    Turn current = turn.get();
    RunAgentInput input = current == null ? null : current.stop();
    if (input != null) {
      agent.cancel(input.threadId(), input.runId());
    }
  }

  private Transcript take(Consumer<Turn> firstRun) {
    Turn current = new Turn();
    if (!turn.compareAndSet(null, current)) {
      throw new IllegalStateException("a turn of this conversation is already in progress");
    }
    try {
      firstRun.accept(current);
      for (int round = 0; round < maxToolRounds && answerTools(current); round++) {
        run(current, transcript, List.of());
      }
      if (current.stopped && transcript.outcome().equals(RunOutcome.AWAITING_TOOLS)) {
        transcript = cancelledBetweenRuns(transcript);
      }
      return transcript;
    } finally {
      turn.set(null);
    }
  }

  /** Records the run that would have taken the results to the agent as cancelled. */
  private static Transcript cancelledBetweenRuns(Transcript waiting) {
    Set<String> offered = offeredTools(waiting);
    Transcript answered = waiting;
    for (ToolCall call : waiting.pendingToolCalls()) {
      if (offered.contains(call.function().name())) {
        answered = answered.withMessage(failure(call, "The call was cancelled."));
      }
    }
    ThreadId thread = requireNonNull(waiting.threadId());
    RunId run = RunId.random();
    PipelineSession session = Pipeline.standard().open(answered, TranscriptListener.NONE);
    session.accept(
        RunStartedEvent.of(thread, run).withProtocolVersion(ProtocolVersion.V1_0.value()));
    session.accept(RunFinishedEvent.of(thread, run).withOutcome(RunFinishedCancelledOutcome.of()));
    return session.finish();
  }

  private static Set<String> offeredTools(Transcript transcript) {
    return transcript.tools().stream().map(Tool::name).collect(Collectors.toSet());
  }

  private void run(Turn current, Transcript from, List<ResumeEntry> resume) {
    if (current.stopped) {
      return;
    }
    RunAgentInput input =
        from.nextInput(RunId.random(), resume)
            .withContext(context)
            .withForwardedProps(forwardedProps);
    Counterpart.Exchange answer = agent.request(input, listener);
    if (!current.begin(input, answer)) {
      answer.close();
      return;
    }
    try {
      transcript = answer.transcribe(from);
      answer.verify();
    } catch (TransportException failure) {
      transcript = failure.transcript().orElse(transcript);
      throw failure;
    } finally {
      current.end();
    }
  }

  /** Runs the handlers, and returns whether the agent now has all that it waits for. */
  private boolean answerTools(Turn current) {
    if (!transcript.outcome().equals(RunOutcome.AWAITING_TOOLS) || !callHandlers(current)) {
      return false;
    }
    Set<String> offered = offeredTools(transcript);
    return transcript.pendingToolCalls().stream()
        .noneMatch(call -> offered.contains(call.function().name()));
  }

  private boolean answersEveryInterrupt(List<ResumeEntry> entries) {
    return entries.stream()
        .map(ResumeEntry::interruptId)
        .sorted()
        .toList()
        .equals(transcript.openInterrupts().stream().map(Interrupt::id).sorted().toList());
  }

  /**
   * Runs the handlers of pending calls. One that an interrupt asks about is the user's to decide.
   */
  private boolean callHandlers(Turn current) {
    Set<@Nullable ToolCallId> askedAbout = new HashSet<>();
    transcript.openInterrupts().forEach(interrupt -> askedAbout.add(interrupt.toolCallId()));
    boolean called = false;
    for (ToolCall call : transcript.pendingToolCalls()) {
      ToolHandler handler = handlers.get(call.function().name());
      if (handler != null && !askedAbout.contains(call.id())) {
        if (current.cancelled || Thread.currentThread().isInterrupted()) {
          throw agent.cancelled(transcript);
        }
        if (current.stopped) {
          return false;
        }
        transcript = transcript.withMessage(result(call, handler));
        called = true;
      }
    }
    return called;
  }

  private static ToolMessage result(ToolCall call, ToolHandler handler) {
    String text = call.function().arguments();
    JsonValue arguments;
    try {
      arguments = text.isBlank() ? JsonObject.EMPTY : JsonValue.parse(text);
    } catch (IllegalArgumentException notJson) {
      return failure(call, "The tool was not called, because its arguments are not valid JSON.");
    }
    try {
      return ToolMessage.of(
          MessageId.random(), call.id(), MessageContent.of(handler.call(arguments)));
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      System.getLogger(Conversation.class.getName())
          .log(Level.WARNING, "The tool " + Text.quote(call.function().name()) + " failed", e);
      return failure(call, "The tool failed.");
    }
  }

  private static ToolMessage failure(ToolCall call, String why) {
    return ToolMessage.of(MessageId.random(), call.id(), MessageContent.of(why)).withError(why);
  }

  /** The run in progress, as other threads see it. */
  private static final class Turn {
    /** Set by {@link Conversation#cancel}. */
    volatile boolean cancelled;

    /** Set by {@link Conversation#cancelRun}. */
    volatile boolean stopped;

    private @Nullable RunAgentInput input;
    private Counterpart.@Nullable Exchange answer;

    /** Returns false if the request must not be sent. */
    synchronized boolean begin(RunAgentInput input, Counterpart.Exchange answer) {
      if (stopped) {
        return false;
      }
      this.input = input;
      this.answer = answer;
      if (cancelled) {
        answer.close();
      }
      return true;
    }

    synchronized void end() {
      input = null;
    }

    /** Returns the request of the run in progress, or null between two runs. */
    synchronized @Nullable RunAgentInput stop() {
      stopped = true;
      return input;
    }

    synchronized void cancel() {
      cancelled = true;
      if (answer != null) {
        answer.close();
      }
    }
  }
}
