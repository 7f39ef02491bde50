package dev.aguiwire.run.internal.child;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.run.ChildResult.Status;
import dev.aguiwire.run.internal.writer.AgentState;
import dev.aguiwire.run.internal.writer.AgentWatch;
import dev.aguiwire.run.internal.writer.Diagnostics;
import dev.aguiwire.run.internal.writer.Ending;
import dev.aguiwire.run.internal.writer.Output;
import dev.aguiwire.run.internal.writer.UsageTotals;
import dev.aguiwire.run.internal.writer.WriterSettings;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a child agent, driven by the thread that waits for it. */
public final class ChildRun implements TranscriptListener {
  private final String name;
  private final ChildSettings settings;
  private final SuspendedChildren siblings;
  private final Checkpoint from;
  private final AgentState child;
  private final RunAgentInput input;
  private final PipelineSession session;
  private final ChildRelay relay;
  private final ChildFeed feed = new ChildFeed();
  private final UsageTotals usage = new UsageTotals();

  private @Nullable ToolCallId parentToolCall;
  private @Nullable Event terminal;
  private @Nullable List<TokenUsage> finalUsage;
  private @Nullable Throwable refusal;
  private boolean started;

  public ChildRun(
      AgentState parent,
      SuspendedChildren siblings,
      String name,
      ChildSettings settings,
      Checkpoint from) {
    this.siblings = siblings;
    this.name = name;
    this.settings = settings;
    this.from = from;
    WriterSettings options = parent.run.settings;
    Pipeline pipeline =
        Pipeline.standard().withProtocolVersion(options.version()).withLimits(options.limits());
    this.input =
        pipeline.prepare(
            from.input()
                .withRunId(RunId.random())
                .withContext(settings.context)
                .withForwardedProps(settings.forwardedProps),
            this::onWarning);
    this.session = pipeline.open(Transcript.of(input), this);
    this.child = parent.get(() -> announce(parent));
    this.relay = new ChildRelay(child, name, from);
  }

  public ChildOutcome carryOut(ChildSource source, List<ResumeEntry> answers) {
    List<ResumeEntry> entries = from.entriesForChild(answers);
    if (entries.size() < from.interrupts().size()) {
      return askAgain();
    }
    child.onCancel(feed::cancel);
    try {
      start(source, input.withResume(entries.isEmpty() ? null : entries));
      return conclude(judge(feed.drainTo(this, settings.timeout)));
    } catch (InterruptedException e) {
      ChildOutcome result = conclude(ChildVerdict.CANCELLED);
      Thread.currentThread().interrupt();
      return result;
    } finally {
      // Whatever went wrong here, neither the child nor its subagent stays behind.
      child.end(Ending.CANCELLED);
      feed.cancel();
      if (started && terminal == null) {
        source.abandon(input);
      }
    }
  }

  /** Takes an event as the child sent it. */
  public void accept(Event event) {
    if (refusal != null) {
      return;
    }
    try {
      if (!session.accept(event)) {
        refuse(new AgUiException(session.transcript().rejection().orElseThrow().toString()));
      }
    } catch (LimitExceededException e) {
      refuse(e);
    }
  }

  /** Takes an event that is translated, stripped, expanded and verified. */
  @Override
  public void onEvent(Event event) {
    if (event instanceof RunStartedEvent) {
      terminal = null;
      finalUsage = null;
      // A replayed run that failed has left its items open.
      relay.endNested();
      child.tidy(child::closeItems);
    } else if (event instanceof RunFinishedEvent finished) {
      terminal = event;
      finalUsage = finished.usage();
    } else if (event instanceof RunErrorEvent error) {
      terminal = event;
      finalUsage = error.usage() == null ? finalUsage : error.usage();
    } else {
      relay.forward(event);
    }
  }

  @Override
  public void onWarning(Finding finding) {
    Diagnostics.warn("Child agent " + Text.quote(name) + ": " + finding);
  }

  public void report(@Nullable SubagentRunId subagent, Consumer<Output> report) {
    AgentState reporter = relay.agentOf(subagent);
    reporter.tidy(() -> report.accept(reporter.output));
  }

  public void countLive(@Nullable SubagentRunId subagent, TokenUsage tokens) {
    try {
      relay.agentOf(subagent).report(usage.add(UsageTotals.withoutImpossibleShares(tokens)));
    } catch (IllegalArgumentException e) {
      Diagnostics.warn("The usage of child agent " + Text.quote(name) + " cannot be counted", e);
    }
  }

