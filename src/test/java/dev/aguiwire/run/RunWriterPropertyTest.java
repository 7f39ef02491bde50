package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.flow.BoundedPublisher;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.RemoveOperation;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.testing.Logs;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class RunWriterPropertyTest {
  private static final RunAgentInput SECOND_TURN =
      INPUT
          .withState(object("{'k0':0}"))
          .withMessages(
              List.of(
                  UserMessage.of("n0", "Hello"),
                  AssistantMessage.of("n1")
                      .withToolCalls(
                          List.of(
                              ToolCall.of("n0", FunctionCall.of("search", "{}")),
                              ToolCall.of("n1", FunctionCall.of("search", "{}")))),
                  ToolMessage.of("n2", "n0", "found")));

  /** One call: which method, on which writer, with which of a few clashing values. */
  record Call(int method, int writer, int value) {}

  @Provide
  Arbitrary<List<List<Call>>> threads() {
    Arbitrary<Integer> any =
        Arbitraries.integers().between(0, 9999).withDistribution(RandomDistribution.uniform());
    return Combinators.combine(any, any, any)
        .as(Call::new)
        .list()
        .ofMinSize(25)
        .ofMaxSize(60)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
  @Property(tries = 150, seed = "6", edgeCases = EdgeCasesMode.NONE)
  void anyCallsFromAnyThreadsGiveAConformingStreamWithOneTerminalEvent(
      @ForAll("threads") List<List<Call>> threads, @ForAll boolean echo, @ForAll boolean throwing) {
    var sink = new Recorded(SECOND_TURN);
    var ids = new AtomicInteger();
    RunOptions options =
        RunOptions.defaults().withInputEcho(echo).withIds(() -> "n" + ids.getAndIncrement() % 7);
    RunWriter run = RunWriter.open(SECOND_TURN, sink, options);
    var producer = new Producer(run, 2);
    var gate = new CompletableFuture<Boolean>();
    Executor executor = BoundedPublisher.newThread("producer");
    try (var unused = Logs.of(RunWriter.class)) {
      List<CompletableFuture<Void>> work =
          threads.stream()
              .map(calls -> gate.thenRunAsync(() -> calls.forEach(producer::make), executor))
              .toList();
      run.execute(
          writer -> {
            gate.complete(true);
            // The agent ends while the other threads may still be writing.
            work.get(0).join();
            if (throwing) {
              throw new IOException("the agent failed");
            }
          });
      gate.complete(true);
      work.forEach(CompletableFuture::join);
    }
    List<Event> events = sink.conforming().events();
    assertThat(events)
        .filteredOn(e -> e instanceof RunFinishedEvent || e instanceof RunErrorEvent)
        .containsExactly(events.get(events.size() - 1));
    for (Event event : events) {
      Statistics.label("events").collect(event.type().value());
    }
    Statistics.label("events")
        .coverage(
            coverage ->
                EventType.known().stream()
                    .map(EventType::value)
                    // Chunks are refused, and a messages snapshot needs a rare idle moment.
                    .filter(type -> !type.endsWith("_CHUNK") && !type.equals("MESSAGES_SNAPSHOT"))
                    .forEach(type -> coverage.check(type).count(count -> count > 0)));
  }

  /** Makes calls, legal or not, and shrugs off the writer's refusals. */
  private static final class Producer {
    private final List<RunWriter> writers = new CopyOnWriteArrayList<>();
    private final List<Consumer<String>> appenders = new CopyOnWriteArrayList<>();
    private final List<Runnable> closers = new CopyOnWriteArrayList<>();

    private final int generationsLeft;

    Producer(RunWriter run, int generationsLeft) {
      this.generationsLeft = generationsLeft;
      writers.add(run);
      appenders.add(run::text);
      closers.add(run::endMessage);
    }

    void make(Call call) {
      try {
        make(pick(writers, call.writer()), call.method() % 32, call.value());
      } catch (IllegalArgumentException | IllegalStateException refused) {
        // A refusal is allowed. A bad stream, or any other exception, is not.
      }
    }

    private void make(RunWriter run, int method, int value) {
      String id = "n" + value % 5;
      String tool = value % 3 == 0 ? "confirm" : "search";
      JsonObject json = object("{'title':'long enough to be worth a delta'}").with(id, value);
      switch (method) {
        case 0, 1 -> run.text("t");
        case 2 -> run.reasoning("r");
        case 3 -> keep(run.openMessage(pick(TextMessageRole.known(), value)));
        case 4 -> keep(run.openReasoning());
        case 5 -> run.toolCall(value % 2 == 0 ? id : null, tool, "{}");
        case 6 -> keep(run.openToolCall(id, tool));
        case 7, 8 -> run.toolResult(id, "result");
        case 9 -> closers.add(run.openStep(id)::close);
        case 10, 11 -> pick(appenders, value).accept("x");
        case 12, 13 -> pick(closers, value).run();
        case 14 -> run.state(value % 9 == 0 ? JsonNull.INSTANCE : json);
        case 15 -> run.updateState(state -> state.with(id, value));
        case 16 -> run.activity(MessageId.of(value % 2 == 0 ? "plan" : id), "plan", json);
        case 17 -> run.usage(usage(value));
        case 18 -> run.interrupt(Interrupt.of(id, "input"));
        case 19 -> writers.add(run.openSubagent(id, value % 2 == 0 ? ToolCallId.of(id) : null));
        case 20 -> run.nextRound();
        case 21 -> run.custom("test.note", json);
        case 22 -> child(run, value);
        case 23 -> end(run, value);
        default -> run.send(handMade(value / 5, id, tool, json));
      }
    }

    private void child(RunWriter run, int value) {
      if (generationsLeft > 0) {
        Agent agent = child -> new Producer(child, generationsLeft - 1).makeSome(new Random(value));
        ChildAgent.local("child", agent).run(run, "Go");
      }
    }

    private void makeSome(Random random) {
      for (int i = 0; i < 8; i++) {
        make(new Call(random.nextInt(9999), random.nextInt(9999), random.nextInt(9999)));
      }
    }

    private static void end(RunWriter run, int value) {
      switch (value % 8) {
        case 0 -> run.cancel();
        case 1 -> run.fail(new IOException());
        case 2 -> run.close();
        case 3, 4 -> run.finish(JsonNumber.of(value));
        default -> run.endMessage();
      }
    }

    private static TokenUsage usage(int value) {
      var random = new Random(value);
      Supplier<Long> count = () -> random.nextBoolean() ? null : Long.valueOf(random.nextInt(9));
      return TokenUsage.of()
          .withModel("m" + value % 2)
          .withInputTokens(count.get())
          .withOutputTokens(count.get())
          .withTotalTokens(count.get())
          .withReasoningTokens(count.get())
          .withCachedInputTokens(count.get())
          .withCacheWriteInputTokens(count.get());
    }

    private static Event handMade(int choice, String id, String tool, JsonObject json) {
      String other = "n" + choice % 7;
      JsonPatch patch = JsonPatch.of(List.of(RemoveOperation.of("/" + id)));
      return pick(
          List.<Event>of(
              TextMessageStartEvent.of(id),
              TextMessageContentEvent.of(id, "x"),
              TextMessageEndEvent.of(id),
              TextMessageChunkEvent.of(),
              ReasoningStartEvent.of(id),
              ReasoningEndEvent.of(id),
              ReasoningMessageStartEvent.of(id),
              ReasoningMessageEndEvent.of(id),
              ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.MESSAGE, id, "v"),
              ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.TOOL_CALL, id, "v"),
              ToolCallStartEvent.of(id, tool),
              ToolCallStartEvent.of(id, tool).withParentMessageId(MessageId.of(other)),
              ToolCallArgsEvent.of(id, "{}"),
              ToolCallEndEvent.of(id),
              ToolCallResultEvent.of(other, id, "result"),
              StepStartedEvent.of(id),
              StepFinishedEvent.of(id),
              StateDeltaEvent.of(patch),
              ActivitySnapshotEvent.of(id, "plan", json).withReplace(false),
              ActivityDeltaEvent.of("plan", "plan", patch),
              MessagesSnapshotEvent.of(SECOND_TURN.messages()),
              MessagesSnapshotEvent.of(List.of(AssistantMessage.of(id).withContent("x"))),
              RawEvent.of(json)),
          choice);
    }

    private void keep(MessageScope scope) {
      appenders.add(scope::append);
      closers.add(scope::close);
    }

    private void keep(ToolCallScope scope) {
      appenders.add(scope::append);
      closers.add(scope::close);
    }

    private static <T> T pick(List<T> choices, int value) {
      return choices.get(value % choices.size());
    }
  }
}
