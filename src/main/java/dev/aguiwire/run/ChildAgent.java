package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Context;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.internal.child.Checkpoint;
import dev.aguiwire.run.internal.child.ChildRun;
import dev.aguiwire.run.internal.child.ChildSettings;
import dev.aguiwire.run.internal.child.ChildSource;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Another agent, local or remote, that a run calls as one of its subagents.
 *
 * <pre>{@code
 * ChildAgent researcher = ChildAgent.local("researcher", agent).withTimeout(Duration.ofMinutes(1));
 * String findings = researcher.withParentToolCall(call).runOrThrow(run, "Find sources").output();
 * }</pre>
 *
 * <p>The child has a thread, messages and state of its own. Its events pass into the parent's
 * stream under new ids, except for its state, which only the {@link ChildResult} has. Its usage
 * counts towards the parent's run, and cancelling the parent cancels it.
 *
 * <p>Instances are immutable, and may run any number of times at once.
 */
public final class ChildAgent {
  private final String name;
  private final Function<RunOptions, ChildSource> source;
  private final ChildSettings settings;

  private ChildAgent(
      String name, Function<RunOptions, ChildSource> source, ChildSettings settings) {
    this.name = requireNonNull(name, "name is required");
    this.source = source;
    this.settings = settings;
  }

  /** Returns a child that runs in this process, each time on a thread of its own. */
  public static ChildAgent local(String name, Agent agent) {
    return local(name, agent, BoundedPublisher.newThread("agui-child"));
  }

  /**
   * Returns a child that runs on an executor. The parent blocks meanwhile, so a pool that parents
   * can fill will deadlock, and one that runs tasks on the calling thread is refused.
   */
  public static ChildAgent local(String name, Agent agent, Executor executor) {
    requireNonNull(name, "name is required");
    requireNonNull(agent, "agent is required");
    requireNonNull(executor, "executor is required");
    return new ChildAgent(
        name, options -> new LocalChild(agent, executor, options), new ChildSettings());
  }

  /**
   * Returns a child that runs elsewhere, usually behind the HTTP client, and that is cancelled by
   * dropping its stream.
   */
  public static ChildAgent remote(String name, RemoteAgent agent) {
    requireNonNull(name, "name is required");
    ChildSource remote = ChildSource.remote(agent);
    return new ChildAgent(name, options -> remote, new ChildSettings());
  }

  /**
   * Returns a remote child whose runs outlive their streams, as a host's do.
   *
   * @param cancel such as the HTTP client's {@code cancel}. It is called on a thread of its own for
   *     a run whose end the parent no longer waits for, and what it throws is logged.
   */
  public static ChildAgent remote(
      String name, RemoteAgent agent, BiConsumer<ThreadId, RunId> cancel) {
    requireNonNull(name, "name is required");
    ChildSource remote = ChildSource.remote(agent, cancel);
    return new ChildAgent(name, options -> remote, new ChildSettings());
  }

  /** Returns a child that is announced with this description. */
  public ChildAgent withDescription(String description) {
    return with(copy -> copy.description = requireNonNull(description, "description is required"));
  }

  /** Returns a child that is announced as working on one of the parent's tool calls. */
  public ChildAgent withParentToolCall(ToolCallId call) {
    return with(copy -> copy.parentToolCall = requireNonNull(call, "call is required"));
  }

  /**
   * Returns a child that starts from this state, and not from {@code {}}.
   *
   * @throws IllegalArgumentException for JSON {@code null}, which a request cannot carry
   */
  public ChildAgent withState(JsonValue seed) {
    if (requireNonNull(seed, "seed is required") instanceof JsonNull) {
      throw new IllegalArgumentException(
          "a state of null cannot be sent, and the child would start from {}; wrap it in an"
              + " object");
    }
    return with(copy -> copy.state = seed);
  }

  /** Returns a child whose request has this context. Nothing of the parent's is passed unasked. */
  public ChildAgent withContext(List<Context> context) {
    requireNonNull(context, "context is required");
    return with(copy -> copy.context = List.copyOf(context));
  }

  /** Returns a child whose request has these {@code forwardedProps}. */
  public ChildAgent withForwardedProps(JsonValue props) {
    return with(copy -> copy.forwardedProps = requireNonNull(props, "props is required"));
  }