  private AgentState announce(AgentState parent) {
    ToolCallId call = from.parentToolCall();
    boolean forgotten = from.id() != null && call != null && !parent.run.hasCall(call);
    parentToolCall = call == null || forgotten ? null : parent.output.sentId(call);
    AgentState announced =
        parent.output.startSubagent(name, settings.description, parentToolCall, from.id());
    announced.watch.relaysChild();
    return announced;
  }

  public AgentWatch watch() {
    return child.watch;
  }

  private void start(ChildSource source, RunAgentInput request) {
    // A remote child's client finds the subagent's trace on this thread.
    Runnable leave = child.watch.enter();
    try {
      if (!child.hasEnded()) {
        started = true;
        source.start(request, from.children(), feed);
      }
    } catch (RuntimeException e) {
      feed.fail(e);
    } finally {
      leave.run();
    }
  }

  private void refuse(Throwable reason) {
    refusal = reason;
    feed.cancel();
  }

  private ChildVerdict judge(boolean inTime) {
    if (refusal != null) {
      return ChildVerdict.rejected(refusal);
    }
    if (terminal != null) {
      return ChildVerdict.of(terminal, feed.cause());
    }
    return inTime ? ChildVerdict.truncated(feed.cause()) : ChildVerdict.TIMED_OUT;
  }

  private ChildOutcome conclude(ChildVerdict verdict) {
    feed.cancel();
    if (usage.entries() == null && finalUsage != null) {
      finalUsage.forEach(entry -> countLive(null, entry));
    }
    Transcript transcript = session.abandon();
    Checkpoint checkpoint = null;
    if (verdict.status() == Status.SUSPENDED) {
      checkpoint = suspend(transcript);
    }
    if (verdict.ending().isOrderly()) {
      relay.endNested();
    }
    if (verdict.status() == Status.COMPLETED) {
      relay.abandonCalls();
    }
    return end(verdict, transcript, checkpoint);
  }

  private Checkpoint suspend(Transcript transcript) {
    ChildIds ids = relay.ids();
    List<Interrupt> raised = new ArrayList<>();
    for (Interrupt asked : transcript.openInterrupts()) {
      AgentState asker = relay.agentOf(asked.subagentRunId());
      raised.add(raise(asker, ids.translate(asked)));
    }
    RunAgentInput next =
        RunAgentInput.of(input.threadId(), input.runId(), transcript.messages())
            .withState(transcript.state() instanceof JsonNull ? null : transcript.state());
    return new Checkpoint(
        child.id, from.task(), parentToolCall, next, raised, ids.kept(), feed.checkpoints());
  }

  private ChildOutcome askAgain() {
    List<Interrupt> raised = from.interrupts().stream().map(asked -> raise(child, asked)).toList();
    Checkpoint same =
        new Checkpoint(
            child.id,
            from.task(),
            parentToolCall,
            from.input(),
            raised,
            from.ids(),
            from.children());
    return end(ChildVerdict.SUSPENDED, session.abandon(), same);
  }

  private Interrupt raise(AgentState asker, Interrupt interrupt) {
    if (settings.suspendsParent) {
      asker.tidy(
          () -> {
            if (!asker.run.interrupts.containsKey(interrupt.id())) {
              asker.interrupt(interrupt);
            }
          });
    }
    return interrupt.withSubagentRunId(asker.id);
  }

  private ChildOutcome end(
      ChildVerdict verdict, Transcript transcript, @Nullable Checkpoint checkpoint) {
    if (checkpoint != null && settings.suspendsParent) {
      siblings.add(checkpoint);
    }
    if (verdict.cause() != null) {
      child.watch.blame(verdict.cause());
    }
    child.end(verdict.ending());
    // The parent may have ended first, and then that is what its stream says.
    boolean cancelled = child.isCancelled();
    return new ChildOutcome(
        requireNonNull(child.id),
        cancelled ? ChildVerdict.CANCELLED : verdict,
        output(transcript),
        transcript.messages(),
        transcript.state(),
        requireNonNullElse(usage.entries(), List.of()),
        cancelled ? null : checkpoint);
  }

  private String output(Transcript transcript) {
    Set<Message> given = new HashSet<>(input.messages());
    String last = "";
    for (Message message : transcript.messages()) {
      if (message instanceof AssistantMessage answer
          && answer.subagentRunId() == null
          && !given.contains(answer)) {
        String text = answer.content();
        last = text == null || text.isEmpty() ? last : text;
      }
    }
    return last;
  }
}
