package dev.aguiwire.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.internal.account.UnansweredCall;
import dev.aguiwire.stream.internal.reduce.MessageOrder;
import dev.aguiwire.stream.internal.rules.NextInputRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A thread as its consumer holds it: messages, state, the runs so far and what they left open.
 *
 * <p>One comes out of a {@link Pipeline} or a {@link Reducer}. Add the user's message or the tools'
 * results, build the {@linkplain #nextInput(RunId) next input}, and give the same transcript to the
 * pipeline that reads the answer. Instances are deeply immutable.
 */
public final class Transcript {
  private static final Transcript EMPTY = of(List.of(), JsonObject.EMPTY);

  private final @Nullable ThreadId threadId;
  private final List<Message> messages;
  private final JsonValue state;
  private final List<Tool> tools;
  private final List<RunSummary> runs;
  private final List<Interrupt> openInterrupts;
  private final List<Finding> warnings;

  Transcript(
      @Nullable ThreadId threadId,
      List<Message> messages,
      JsonValue state,
      List<Tool> tools,
      List<RunSummary> runs,
      List<Interrupt> openInterrupts,
      List<Finding> warnings) {
    this.threadId = threadId;
    this.messages = List.copyOf(messages);
    this.state = requireNonNull(state, "state");
    this.tools = List.copyOf(tools);
    this.runs = List.copyOf(runs);
    this.openInterrupts = List.copyOf(openInterrupts);
    this.warnings = List.copyOf(warnings);
  }

  /** No messages, {@code {}} as state, and no thread id yet. */
  public static Transcript empty() {
    return EMPTY;
  }

  /** The thread id, messages, state and tools of a request. */
  public static Transcript of(RunAgentInput input) {
    return of(input.messages(), requireNonNullElse(input.state(), JsonObject.EMPTY))
        .withThreadId(input.threadId())
        .withTools(requireNonNullElse(input.tools(), List.of()));
  }

  /** These messages and this state, with no thread id yet. */
  public static Transcript of(List<Message> messages, JsonValue state) {
    return new Transcript(null, messages, state, List.of(), List.of(), List.of(), List.of());
  }

  /** The thread's id: the one given, else that of the first run, else null. */
  public @Nullable ThreadId threadId() {
    return threadId;
  }

  /** All messages in order, reasoning and activities among them. */
  public List<Message> messages() {
    return messages;
  }

  /**
   * The text of the agent's last message that has any, since the user last spoke; or {@code ""} if
   * there is none. Reasoning and what subagents said do not count.
   *
   * @since 1.1
   */
  public String lastReply() {
    for (int i = messages.size() - 1; i >= 0; i--) {
      Message message = messages.get(i);
      if (message.subagentRunId() != null) {
        continue;
      }
      if (message instanceof UserMessage) {
        break;
      }
      String text = message instanceof AssistantMessage reply ? reply.content() : null;
      if (text != null && !text.isEmpty()) {
        return text;
      }
    }
    return "";
  }

  /** The shared state, which may be any JSON value. */
  public JsonValue state() {
    return state;
  }

  /**
   * The shared state as a class of your own.
   *
   * @throws IllegalArgumentException if the state does not fit the type
   * @since 1.1
   */
  public <T> T stateAs(JsonType<T> type) {
    return type.read(state);
  }

  /** The front-end tools that each input offers. */
  public List<Tool> tools() {
    return tools;
  }

  /** The activity messages, in order. */
  public List<ActivityMessage> activities() {
    return messages.stream()
        .filter(ActivityMessage.class::isInstance)
        .map(ActivityMessage.class::cast)
        .toList();
  }

  /** The runs read so far, those of earlier turns included. */
  public List<RunSummary> runs() {
    return runs;
  }

  /** The latest run. */
  public Optional<RunSummary> lastRun() {
    return runs.isEmpty() ? Optional.empty() : Optional.of(runs.get(runs.size() - 1));
  }

  /** How the latest run ended; {@link RunOutcome#TRUNCATED} if there has been none. */
  public RunOutcome outcome() {
    return lastRun().map(RunSummary::outcome).orElse(RunOutcome.TRUNCATED);
  }

  /** The breach for which the latest stream was rejected. What came before it has been kept. */
  public Optional<Finding> rejection() {
    return lastRun().map(RunSummary::rejection);
  }

  /** The warnings about the latest stream, up to the limit on findings. */
  public List<Finding> warnings() {
    return warnings;
  }

  /** The interrupts that the next input has to answer. They stay open until a run finishes. */
  public List<Interrupt> openInterrupts() {
    return openInterrupts;
  }

  /** The calls that the latest run left unanswered and that have no tool message yet, in order. */
  public List<ToolCall> pendingToolCalls() {
    List<ToolCallId> pending = lastRun().map(RunSummary::pendingToolCallIds).orElse(List.of());
    if (pending.isEmpty()) {
      return List.of();
    }
    Map<ToolCallId, UnansweredCall> waiting = UnansweredCall.waiting(messages);
    return pending.stream()
        .distinct()
        .map(waiting::get)
        .filter(Objects::nonNull)
        .map(UnansweredCall::call)
        .toList();
  }

  /** This transcript with another thread id. */
  public Transcript withThreadId(ThreadId threadId) {
    return new Transcript(
        requireNonNull(threadId, "threadId"),
        messages,
        state,
        tools,
        runs,
        openInterrupts,
        warnings);
  }

  /** This transcript with another state. */
  public Transcript withState(JsonValue state) {
    return new Transcript(threadId, messages, state, tools, runs, openInterrupts, warnings);
  }

  /**
   * This transcript with its state changed as a class of your own. Members that the class does not
   * know are kept, as by {@link JsonType#update}.
   *
   * @throws IllegalArgumentException if the state does not fit the type
   * @since 1.1
   */
  public <T> Transcript withState(JsonType<T> type, UnaryOperator<T> change) {
    return withState(type.update(state, change));
  }

  /** This transcript offering these front-end tools. */
  public Transcript withTools(List<Tool> tools) {
    return new Transcript(threadId, messages, state, tools, runs, openInterrupts, warnings);
  }

  /** This transcript with these messages in place of its own. */
  public Transcript withMessages(List<Message> messages) {
    return new Transcript(threadId, messages, state, tools, runs, openInterrupts, warnings);
  }

  /**
   * This transcript with one more message: at the end, or beside its call if it is a tool's result.
   */
  public Transcript withMessage(Message message) {
    List<Message> longer = new ArrayList<>(messages);
    longer.add(message);
    return withMessages(
        message instanceof ToolMessage ? MessageOrder.resultsBesideCalls(longer) : longer);
  }

  /** This transcript with the answer to a call, in a tool message with a new random id. */
  public Transcript withToolResult(ToolCallId call, String content) {
    return withMessage(ToolMessage.of(UUID.randomUUID().toString(), call.value(), content));
  }

  /**
   * The input for the next run, when nothing was interrupted.
   *
   * @throws InvalidInputException if an interrupt is open, or a call to one of {@link #tools()} has
   *     no result
   * @throws IllegalStateException if there is no {@linkplain #withThreadId thread id}
   */
  public RunAgentInput nextInput(RunId runId) {
    return nextInput(runId, List.of());
  }

  /**
   * The input for the next run: the state, the tools, and the messages without the activities.
   *
   * @param resume one entry for each {@linkplain #openInterrupts() open interrupt}
   * @throws InvalidInputException if an interrupt has no entry, an entry is repeated, names no open
   *     interrupt or resolves an expired one, or a call to one of {@link #tools()} has no result
   * @throws IllegalStateException if there is no {@linkplain #withThreadId thread id}
   */
  public RunAgentInput nextInput(RunId runId, List<ResumeEntry> resume) {
    if (threadId == null) {
      throw new IllegalStateException(
          "the transcript has no thread id yet: give one with withThreadId");
    }
    List<Finding> gaps = NextInputRules.gaps(this, resume, Instant.now());
    if (!gaps.isEmpty()) {
      throw new InvalidInputException(gaps);
    }
    return RunAgentInput.of(threadId, runId, NextInputRules.sendable(messages))
        .withProtocolVersion(ProtocolVersion.V1_0.toString())
        .withState(state instanceof JsonNull ? null : state)
        .withTools(tools.isEmpty() ? null : tools)
        .withResume(resume.isEmpty() ? null : resume);
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(threadId, messages, state, tools, runs, openInterrupts, warnings);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Transcript that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  /** A summary that shows no content. */
  @Override
  public String toString() {
    return "Transcript["
        + messages.size()
        + " messages, "
        + lastRun().map(RunSummary::toString).orElse("no run")
        + "]";
  }
}
