package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.IdTable;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules on thread ids and run ids. An id that was itself malformed is left out of them. */
final class RunIdRules {
  private final Reporter reporter;
  private final @Nullable RunAgentInput request;
  private final IdTable<Boolean> threads = new IdTable<>();
  private final IdTable<Boolean> runs = new IdTable<>();
  private @Nullable ThreadId streamThread;
  private @Nullable ThreadId thread;
  private @Nullable RunId run;
  private @Nullable Consumer<Finding> strangerStarted;
  private boolean open;

  RunIdRules(Reporter reporter, @Nullable RunAgentInput request) {
    this.reporter = reporter;
    this.request = request;
  }

  void check(Event event) {
    if (event instanceof RunStartedEvent start) {
      start(start);
    } else if (event instanceof RunFinishedEvent finish) {
      if (!open && request != null && finish.runId().equals(request.runId())) {
        strangerStarted = null; // The requested run did come, and its missing start is reported.
      }
      if (open && thread != null) {
        agree("threadId", thread.value(), finish.threadId().value());
      }
      if (open && run != null) {
        agree("runId", run.value(), finish.runId().value());
      }
      open = false;
    } else if (event instanceof RunErrorEvent) {
      if (!open) {
        strangerStarted = null; // After replayed runs, this may be the requested run's refusal.
      }
      open = false;
    }
  }

  /** A stream that was cut short may not have come to the requested run. */
  void end() {
    if (strangerStarted != null && !open && request != null && run != null) {
      String message = "the last run is " + quote(run.value()) + ", but the request asked for ";
      strangerStarted.accept(
          Finding.of(Rule.REQUESTED_RUN_IS_LAST, message + quote(request.runId().value()))
              .withPointer("/runId"));
    }
  }

  private void start(RunStartedEvent start) {
    open = true;
    thread = reporter.isFaulted("/threadId") ? null : start.threadId();
    run = reporter.isFaulted("/runId") ? null : start.runId();
    RunAgentInput echo = reporter.isFaultedWithin("/input") ? null : start.input();
    if (thread != null) {
      threadMatches(thread, request != null ? request : echo);
      threads.put(thread.value(), true);
      if (run != null && runs.put(thread.value() + "\0" + run.value(), true) != null) {
        String message = "an earlier run also has the id " + quote(start.runId().value());
        reporter.report(Rule.RUN_ID_UNIQUE, "/runId", message);
      }
    }
    boolean stranger = request != null && run != null && !run.equals(request.runId());
    strangerStarted = stranger ? reporter.later(true) : null;
    if (request == null && echo != null && run != null && !run.equals(echo.runId())) {
      String message = "the run is " + quote(run.value()) + ", but its input asked for ";
      reporter.report(Rule.REQUESTED_RUN_IS_LAST, "/runId", message + quote(echo.runId().value()));
    }
  }

  private void threadMatches(ThreadId actual, @Nullable RunAgentInput input) {
    if (streamThread == null) {
      streamThread = input != null ? input.threadId() : actual;
    }
    if (!actual.equals(streamThread) && threads.get(actual.value()) == null) {
      String other = threads.get(streamThread.value()) != null ? "an earlier run" : "the request";
      reporter.report(
          Rule.RUN_THREAD_MATCHES_INPUT,
          "/threadId",
          "the run is in thread %s, but %s is in %s"
              .formatted(quote(actual.value()), other, quote(streamThread.value())));
    }
  }

  private void agree(String field, String started, String finished) {
    if (!started.equals(finished)) {
      reporter.report(
          Rule.RUN_IDS_AGREE,
          "/" + field,
          "RUN_FINISHED has the %s %s, but the run started with %s"
              .formatted(field, quote(finished), quote(started)));
    }
  }
}
