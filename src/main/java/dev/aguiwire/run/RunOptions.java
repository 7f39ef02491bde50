package dev.aguiwire.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.internal.Copyable;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.run.internal.child.Checkpoint;
import dev.aguiwire.run.internal.writer.AgentWatch;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.WriterSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link RunWriter}. Instances are immutable and may be shared. */
public final class RunOptions {
  private static final RunOptions DEFAULTS = new RunOptions(new Settings());

  // A final field, so that the settings are safely published.
  private final Settings settings;

  private RunOptions(Settings settings) {
    this.settings = settings;
  }

  /** Returns the defaults, which each {@code with} method states. */
  public static RunOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Returns options that put the request into {@code RUN_STARTED}, so that a recording replays by
   * itself. Off by default.
   */
  public RunOptions withInputEcho(boolean echo) {
    return with(copy -> copy.echo = echo);
  }

  /** Returns options that declare and keep to a version of the protocol. The default is 1.0. */
  public RunOptions withProtocolVersion(ProtocolVersion version) {
    requireNonNull(version, "version is required");
    if (!version.isKnown()) {
      throw new IllegalArgumentException(
          "expected one of the versions " + ProtocolVersion.known() + " but was " + version);
    }
    return with(copy -> copy.version = version);
  }

  /**
   * Returns options that tell the client about an exception, for instance with {@code
   * Throwable::getMessage}. By default, and where the function gives null or throws, the client
   * reads only "The agent failed."
   */
  public RunOptions withErrorText(Function<? super Throwable, ? extends @Nullable String> text) {
    return with(copy -> copy.errorText = requireNonNull(text, "text is required"));
  }

  /**
   * Returns options that take new ids from a supplier. One that is in use already gets a suffix.
   * The default is random UUIDs.
   */
  public RunOptions withIds(Supplier<String> ids) {
    return with(copy -> copy.ids = requireNonNull(ids, "ids is required"));
  }

  /** Returns options that give each event a timestamp. By default events have none. */
  public RunOptions withClock(Clock clock) {
    return with(copy -> copy.clock = requireNonNull(clock, "clock is required"));
  }

  /**
   * Returns options under which a {@linkplain RunWriter#publish publisher} holds this many events
   * for its subscriber before the agent has to wait. The default is 256.
   */
  public RunOptions withBufferSize(int events) {
    if (events < 1) {
      throw new IllegalArgumentException("the buffer size must be at least 1 but was " + events);
    }
    return with(copy -> copy.bufferSize = events);
  }

  /**
   * Returns options under which a {@linkplain RunWriter#publish publisher} runs its agent on an
   * executor, whose threads must be allowed to block. By default each run has a thread of its own.
   */
  public RunOptions withExecutor(Executor executor) {
    return with(copy -> copy.executor = requireNonNull(executor, "executor is required"));
  }

  /** Returns options that hold a run, and its child agents' streams, to other limits. */
  public RunOptions withLimits(Limits limits) {
    return with(copy -> copy.limits = requireNonNull(limits, "limits is required"));
  }

  /**
   * Returns options for one run, in which {@link ChildAgent#run} continues the children that the
   * thread's run before left suspended. A host sets this itself.
   *
   * @param checkpoints that run's {@link RunWriter#checkpoints}, or none for a thread's first run
   * @throws IllegalArgumentException if a value is not a checkpoint
   */
  public RunOptions withCheckpoints(List<? extends JsonValue> checkpoints) {
    requireNonNull(checkpoints, "checkpoints is required");
    return inheriting(checkpoints.stream().map(Checkpoint::read).toList());
  }

  /**
   * Returns options under which {@link RunWriter#askApproval} signs its question, so that a client
   * can neither invent nor alter it. A client can still send one answer twice: only a host stops
   * that, and a host uses keys of its own in place of these.
   *
   * @param key at least 32 random bytes, kept secret, and the same on every replica
   * @param earlierKeys keys that have been replaced, whose questions may still be answered
   * @throws IllegalArgumentException if a key is too short
   * @since 1.1
   */
  public RunOptions withApprovalKey(byte[] key, byte[]... earlierKeys) {
    requireNonNull(key, "key is required");
    requireNonNull(earlierKeys, "earlierKeys is required");
    var signer =
        new ApprovalSigner(Stream.concat(Stream.of(key), Arrays.stream(earlierKeys)).toList());
    return with(copy -> copy.approvalSigner = signer);
  }

