package dev.aguiwire.http;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.Event;
import dev.aguiwire.http.internal.client.CallFailure;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.Operation;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.net.URI;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The agent of one of {@link AgentTester}'s conversations. It keeps what a host would. */
final class TestedAgent implements Counterpart {
  private static final URI NAME = URI.create("test://agent");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Agent agent;
  private final RunOptions options;
  private final Checker checker;
  private final Pipeline pipeline;
  private List<JsonObject> checkpoints = List.of();
  private volatile @Nullable Run current;

  TestedAgent(Agent agent, RunOptions options, Checker checker) {
    byte[] key = new byte[32];
    RANDOM.nextBytes(key);
    this.agent = agent;
    this.options = options.withApprovalKey(key);
    this.checker = checker.withProtocolVersion(options.protocolVersion());
    this.pipeline = Pipeline.standard().withProtocolVersion(options.protocolVersion());
  }

  @Override
  public Exchange request(RunAgentInput input, TranscriptListener listener) {
    var run = new Run(pipeline.prepare(input, listener::onWarning), listener);
    current = run;
    return run;
  }

  @Override
  public void cancel(ThreadId thread, RunId id) {
    Run run = current;
    if (run != null) {
      run.cancel();
    }
  }

  @Override
  public TransportException cancelled(Transcript soFar) {
    return new TransportException(CallFailure.cancelled(NAME), soFar);
  }

  @SuppressWarnings("unchecked") // A test is to see the agent's own exception, checked or not.
  private static <T extends Throwable> void rethrow(Throwable failure) throws T {
    throw (T) failure;
  }

  /** Futures and frameworks wrap what a task throws. The bound is for causes that form a ring. */
  private static @Nullable Throwable assertionIn(@Nullable Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < 20; depth++, cause = cause.getCause()) {
      if (cause instanceof AssertionError) {
        return cause;
      }
    }
    return null;
  }

  private final class Run implements Exchange {
    private final RunAgentInput input;
    private final TranscriptListener listener;
    private final List<Event> events = new ArrayList<>();
    private final CompletableFuture<RunWriter> opened = new CompletableFuture<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean hungUp;

    Run(RunAgentInput input, TranscriptListener listener) {
      this.input = input;
      this.listener = listener;
    }

    @Override
    public Transcript transcribe(Transcript start) {
      PipelineSession session = pipeline.open(start, listener);
      RunWriter writer =
          RunWriter.open(
              input,
              event -> take(event, session),
              options.withCheckpoints(checkpoints).withListener(this::noteFailure));
      opened.complete(writer);
      writer.execute(this::runAgent);
      checkpoints = writer.checkpoints();
      Transcript transcript = session.finish();
      if (hungUp && failure.get() == null) {
        throw cancelled(transcript);
      }
      return transcript;
    }

    @Override
    public void verify() {
      Throwable thrown = failure.get();
      if (thrown != null) {
        TestedAgent.<RuntimeException>rethrow(thrown);
      }
      Conformance.assertPasses(checker.withInput(input).check(events));
    }

    private void take(Event event, PipelineSession session) {
      events.add(event);
      try {
        session.accept(event);
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
        throw e;
      }
    }

    /** No listener hears of an interrupt, or of what an agent throws once its run has ended. */
    private void runAgent(RunWriter writer) throws Exception {
      try {
        agent.run(writer);
      } catch (Exception | Error e) {
        boolean unheard =
            e instanceof InterruptedException || writer.ended().toCompletableFuture().isDone();
        failure.compareAndSet(null, unheard && !writer.isCancelled() ? e : assertionIn(e));
        throw e;
      }
    }

    private void noteFailure(Operation operation) {
      Throwable cause = operation.failure();
      boolean wholeRun = operation.kind().equals(Operation.Kind.RUN);
      failure.compareAndSet(null, wholeRun ? cause : assertionIn(cause));
    }

    void cancel() {
      var unused = opened.thenAccept(RunWriter::cancel);
    }

    @Override
    public void close() {
      hungUp = true;
      cancel();
    }
  }
}
