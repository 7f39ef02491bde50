package dev.aguiwire.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A sink that keeps a run's events, for tests to ask about. */
final class Recorded implements EventSink {
  static final RunAgentInput INPUT =
      RunAgentInput.of("thread", "run", List.of(UserMessage.of("u1", "Hello")))
          .withTools(List.of(Tool.of("confirm", "Asks the user")));

  final RunAgentInput input;
  private final List<Event> events = Collections.synchronizedList(new ArrayList<>());

  Recorded(RunAgentInput input) {
    this.input = input;
  }

  /** Runs an agent to its end, and requires that the stream conforms. */
  static Recorded run(Agent agent) {
    return run(INPUT, agent);
  }

  static Recorded run(RunAgentInput input, Agent agent) {
    return run(input, RunOptions.defaults(), agent);
  }

  static Recorded run(RunAgentInput input, RunOptions options, Agent agent) {
    var recorded = new Recorded(input);
    var broken = new AtomicReference<AssertionError>();
    RunWriter.open(input, recorded, options)
        .execute(
            run -> {
              try {
                agent.run(run);
              } catch (AssertionError e) {
                // The writer would turn a failed assertion into a RUN_ERROR.
                broken.set(e);
              }
            });
    if (broken.get() != null) {
      throw broken.get();
    }
    return recorded.conforming();
  }

  static JsonObject object(String json) {
    return (JsonObject) JsonValue.parse(json.replace('\'', '"'));
  }

  static TokenUsage tokens(String model, long input, long output) {
    return TokenUsage.of().withModel(model).withInputTokens(input).withOutputTokens(output);
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(20, TimeUnit.SECONDS)).as("reached in time").isTrue();
  }

  @Override
  public void accept(Event event) {
    events.add(event);
  }

  Recorded conforming() {
    Report report = report();
    assertThat(report.conforms()).as("%s", report).isTrue();
    return this;
  }

  Report report() {
    return Checker.producer().withInput(input).check(events());
  }

  List<Event> events() {
    return List.copyOf(events);
  }

  <E extends Event> List<E> all(Class<E> type) {
    return events().stream().filter(type::isInstance).map(type::cast).toList();
  }

  <E extends Event> E one(Class<E> type) {
    assertThat(all(type)).hasSize(1);
    return all(type).get(0);
  }

  String types() {
    return events().stream().map(e -> e.type().value()).collect(Collectors.joining(" "));
  }

  RunFinishedOutcome outcome() {
    return one(RunFinishedEvent.class).outcome();
  }

  /** Returns what a client holds after the run. */
  Transcript transcript() {
    PipelineSession session =
        Pipeline.standard().open(Transcript.of(input), TranscriptListener.NONE);
    events().forEach(session::accept);
    return session.finish();
  }
}