  /** Returns a child that is cancelled if a run takes longer. By default it may take any time. */
  public ChildAgent withTimeout(Duration timeout) {
    requireNonNull(timeout, "timeout is required");
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the timeout must be positive but was " + timeout);
    }
    return with(copy -> copy.timeout = timeout);
  }

  /**
   * Returns a child whose failure or time-out fails the parent with the child's message and code,
   * and then throws {@link ChildRunException}. By default the parent goes on.
   */
  public ChildAgent withFailingParent(boolean fails) {
    return with(copy -> copy.failsParent = fails);
  }

  /**
   * Returns a child whose interrupts become the parent's, as by default, or else are left to the
   * caller to {@linkplain #resume(RunWriter, JsonValue, List) answer}.
   */
  public ChildAgent withSuspendingParent(boolean suspends) {
    return with(copy -> copy.suspendsParent = suspends);
  }

  /** Runs the child on one user message. */
  public ChildResult run(RunWriter parent, String prompt) {
    requireNonNull(prompt, "prompt is required");
    return run(parent, List.of(UserMessage.of(MessageId.random(), MessageContent.of(prompt))));
  }

  /**
   * Runs the child on these messages, and waits for it to end. Interrupting the waiting thread
   * cancels the child. A remote child is not sent their encrypted values.
   *
   * <p>If the run before {@linkplain RunOptions#withCheckpoints left} a child of this name
   * suspended on the same task, that child is {@linkplain #resume(RunWriter, JsonValue) resumed}
   * instead. The task is the seed and the user, system and developer messages, whatever their ids.
   *
   * @throws CancellationException if the parent was cancelled before the call
   */
  public ChildResult run(RunWriter parent, List<? extends Message> messages) {
    requireNonNull(parent, "parent is required");
    requireNonNull(messages, "messages is required");
    RunAgentInput input =
        RunAgentInput.of(ThreadId.random(), RunId.random(), List.<Message>copyOf(messages))
            .withState(settings.state);
    List<Message> disclosed = source.apply(parent.options()).disclose(input.messages());
    Checkpoint start = Checkpoint.start(name, input, disclosed, settings.parentToolCall);
    return carryOut(parent, parent.children().claim(start), answersOf(parent));
  }

  /**
   * Runs the child on one user message, and throws {@link ChildRunException} unless it completes.
   */
  public ChildResult runOrThrow(RunWriter parent, String prompt) {
    return run(parent, prompt).orThrow();
  }

  /** Runs the child on these messages, and throws {@link ChildRunException} unless it completes. */
  public ChildResult runOrThrow(RunWriter parent, List<? extends Message> messages) {
    return run(parent, messages).orThrow();
  }

  /**
   * Continues a suspended child with the answers in the parent's request. If one is missing, the
   * child stays suspended and its interrupts are raised again.
   *
   * @param parent a later run of the parent's thread
   * @param checkpoint from {@link ChildResult#checkpoint}
   * @return how the child ended this time
   * @throws IllegalArgumentException if the value is not a checkpoint
   */
  public ChildResult resume(RunWriter parent, JsonValue checkpoint) {
    return resume(parent, checkpoint, answersOf(requireNonNull(parent, "parent is required")));
  }

  /** Continues a suspended child with these answers to its {@link ChildResult#interrupts}. */
  public ChildResult resume(RunWriter parent, JsonValue checkpoint, List<ResumeEntry> answers) {
    requireNonNull(parent, "parent is required");
    requireNonNull(checkpoint, "checkpoint is required");
    requireNonNull(answers, "answers is required");
    Checkpoint from = Checkpoint.read(checkpoint);
    parent.children().forget(from);
    return carryOut(parent, from, answers);
  }

  private static List<ResumeEntry> answersOf(RunWriter parent) {
    return requireNonNullElse(parent.input().resume(), List.of());
  }

  private ChildResult carryOut(RunWriter parent, Checkpoint from, List<ResumeEntry> answers) {
    var run = new ChildRun(parent.self(), parent.children(), name, settings, from);
    ChildSource child = source.apply(parent.options().asSubagent(run.watch()));
    ChildResult result = new ChildResult(name, run.carryOut(child, answers));
    ChildResult.Status status = result.status();
    if (settings.failsParent
        && (status == ChildResult.Status.FAILED || status == ChildResult.Status.TIMED_OUT)) {
      var failure = new ChildRunException(result);
      parent.self().watch.blame(failure);
      parent.fail(requireNonNull(result.errorMessage()), result.errorCode());
      throw failure;
    }
    return result;
  }

  private ChildAgent with(Consumer<ChildSettings> change) {
    return new ChildAgent(name, source, settings.with(change));
  }
}
