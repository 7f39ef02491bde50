package dev.aguiwire.host;

import static dev.aguiwire.host.Hosting.OWNER;
import static dev.aguiwire.host.Hosting.events;
import static dev.aguiwire.host.Hosting.rest;
import static dev.aguiwire.host.Payments.YES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.host.Payments.Payment;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.InvalidInputException;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Under any order of resumes, repeats, cancels and two replicas, an approved action runs at most
 * once, and with the approved arguments.
 */
final class ApprovalProperty {
  enum Kind {
    ASK,
    APPROVE,
    APPROVE_EDITED,
    APPROVE_ALTERED,
    APPROVE_ON_BOTH,
    REFUSE,
    REPEAT,
    REPEAT_UNDER_NEW_ID,
    REPEAT_ON_FRESH_THREAD,
    CANCEL
  }

  /** Whether the next step comes at once, after the run, or while the run is kept open. */
  enum Pace {
    AT_ONCE,
    AFTER_THE_RUN,
    KEPT_OPEN
  }

  record Step(Kind kind, int replica, Pace pace, int pick) {}

  static Arbitrary<List<Step>> steps() {
    Arbitrary<Kind> kinds =
        Arbitraries.oneOf(
            Arbitraries.just(Kind.ASK),
            Arbitraries.of(Kind.class),
            Arbitraries.of(Kind.class),
            Arbitraries.of(Kind.class));
    return Combinators.combine(
            kinds,
            Arbitraries.of(0, 1),
            Arbitraries.of(Pace.class),
            Arbitraries.integers().between(0, 20))
        .as(Step::new)
        .list()
        .ofMinSize(4)
        .ofMaxSize(16);
  }

  private final Payments payments = new Payments();
  private final ThreadId thread = ThreadId.random();
  private final List<AgentHost> replicas;
  private final List<RunAgentInput> resumes = new ArrayList<>();
  private final List<Follower> started = new CopyOnWriteArrayList<>();

  /** The arguments that each request approved. */
  private final Map<RunId, JsonValue> approved = new ConcurrentHashMap<>();

  ApprovalProperty(RunLog one, RunLog other, boolean usesApi, boolean newRunCancels) {
    Agent paying = usesApi ? payments.withToolbox() : payments.byHand();
    AgentHost host =
        AgentHost.of(
            run -> {
              paying.run(run);
              if (JsonBoolean.TRUE.equals(run.input().forwardedProps())) {
                run.keepOpen();
              }
            });
    host = newRunCancels ? host.withCancelOnDisconnect(Duration.ofHours(1)) : host;
    replicas = List.of(host.withLog(one), host.withLog(other));
  }

  void check(List<Step> steps) throws Exception {
    try (Logs unusedHostLog = Logs.of(AgentHost.class);
        Logs unusedWriterLog = Logs.of(RunWriter.class)) {
      // One plain approval first, so that there is a payment for the steps to repeat.
      take(new Step(Kind.ASK, 0, Pace.AFTER_THE_RUN, 0));
      take(new Step(Kind.APPROVE, 1, Pace.AFTER_THE_RUN, 0));
      assertThat(payments.made).hasSize(1);
      take(new Step(Kind.ASK, 0, Pace.AFTER_THE_RUN, 0));
      for (Step step : steps) {
        take(step);
      }
      for (Follower follower : started) {
        replicas.forEach(replica -> replica.cancel(OWNER, follower.threadId()));
      }
      for (Follower follower : started) {
        Report report = Checker.producer().check(events(rest(follower)));
        assertThat(report.conforms()).as("%s", report).isTrue();
      }
    } finally {
      replicas.forEach(replica -> replica.shutdown(Duration.ZERO));
    }
    assertThat(payments.made)
        .map(payment -> payment.arguments().find("/bill").orElseThrow())
        .doesNotHaveDuplicates();
    for (Payment payment : payments.made) {
      assertThat(payment.arguments()).isEqualTo(approved.get(payment.run()));
    }
  }

  private void take(Step step) throws Exception {
    switch (step.kind()) {
      case ASK -> {
        var message = UserMessage.of(RunId.random().value(), "Pay");
        send(step, RunAgentInput.of(thread, RunId.random(), List.of(message)));
      }
      case CANCEL -> replicas.get(step.replica()).cancel(OWNER, thread);
      case REPEAT -> send(step, earlier(step));
      case REPEAT_UNDER_NEW_ID -> send(step, underNewId(earlier(step)));
      case REPEAT_ON_FRESH_THREAD ->
          send(step, underNewId(earlier(step)).withThreadId(ThreadId.random()));
      default -> answer(step);
    }
  }

  private RunAgentInput earlier(Step step) {
    return resumes.get(resumes.size() - 1 - step.pick() % resumes.size());
  }

  private RunAgentInput underNewId(RunAgentInput request) {
    RunId id = RunId.random();
    JsonValue arguments = approved.get(request.runId());
    if (arguments != null) {
      approved.put(id, arguments);
    }
    return request.withRunId(id);
  }

  private void answer(Step step) throws Exception {
    Transcript asking = replicas.get(step.replica()).transcript(OWNER, thread).orElseThrow();
    if (asking.openInterrupts().isEmpty()) {
      send(step, underNewId(earlier(step)));
      return;
    }
    ToolCall call = asking.pendingToolCalls().get(0);
    var arguments = (JsonObject) JsonValue.parse(call.function().arguments());
    JsonObject payload = YES.with("approved", step.kind() != Kind.REFUSE);
    if (step.kind() == Kind.APPROVE_EDITED) {
      arguments = arguments.with("amount", 2 + step.pick());
      payload = payload.with("editedArgs", arguments);
    }
    RunAgentInput resume = Payments.answering(asking, payload);
    resume = step.kind() == Kind.APPROVE_ALTERED ? Payments.altered(resume) : resume;
    resumes.add(resume);
    if (step.kind() != Kind.REFUSE) {
      approved.put(resume.runId(), arguments);
    }
    if (step.kind() == Kind.APPROVE_ON_BOTH) {
      RunAgentInput twin = underNewId(resume);
      var other = CompletableFuture.runAsync(() -> start(1 - step.replica(), twin));
      start(step.replica(), resume);
      other.join();
    } else {
      send(step, resume);
    }
  }

  private void send(Step step, RunAgentInput request) throws Exception {
    JsonValue keepOpen = step.pace() == Pace.KEPT_OPEN ? JsonBoolean.TRUE : null;
    if (start(step.replica(), request.withForwardedProps(keepOpen))
        && step.pace() == Pace.AFTER_THE_RUN) {
      rest(replicas.get(step.replica()).follow(OWNER, request.threadId(), request.runId(), 0));
    }
  }

  private boolean start(int replica, RunAgentInput request) {
    try {
      return started.add(replicas.get(replica).start(OWNER, request));
    } catch (ThreadBusyException | DuplicateRunException | InvalidInputException refused) {
      return false;
    }
  }
}
