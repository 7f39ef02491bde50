package dev.aguiwire.host.internal.thread;

import static dev.aguiwire.internal.Text.quote;
import static java.util.stream.Collectors.toSet;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.RunLog;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Transcript;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A request put together with the thread that it continues: what the next run begins from. */
public final class Continuation {
  private static final System.Logger LOG = System.getLogger(AgentHost.class.getName());

  private final StoredThread thread;
  private final Transcript held;
  private final RunAgentInput request;
  private final HeldInterrupts keys;
  private final AnsweredIds answered;
  private final List<ResumeEntry> answers;
  private final RunAgentInput conversation;

  /**
   * Judges a request against its thread.
   *
   * @param wholeHistory whether a request's messages always replace the thread's
   * @throws InvalidInputException if it does not answer the open interrupts as it must
   */
  public Continuation(StoredThread thread, RunAgentInput request, boolean wholeHistory) {
    this.thread = thread;
    this.held = thread.transcript();
    this.request = request;
    this.keys = thread.held();
    this.answered = new AnsweredIds(thread);
    this.answers = answers();
    if (!held.openInterrupts().isEmpty()) {
      // The consumer's own check. Without tools, since a host lets a call go unanswered.
      var unused = held.withTools(List.of()).nextInput(request.runId(), answers);
    }
    RunAgentInput merged = isWaiting() ? asItWasLeft() : merged(wholeHistory);
    boolean keepsState =
        request.state() == null && thread.exists() && !(held.state() instanceof JsonNull);
    this.conversation = keepsState ? merged.withState(held.state()) : merged;
  }

  /** Returns what to store as the run's start. */
  public RunAgentInput conversation() {
    return answered.addTo(conversation);
  }

  /** Returns what the agent is given. */
  RunAgentInput input() {
    RunAgentInput input =
        conversation.withMessages(
            conversation.messages().stream()
                .filter(message -> !(message instanceof ActivityMessage))
                .toList());
    return setsEntriesAside() ? input.withResume(answers.isEmpty() ? null : answers) : input;
  }

  boolean clientLacksState() {
    return !conversation.stateOrEmpty().equals(request.stateOrEmpty());
  }

  /** Returns the host's options, with what the run before has left to this one. */
  RunOptions options(RunOptions hosts) {
    RunOptions signing = hosts.withApprovalKey(keys.keyBytes());
    try {
      return signing.withCheckpoints(thread.checkpoints());
    } catch (IllegalArgumentException e) {
      System.getLogger(RunLog.class.getName())
          .log(Level.WARNING, "skipped stored checkpoints that cannot be read", e);
      return signing.withCheckpoints(List.of());
    }
  }

  /** Returns the thread's key, and the interrupts that the request answers. */
  HeldInterrupts interrupts() {
    return new HeldInterrupts(keys.key(), held.openInterrupts());
  }

  private boolean setsEntriesAside() {
    return answers.size() < request.resumeOrEmpty().size();
  }

  private List<ResumeEntry> answers() {
    if (request.resumeOrEmpty().isEmpty()) {
      return List.of();
    }
    Set<InterruptId> open = held.openInterrupts().stream().map(Interrupt::id).collect(toSet());
    boolean late = endsBeforeTheQuestion();
    List<ResumeEntry> kept =
        request.resumeOrEmpty().stream()
            .filter(entry -> open.contains(entry.interruptId()))
            .filter(entry -> !(late && answered.contains(entry.interruptId())))
            .toList();
    int aside = request.resumeOrEmpty().size() - kept.size();
    if (aside > 0) {
      LOG.log(
          Level.WARNING,
          () ->
              "Run %s of thread %s: set aside %d of its resume entries, which answer no open interrupt"
                  .formatted(quote(request.runId()), quote(request.threadId()), aside));
    }
    return kept;
  }

  /**
   * An agent may ask again under an id that has been answered. A late copy of that answer is none
   * to the new question, and shows in that its history is the thread's but ends too early.
   */
  private boolean endsBeforeTheQuestion() {
    Set<MessageId> sent = ids(request.messages());
    Set<MessageId> before = ids(thread.start().messages());
    List<MessageId> spoken =
        held.messages().stream()
            .filter(message -> !(message instanceof ActivityMessage))
            .map(Message::id)
            .toList();
    if (spoken.stream().noneMatch(sent::contains)) {
      return false;
    }
    // Any message of the run that asked will do, since a client may leave some kinds out.
    List<MessageId> since = spoken.stream().filter(id -> !before.contains(id)).toList();
    return since.isEmpty()
        ? !sent.contains(spoken.get(spoken.size() - 1))
        : since.stream().noneMatch(sent::contains);
  }

  private boolean isWaiting() {
    return !held.openInterrupts().isEmpty() || !thread.checkpoints().isEmpty();
  }

  /**
   * A resumed call is run from the history. So the client may add to that, but neither rewrite it,
   * add a call, answer a call that the server asked about, nor claim that call's tool.
   */
  private RunAgentInput asItWasLeft() {
    Set<String> clients = held.tools().stream().map(Tool::name).collect(toSet());
    Set<ToolCallId> askedAbout =
        held.openInterrupts().stream()
            .flatMap(interrupt -> Stream.ofNullable(interrupt.toolCallId()))
            .collect(toSet());
    List<ToolCall> servers =
        held.messages().stream()
            .flatMap(message -> callsOf(message).stream())
            .filter(call -> askedAbout.contains(call.id()))
            .filter(call -> !clients.contains(call.function().name()))
            .toList();
    Set<ToolCallId> ids = servers.stream().map(ToolCall::id).collect(toSet());
    Set<String> names = servers.stream().map(call -> call.function().name()).collect(toSet());
    Stream<Message> added =
        added().stream()
            .filter(message -> callsOf(message).isEmpty())
            .filter(m -> !(m instanceof ToolMessage result && ids.contains(result.toolCallId())));
    List<Tool> tools = request.tools();
    return request
        .withMessages(Stream.concat(held.messages().stream(), added).toList())
        .withTools(
            tools == null
                ? null
                : tools.stream().filter(tool -> !names.contains(tool.name())).toList());
  }

  /**
   * Where the request is the whole conversation it wins, so that a client can edit turns. One that
   * answers what has been settled has missed a run, and must not erase what that run did.
   */
  private RunAgentInput merged(boolean wholeHistory) {
    List<Message> added = added();
    boolean replaces =
        wholeHistory || (added.size() < request.messages().size() && !setsEntriesAside());
    return replaces
        ? request
        : request.withMessages(Stream.concat(held.messages().stream(), added.stream()).toList());
  }

  private List<Message> added() {
    Set<MessageId> known = ids(held.messages());
    return request.messages().stream().filter(message -> !known.contains(message.id())).toList();
  }

  private static Set<MessageId> ids(List<Message> messages) {
    return messages.stream().map(Message::id).collect(toSet());
  }

  private static List<ToolCall> callsOf(Message message) {
    return message instanceof AssistantMessage reply ? reply.toolCallsOrEmpty() : List.of();
  }
}
