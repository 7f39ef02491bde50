package dev.aguiwire.run;

import static dev.aguiwire.run.Recorded.INPUT;
import static dev.aguiwire.run.Recorded.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.RemoveOperation;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.stream.internal.account.Account;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The writer, the checker and the consumer give one verdict on the same events. */
class OneAccountTest {
  private static final ProtocolVersion VERSION = ProtocolVersion.V1_1;
  private static final RunOptions OPTIONS = RunOptions.defaults().withProtocolVersion(VERSION);
  private static final Pipeline PIPELINE = Pipeline.standard().withProtocolVersion(VERSION);
  private static final TranscriptListener QUIET =
      new TranscriptListener() {
        @Override
        public void onWarning(Finding warning) {}
      };

  /** The warnings that the writer prevents too. The others are left to the agent's author. */
  private static final Set<Rule> HEEDED =
      Set.of(
          Rule.TOOL_RESULT_ONCE,
          Rule.TOOL_RESULT_HAS_CALL,
          Rule.TOOL_PARENT_IS_ASSISTANT,
          Rule.SNAPSHOT_KEEPS_OPEN_ITEMS,
          Rule.PENDING_IDS_SENT);

  private static final RunAgentInput SECOND_TURN =
      INPUT
          .withState(object("{'k0':0}"))
          .withMessages(
              List.of(
                  UserMessage.of("m0", "x"),
                  AssistantMessage.of("m1")
                      .withToolCalls(List.of(call("c0", "search"), call("c1", "search"))),
                  ToolMessage.of("m2", "c0", "found")));

  @Property(tries = 60, seed = "12", edgeCases = EdgeCasesMode.NONE)
  void anyCallsConformAndEndAsTheConsumerSaysAndOnlyBreachesAreRefused(@ForAll long seed) {
    var session = new Session(new Random(seed));
    for (int i = 0; i < 50; i++) {
      session.makeOneCall();
    }
    session.run.finish();

    List<Event> events = session.sink.events();
    assertThat(breaches(events)).as("%s", events).isEmpty();
    Transcript transcript = consume(events);
    assertThat(transcript.warnings()).isEmpty();
    assertThat(transcript.state()).isEqualTo(session.run.state());
    assertThat(transcript.openInterrupts())
        .extracting(Interrupt::id)
        .containsExactlyElementsOf(session.raised);
    assertThat(agreesOnPendingCalls(transcript)).as("%s", events).isTrue();
    if (session.sink.outcome() instanceof RunFinishedSuccessOutcome success) {
      assertThat(success.pendingToolCallIds() != null)
          .isEqualTo(transcript.outcome().equals(RunOutcome.AWAITING_TOOLS));
    }
    for (ToolCallStartEvent start : session.sink.all(ToolCallStartEvent.class)) {
      ToolCallId id = start.toolCallId();
      boolean pending =
          transcript.pendingToolCalls().stream()
              .anyMatch(call -> call.id().equals(id) && call.function().name().equals("search"));
      assertThat(!pending || session.run.awaitsResult(id)).as("%s in %s", id, events).isTrue();
    }
  }

  @Test
  void aSnapshotCannotAnswerAFrontendCall() {
    Recorded.run(
        run -> {
          run.toolCall("c", "confirm", "{}");
          assertThatThrownBy(() -> run.send(answering("confirm")))
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContaining("frontend-call-not-answered");
        });
  }

  @Test
  void aCallThatASnapshotAnswersOrRemovesIsPendingForNobody() {
    for (Event snapshot : List.of(answering("search"), MessagesSnapshotEvent.of(List.of()))) {
      Recorded alone =
          Recorded.run(
              run -> {
                run.toolCall("c", "search", "{}");
                run.send(snapshot);
              });
      Recorded withAnother =
          Recorded.run(
              run -> {
                run.toolCall("c", "search", "{}");
                run.send(snapshot);
                run.toolCall("d", "confirm", "{}");
              });

      assertThat(alone.outcome()).isEqualTo(RunFinishedSuccessOutcome.of());
      assertThat(alone.transcript().outcome()).isEqualTo(RunOutcome.SUCCESS);
      assertThat(withAnother.transcript().lastRun().orElseThrow().pendingToolCallIds())
          .containsExactly(ToolCallId.of("d"));
    }
  }

