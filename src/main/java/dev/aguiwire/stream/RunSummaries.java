package dev.aguiwire.stream;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.internal.reduce.Reduction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the runs of one stream, and what they leave for the next turn. */
final class RunSummaries {
  private final Transcript start;
  private final TranscriptListener listener;
  private final List<RunSummary> ended = new ArrayList<>();
  private @Nullable RunSummary active;
  private @Nullable ThreadId threadId;
  private List<Tool> tools;
  private List<Interrupt> openInterrupts;
  private Set<ToolCallId> unanswered = new LinkedHashSet<>();
  private Set<ToolCallId> answered = new HashSet<>();

  RunSummaries(Transcript start, TranscriptListener listener) {
    this.start = start;
    this.listener = listener;
    this.threadId = start.threadId();
    this.tools = start.tools();
    this.openInterrupts = start.openInterrupts();
  }

  void accept(Event event) {
    if (event instanceof ToolCallStartEvent e) {
      if (!answered.contains(e.toolCallId())) {
        unanswered.add(e.toolCallId());
      }
    } else if (event instanceof ToolCallResultEvent e) {
      unanswered.remove(e.toolCallId());
      answered.add(e.toolCallId());
    } else if (event instanceof MessagesSnapshotEvent e) {
      for (Message message : e.messages()) {
        if (message instanceof ToolMessage result) {
          unanswered.remove(result.toolCallId());
        }
      }
    } else if (event instanceof RunStartedEvent e) {
      begin(e);
    } else if (event instanceof RunFinishedEvent e) {
      RunSummary run = activeOrNameless().finishedBy(e, unanswered);
      openInterrupts = run.interrupts();
      end(run);
    } else if (event instanceof RunErrorEvent e) {
      boolean late = active == null && !ended.isEmpty();
      end((late ? ended.remove(ended.size() - 1) : activeOrNameless()).failedBy(e));
    }
  }

  void reject(Finding finding) {
    end(activeOrNameless().rejectedFor(finding));
  }

  /** Ends the active run, if any, as truncated. A stream with no run at all is truncated too. */
  void endOfStream() {
    if (active != null || ended.isEmpty()) {
      end(activeOrNameless());
    }
  }

  /**
   * Notes that the stream stopped inside a frame, so that even between runs something is missing.
   */
  void cutOff() {
    end(activeOrNameless());
  }

  Transcript transcript(Reduction reduction, List<Finding> warnings) {
    List<RunSummary> runs = new ArrayList<>(start.runs());
    runs.addAll(ended);
    if (active != null) {
      runs.add(active);
    }
    return new Transcript(
        threadId, reduction.messages(), reduction.state(), tools, runs, openInterrupts, warnings);
  }

  private void begin(RunStartedEvent started) {
    if (active != null) {
      end(active);
    }
    active =
        RunSummary.truncated(
            new RunSummary.Ids(started.threadId(), started.runId(), started.parentRunId()));
    unanswered = new LinkedHashSet<>();
    answered = new HashSet<>();
    if (threadId == null) {
      threadId = started.threadId();
    }
    if (tools.isEmpty() && started.input() != null && started.input().tools() != null) {
      tools = started.input().tools();
    }
  }

  private RunSummary activeOrNameless() {
    return active != null ? active : RunSummary.truncated(RunSummary.Ids.NONE);
  }

  private void end(RunSummary run) {
    active = null;
    ended.add(run);
    listener.onRunEnded(run);
  }
}
