package dev.aguiwire.run;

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
final class ChildRun implements TranscriptListener {
  private final String name;
  private final ChildAgent.Settings settings;
  private final Checkpoint from;
  private final Unit unit;
  private final RunAgentInput input;
  private final PipelineSession session;
  private final Relay relay;
  private final ChildFeed feed = new ChildFeed();
  private final UsageTotals usage = new UsageTotals();

  private @Nullable ToolCallId parentToolCall;
  private @Nullable Event terminal;
  private @Nullable List<TokenUsage> finalUsage;
  private @Nullable Throwable refusal;
  private boolean started;

  ChildRun(Unit parent, String name, ChildAgent.Settings settings, Checkpoint from) {
    this.name = name;
    this.settings = settings;
    this.from = from;
    RunOptions options = parent.run.options;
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
    this.unit = parent.get(() -> announce(parent));
    this.relay = new Relay(unit, name, from);
  }

  ChildResult carryOut(ChildSource source, List<ResumeEntry> answers) {
    List<ResumeEntry> entries = from.entriesForChild(answers);
    if (entries.size() < from.interrupts().size()) {
      return askAgain();
    }
    unit.onCancel(feed::cancel);
    try {
      start(source, input.withResume(entries.isEmpty() ? null : entries));
      return conclude(judge(feed.drainTo(this, settings.timeout)));
    } catch (InterruptedException e) {
      ChildResult result = conclude(ChildVerdict.CANCELLED);
      Thread.currentThread().interrupt();
      return result;
    } finally {
      // Whatever went wrong here, neither the child nor its subagent stays behind.
      unit.end(Ending.CANCELLED);
      feed.cancel();
      if (started && terminal == null) {
        source.abandon(input);
      }
    }
  }

  /** Takes an event as the child sent it. */
  void accept(Event event) {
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
      unit.tidy(unit::closeItems);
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
    Log.warn("Child agent " + Text.quote(name) + ": " + finding);
  }

  void report(@Nullable SubagentRunId subagent, Consumer<Output> report) {
    Unit reporter = relay.unitOf(subagent);
    reporter.tidy(() -> report.accept(reporter.output));
  }

  void countLive(@Nullable SubagentRunId subagent, TokenUsage tokens) {
    try {
      relay.unitOf(subagent).report(usage.add(UsageTotals.withoutImpossibleShares(tokens)));
    } catch (IllegalArgumentException e) {
      Log.warn("The usage of child agent " + Text.quote(name) + " cannot be counted", e);
    }
  }

  private Unit announce(Unit parent) {
    ToolCallId call = from.parentToolCall();
    boolean forgotten = from.id() != null && call != null && !parent.run.ledger.hasCall(call);
    parentToolCall = call == null || forgotten ? null : parent.output.sentId(call);
    return parent.output.startSubagent(name, settings.description, parentToolCall, from.id());
  }

  private void start(ChildSource source, RunAgentInput request) {
    try {
      if (!unit.hasEnded()) {
        started = true;
        source.start(request, unit.run.options.inheriting(from.children()), feed);
      }
    } catch (RuntimeException e) {
      feed.fail(e);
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

  private ChildResult conclude(ChildVerdict verdict) {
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
      Unit asker = relay.unitOf(asked.subagentRunId());
      raised.add(raise(asker, ids.translate(asked)));
    }
    RunAgentInput next =
        RunAgentInput.of(input.threadId(), input.runId(), transcript.messages())
            .withState(transcript.state() instanceof JsonNull ? null : transcript.state());
    return new Checkpoint(
        unit.id, from.task(), parentToolCall, next, raised, ids.kept(), feed.checkpoints());
  }

  private ChildResult askAgain() {
    List<Interrupt> raised = from.interrupts().stream().map(asked -> raise(unit, asked)).toList();
    Checkpoint same =
        new Checkpoint(
            unit.id,
            from.task(),
            parentToolCall,
            from.input(),
            raised,
            from.ids(),
            from.children());
    return end(ChildVerdict.SUSPENDED, session.abandon(), same);
  }

  private Interrupt raise(Unit asker, Interrupt interrupt) {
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

  private ChildResult end(
      ChildVerdict verdict, Transcript transcript, @Nullable Checkpoint checkpoint) {
    if (checkpoint != null && settings.suspendsParent) {
      unit.run.children.add(checkpoint);
    }
    unit.end(verdict.ending());
    var work =
        new ChildResult.Work(
            output(transcript),
            transcript.messages(),
            transcript.state(),
            requireNonNullElse(usage.entries(), List.of()));
    SubagentRunId id = requireNonNull(unit.id);
    // The parent may have ended first, and then that is what its stream says.
    return unit.isCancelled()
        ? new ChildResult(name, id, ChildVerdict.CANCELLED, work, null)
        : new ChildResult(name, id, verdict, work, checkpoint);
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