  @Test
  void jsonIsSentAsDeepAsAConsumerReadsItAndNoDeeper() throws IOException {
    List<BiConsumer<RunWriter, JsonObject>> ways =
        List.of(
            RunWriter::state,
            (run, json) -> {
              run.state(nested(1));
              run.state(json);
            },
            (run, json) -> run.activity("plan", json),
            (run, json) -> run.custom("test.note", json),
            (run, json) -> run.send(RawEvent.of(json)),
            RunWriter::finish);
    for (BiConsumer<RunWriter, JsonObject> way : ways) {
      var body = new ByteArrayOutputStream();
      RunWriter run = RunWriter.open(INPUT, body);
      assertThatThrownBy(() -> way.accept(run, nested(1000)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("withMaxDepth");
      way.accept(run, nested(999));
      run.finish();

      assertThat(PIPELINE.readSse(new ByteArrayInputStream(body.toByteArray())).outcome())
          .isEqualTo(RunOutcome.SUCCESS);
    }
  }

  @Test
  void anEncryptedValuesTypeIsNotSentWithoutTheValue() {
    RunWriter run = RunWriter.open(INPUT, event -> {}, OPTIONS);
    Message typed = AssistantMessage.of("a").withEncryptedValueType("signature");

    assertThatThrownBy(() -> run.send(MessagesSnapshotEvent.of(List.of(typed))))
        .hasMessageContaining("encrypted-type-needs-value");
  }

  private static JsonObject nested(int levels) {
    JsonObject json = JsonObject.EMPTY.with("title", "long enough to be worth a delta");
    for (int i = 1; i < levels; i++) {
      json = JsonObject.EMPTY.with("in", json);
    }
    return json;
  }

  private static ToolCall call(String id, String tool) {
    return ToolCall.of(id, FunctionCall.of(tool, "{}"));
  }

  private static Event answering(String tool) {
    return MessagesSnapshotEvent.of(
        List.of(
            AssistantMessage.of("a").withToolCalls(List.of(call("c", tool))),
            ToolMessage.of("t", "c", "done")));
  }

  private static List<Finding> breaches(List<Event> events) {
    return Checker.producer()
        .withProtocolVersion(VERSION)
        .withInput(SECOND_TURN)
        .check(events)
        .findings()
        .stream()
        .filter(finding -> finding.rule().severity() == Severity.ERROR || isHeeded(finding))
        .toList();
  }

  /** What a snapshot says of the history is the author's affair too. */
  private static boolean isHeeded(Finding warning) {
    return HEEDED.contains(warning.rule())
        && !String.valueOf(warning.pointer()).startsWith("/messages/");
  }

  private static Transcript consume(List<Event> events) {
    PipelineSession session = PIPELINE.open(Transcript.of(SECOND_TURN), QUIET);
    events.forEach(session::accept);
    return session.finish();
  }

  /** Whether the calls that the run is said to wait for are in the messages, without a result. */
  private static boolean agreesOnPendingCalls(Transcript transcript) {
    return transcript.pendingToolCalls().stream()
        .map(ToolCall::id)
        .toList()
        .equals(transcript.lastRun().orElseThrow().pendingToolCallIds());
  }

  /** Random calls of a run's writer and its subagents', over a few ids that clash. */
  private static final class Session {
    final Recorded sink = new Recorded(SECOND_TURN);
    final List<InterruptId> raised = new ArrayList<>();
    final RunWriter run;
    private final Random random;
    private final List<RunWriter> helpers = new ArrayList<>();

    Session(Random random) {
      this.random = random;
      this.run = RunWriter.open(SECOND_TURN, sink, OPTIONS.withInputEcho(random.nextBoolean()));
    }

    void makeOneCall() {
      int chosen = random.nextInt(2 * helpers.size() + 1);
      RunWriter writer = chosen < helpers.size() ? helpers.get(chosen) : run;
      String tag =
          chosen < helpers.size()
              ? sink.all(SubagentStartedEvent.class).get(chosen).subagentRunId().value()
              : null;
      String call = id("c");
      JsonObject json = nested(1).with(id("k"), 1);
      switch (random.nextInt(20)) {
        case 0 -> writer.text("Hi");
        case 1 -> writer.reasoning("Hm");
        case 2, 3 -> writer.endMessage();
        case 4 ->
            writer.toolCall(
                sink.all(ToolCallStartEvent.class).isEmpty() ? call : null, tool(), "{}");
        case 5 -> writer.state(json);
        case 6 -> helpers.add(run.openSubagent("helper"));
        case 7 -> {
          if (random.nextInt(8) == 0) {
            raised.add(run.interrupt("input", "Which?"));
          }
        }
        case 8 -> attempt(() -> writer.toolResult(ToolCallId.of(call), "found"), null);
        case 9 -> attempt(() -> writer.activity(MessageId.of(id("m")), "plan", json), null);
        case 10, 11, 12 -> {
          Event snapshot = snapshot();
          attempt(() -> run.send(snapshot), snapshot);
        }
        default -> {
          AttributableEvent<?> event = handMade(call, json);
          attempt(() -> writer.send(event), tag == null ? event : event.withSubagentRunId(tag));
        }
      }
    }

    /** A refused call sends nothing, and its event would have spoilt a stream that then ended. */
    private void attempt(Runnable call, Event event) {
      List<Event> before = sink.events();
      try {
        call.run();
      } catch (IllegalArgumentException | IllegalStateException refusal) {
        assertThat(sink.events()).isEqualTo(before);
        // The protocol lets the parent end a subagent's item, which the writer leaves to its own.
        if (event != null && !refusal.getMessage().contains("the writer that opened")) {
          List<Event> forced = endedAfter(before, event);
          assertThat(!breaches(forced).isEmpty() || !agreesOnPendingCalls(consume(forced)))
              .as("%s, in %s", refusal.getMessage(), forced)
              .isTrue();
        }
      }
    }

    private static List<Event> endedAfter(List<Event> before, Event event) {
      List<Event> events = new ArrayList<>(before);
      events.add(event);
      var account = new Account(Limits.defaults(), Transcript.of(SECOND_TURN));
      events.forEach(account::accept);
      events.addAll(account.closers());
      List<ToolCallId> listed = List.copyOf(account.ids().callsWithoutResult());
      events.add(
          RunFinishedEvent.of("thread", "run")
              .withOutcome(RunFinishedSuccessOutcome.of().withPendingToolCallIds(listed)));
      return events;
    }

    /** The messages that the consumer holds, with a few changes. */
    private Event snapshot() {
      List<Message> messages = new ArrayList<>(consume(sink.events()).messages());
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        List<ToolCallStartEvent> starts = sink.all(ToolCallStartEvent.class);
        String call = starts.isEmpty() ? id("c") : pick(starts).toolCallId().value();
        switch (random.nextInt(6)) {
          case 0, 1 -> messages.add(ToolMessage.of(id("t"), call, "done"));
          case 2 ->
              messages.add(
                  AssistantMessage.of(id("m"))
                      .withEncryptedValue(random.nextBoolean() ? "v" : null)
                      .withEncryptedValueType("signature"));
          case 3 -> messages.add(UserMessage.of(id("m"), "x"));
          default -> messages.removeIf(message -> random.nextInt(3) == 0);
        }
      }
      return MessagesSnapshotEvent.of(messages);
    }

    private AttributableEvent<?> handMade(String call, JsonObject json) {
      String id = id("m");
      JsonPatch patch = JsonPatch.of(List.of(RemoveOperation.of("/" + id("k"))));
      return pick(
          List.<AttributableEvent<?>>of(
              TextMessageStartEvent.of(id).withRole(pick(TextMessageRole.known())),
              TextMessageStartEvent.of(id),
              TextMessageContentEvent.of(id, "x"),
              TextMessageEndEvent.of(id),
              ReasoningStartEvent.of(id),
              ReasoningEndEvent.of(id),
              ReasoningMessageStartEvent.of(id),
              ReasoningMessageEndEvent.of(id),
              ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.MESSAGE, id, "v"),
              ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.TOOL_CALL, call, "v"),
              ToolCallStartEvent.of(call, tool()),
              ToolCallStartEvent.of(call, tool()).withParentMessageId(MessageId.of(id)),
              ToolCallArgsEvent.of(call, "{}"),
              ToolCallEndEvent.of(call),
              ToolCallResultEvent.of(id, call, "found"),
              StepStartedEvent.of(id),
              StepFinishedEvent.of(id),
              StateDeltaEvent.of(patch),
              ActivitySnapshotEvent.of(id, "plan", json).withReplace(random.nextBoolean()),
              ActivityDeltaEvent.of(id, "plan", patch)));
    }

    private String id(String prefix) {
      return prefix + random.nextInt(5);
    }

    private String tool() {
      return random.nextInt(3) == 0 ? "confirm" : "search";
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
