package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.consume;
import static dev.aguiwire.stream.Streams.findings;
import static dev.aguiwire.stream.Streams.untyped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.internal.Engine;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.KnownIds;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.LegalRuns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GeneratedRunsTest {
  @Provide
  Arbitrary<List<Event>> legal() {
    return LegalRuns.streams();
  }

  @Test
  void theGeneratorReachesEveryEventType() {
    assertThat(
            LongStream.range(0, 60)
                .mapToObj(LegalRuns::of)
                .flatMap(List::stream)
                .map(Event::type)
                .distinct())
        .containsExactlyInAnyOrderElementsOf(EventType.known());
  }

  @Property(tries = 200, seed = "1")
  void aLegalStreamDrawsNoFindingAndReadsAlikeAsEventsAndAsBytes(
      @ForAll("legal") List<Event> events) {
    Transcript transcript = Pipeline.standard().replay(events);

    assertThat(findings(untyped(events))).isEmpty();
    assertThat(transcript.warnings()).isEmpty();
    assertThat(transcript.runs())
        .extracting(RunSummary::outcome)
        .doesNotContain(RunOutcome.REJECTED, RunOutcome.TRUNCATED);
    assertThat(consume(untyped(events))).isEqualTo(transcript);
  }

  @Property(tries = 40, seed = "2")
  void protobufInSmallPiecesGivesTheSameTranscript(@ForAll("legal") List<Event> events) {
    EventEncoder encoder = EventEncoder.of(WireFormat.PROTOBUF);
    PipelineSession session = Pipeline.standard().open(TranscriptListener.NONE);
    for (Event event : events) {
      byte[] frame = encoder.encode(event);
      for (int at = 0; at < frame.length; at += 3) {
        session.acceptBytes(WireFormat.PROTOBUF, frame, at, Math.min(3, frame.length - at));
      }
    }
    Transcript expected = Pipeline.standard().replay(events);

    assertThat(session.finish().messages()).isEqualTo(expected.messages());
    assertThat(session.finish().state()).isEqualTo(expected.state());
    assertThat(session.finish().outcome()).isEqualTo(expected.outcome());
  }

  @Property(tries = 60, seed = "3")
  void theStagesAloneGiveWhatThePipelineDoes(@ForAll("legal") List<Event> events) {
    List<Finding> warnings = new ArrayList<>();
    Reducer reducer = Reducer.of(Transcript.empty());
    Stages.apply(
            events,
            Stages.translate(warnings::add),
            Stages.enforce(warnings::add),
            Stages.expandChunks(),
            Stages.verify())
        .forEach(reducer::accept);

    assertThat(warnings).isEmpty();
    assertThat(reducer.transcript()).isEqualTo(Pipeline.standard().replay(events));
  }

  @Property(tries = 300, seed = "4")
  void theNoticesAloneRebuildTheTranscript(
      @ForAll("legal") List<Event> events, @ForAll Fault fault, @ForAll long seed) {
    Mirror mirror = new Mirror();
    Transcript transcript =
        consume(Pipeline.standard().open(mirror), fault.applyTo(untyped(events), new Random(seed)));

    assertThat(mirror.messages).isEqualTo(transcript.messages());
    assertThat(mirror.state).isEqualTo(transcript.state());
  }

  @Property(tries = 400, seed = "5")
  void aConsumerStopsAtTheCheckersFirstFatalFinding(
      @ForAll("legal") List<Event> events, @ForAll Fault fault, @ForAll long seed) {
    List<JsonValue> spoilt = fault.applyTo(untyped(events), new Random(seed));
    Optional<String> first =
        findings(spoilt).stream()
            .filter(
                finding ->
                    finding.failsConsumer()
                        && !finding.rule().equals(Rule.RUN_ENDS_WITH_TERMINAL_EVENT))
            .map(Finding::message)
            .findFirst();

    assertThat(consume(spoilt).rejection().map(Finding::message)).isEqualTo(first);
  }

  @Property(tries = 600, seed = "6")
  void oneEventDroppedOrDoubledGivesOneFatalFindingAtMost(
      @ForAll("legal") List<Event> events, @ForAll boolean dropped, @ForAll long seed) {
    List<Event> explicit = Stages.apply(events, Stages.expandChunks());
    List<JsonValue> spoilt =
        (dropped ? Fault.DROPPED : Fault.DOUBLED).applyTo(untyped(explicit), new Random(seed));

    assertThat(findings(spoilt)).filteredOn(Finding::failsConsumer).hasSizeLessThan(2);
  }

  @Property(tries = 150, seed = "7")
  void theAccountHoldsTheMessagesAndCallsThatAConsumerDoes(
      @ForAll("legal") List<Event> events, @ForAll Fault fault, @ForAll long seed) {
    List<JsonValue> spoilt = fault.applyTo(untyped(events), new Random(seed));
    Engine engine = new Engine(EngineOptions.DEFAULT, null, new Streams.Recorder(), finding -> {});
    KnownIds ids = engine.account().ids();
    Set<String> messagesSeen = new HashSet<>();
    Set<String> callsSeen = new HashSet<>();
    for (JsonValue event : spoilt) {
      engine.accept(event);
      Map<String, Role> roles = new HashMap<>();
      Set<String> calls = new HashSet<>();
      for (Message message : engine.messages()) {
        roles.putIfAbsent(message.id().value(), message.role());
        Messages.callsOf(message).forEach(call -> calls.add(call.id().value()));
      }
      messagesSeen.addAll(roles.keySet());
      callsSeen.addAll(calls);

      assertThat(messagesSeen)
          .allMatch(id -> Objects.equals(ids.heldAs(ids.message(id)), roles.get(id)));
      assertThat(callsSeen).allMatch(id -> ids.isHeld(ids.call(id)) == calls.contains(id));
    }
  }

  @Test
  void noEventInAnyOrderMakesAnEngineThrowOrDeliverUnknownMaterial() {
    List<Event> delivered = new ArrayList<>();
    Engine.Observer observer =
        new Engine.Observer() {
          @Override
          public void onFinding(Finding finding) {}

          @Override
          public void onApplied(Lookup lookup) {
            delivered.add(lookup.event());
          }
        };
    Engine engine = new Engine(EngineOptions.DEFAULT, null, observer);
    untyped(
            Generators.sample(
                Generators.of(ProtocolVersion.V1_0).withUnknownMaterial().events(), 8, 1_000))
        .forEach(engine::accept);

    assertThat(delivered)
        .hasSizeGreaterThan(300)
        .noneMatch(event -> UnknownMaterial.isIn(event, ProtocolVersion.V1_0));
  }

  /** A display that knows only what the notices tell it. */
  private static final class Mirror extends Streams.Recorder {
    final List<Message> messages = new ArrayList<>();
    JsonValue state = JsonObject.EMPTY;

    @Override
    public void onMessageAdded(int index, Message message) {
      messages.add(index, message);
    }

    @Override
    public void onTextAppended(int index, MessageId id, String delta) {
      JsonObject message = (JsonObject) Unbinder.toJson(messages.get(index));
      String text = message.get("content") instanceof JsonString held ? held.value() : "";
      assertThat(messages.get(index).id()).isEqualTo(id);
      messages.set(
          index, AgUiJson.tolerant().decode(message.with("content", text + delta), Message.class));
    }

    @Override
    public void onToolCallAdded(int index, ToolCall call) {
      AssistantMessage holder = (AssistantMessage) messages.get(index);
      messages.set(
          index,
          holder.withToolCalls(
              Stream.concat(holder.toolCallsOrEmpty().stream(), Stream.of(call)).toList()));
    }

    @Override
    public void onArgumentsAppended(int index, ToolCallId id, String delta) {
      AssistantMessage holder = (AssistantMessage) messages.get(index);
      UnaryOperator<ToolCall> extended =
          call ->
              call.withFunction(call.function().withArguments(call.function().arguments() + delta));
      messages.set(
          index,
          holder.withToolCalls(
              holder.toolCallsOrEmpty().stream()
                  .map(call -> call.id().equals(id) ? extended.apply(call) : call)
                  .toList()));
    }

    @Override
    public void onMessageChanged(int index, Supplier<Message> message) {
      messages.set(index, message.get());
    }

    @Override
    public void onMessagesReplaced(List<Message> replacement) {
      messages.clear();
      messages.addAll(replacement);
    }

    @Override
    public void onStateChanged(JsonValue next) {
      state = next;
    }
  }
}