  /**
   * Returns options under which the question of {@link RunWriter#askApproval} expires after this
   * long. By default it never does.
   *
   * @throws IllegalArgumentException unless the time is positive and at most 100 years
   * @since 1.1
   */
  public RunOptions withApprovalTimeout(Duration timeout) {
    requireNonNull(timeout, "timeout is required");
    if (timeout.isNegative() || timeout.isZero() || timeout.toDays() > 36_525) {
      throw new IllegalArgumentException(
          "the approval time-out must be positive and at most 100 years but was " + timeout);
    }
    return with(copy -> copy.approvalTimeout = timeout);
  }

  /**
   * Returns options with one more listener, which is called after the others.
   *
   * @since 1.1
   */
  public RunOptions withListener(RunListener listener) {
    requireNonNull(listener, "listener is required");
    return with(
        copy ->
            copy.listeners = Stream.concat(copy.listeners.stream(), Stream.of(listener)).toList());
  }

  /**
   * Returns options that name the caller, for {@link RunWriter#principal} and listeners. An
   * endpoint and a host set this themselves. The default is {@code "anonymous"}.
   *
   * @since 1.1
   */
  public RunOptions withPrincipal(String principal) {
    return with(copy -> copy.principal = requireNonNull(principal, "principal is required"));
  }

  /**
   * Returns the version of the protocol that runs declare and keep to.
   *
   * @since 1.1
   */
  public ProtocolVersion protocolVersion() {
    return settings.version;
  }

  @Nullable ApprovalSigner approvalSigner() {
    return settings.approvalSigner;
  }

  @Nullable Duration approvalTimeout() {
    return settings.approvalTimeout;
  }

  String principal() {
    return settings.principal;
  }

  List<RunListener> listeners() {
    return settings.listeners;
  }

  /** Returns options for a local child's run, which listeners know as this subagent. */
  RunOptions asSubagent(AgentWatch subagent) {
    return with(copy -> copy.subagent = subagent);
  }

  AgentWatch subagent() {
    return settings.subagent;
  }

  RunOptions inheriting(List<Checkpoint> checkpoints) {
    return with(copy -> copy.checkpoints = checkpoints);
  }

  /** Returns null if nobody keeps checkpoints between runs. */
  @Nullable List<Checkpoint> checkpoints() {
    return settings.checkpoints;
  }

  String errorText(Throwable failure) {
    String text = null;
    try {
      text = settings.errorText.apply(failure);
    } catch (RuntimeException e) {
      Diagnostics.warn("The function given to withErrorText failed", e);
    }
    return requireNonNullElse(text, "The agent failed.");
  }

  WriterSettings forWriter() {
    return new WriterSettings(
        settings.echo, settings.version, settings.ids, settings.clock, settings.limits);
  }

  int bufferSize() {
    return settings.bufferSize;
  }

  Executor executor() {
    return settings.executor;
  }

  private RunOptions with(Consumer<Settings> change) {
    return new RunOptions(settings.with(change));
  }

  private static final class Settings extends Copyable<Settings> {
    boolean echo;
    ProtocolVersion version = ProtocolVersion.V1_0;
    Function<? super Throwable, ? extends @Nullable String> errorText = failure -> null;
    Supplier<String> ids = () -> UUID.randomUUID().toString();
    @Nullable Clock clock;
    int bufferSize = 256;
    Executor executor = BoundedPublisher.newThread("agui-run");
    Limits limits = Limits.defaults();
    @Nullable List<Checkpoint> checkpoints;
    @Nullable ApprovalSigner approvalSigner;
    @Nullable Duration approvalTimeout;
    String principal = "anonymous";
    List<RunListener> listeners = List.of();
    AgentWatch subagent = AgentWatch.NONE;
  }
}
