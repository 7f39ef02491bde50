package dev.aguiwire.stream;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.FinishedRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums up the runs of one stream from its account, and makes the transcript. */
final class RunSummaries {
  private final Account account;
  private final Transcript start;
  private final TranscriptListener listener;
  private final List<RunSummary> ended = new ArrayList<>();
  private @Nullable RunSummary active;
  private @Nullable ThreadId threadId;
  private List<Tool> tools;

  RunSummaries(Account account, Transcript start, TranscriptListener listener) {
    this.start = start;
    this.listener = listener;
    this.threadId = start.threadId();
    this.tools = start.tools();
    this.account = account;
  }

  void accept(Event event) {
    if (event instanceof RunStartedEvent e) {
      begin(e);
    } else if (event instanceof RunFinishedEvent e) {
      end(activeOrNameless().finishedBy(e, FinishedRun.of(e, account)));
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

  Transcript transcript(List<Message> messages, List<Finding> warnings) {
    List<RunSummary> runs = new ArrayList<>(start.runs());
    runs.addAll(ended);
    if (active != null) {
      runs.add(active);
    }
    return new Transcript(
        threadId, messages, account.state(), tools, runs, account.openInterrupts(), warnings);
  }

  private void begin(RunStartedEvent started) {
    if (active != null) {
      end(active);
    }
    active =
        RunSummary.truncated(
            new RunSummary.Ids(started.threadId(), started.runId(), started.parentRunId()));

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
