package dev.aguiwire.testing;

import dev.aguiwire.event.ActivityDeltaEvent;
import dev.aguiwire.event.ActivitySnapshotEvent;
import dev.aguiwire.event.AttributableEvent;
import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RawEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.ReasoningEncryptedValueSubtype;
import dev.aguiwire.event.ReasoningEndEvent;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.ReasoningStartEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunFinishedOutcome;
import dev.aguiwire.event.RunFinishedSuccessOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.StepFinishedEvent;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.event.SubagentFinishedEvent;
import dev.aguiwire.event.SubagentStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageRole;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.AddOperation;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.MoveOperation;
import dev.aguiwire.json.ReplaceOperation;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Streams of one to three runs that break no rule of a producer. Messages, calls, reasoning, steps,
 * chunked items and subagents overlap at random, with snapshots, patches and activities among them.
 */
public final class LegalRuns {
  private static final List<String> DELTAS =
      List.of("", "a", "Hello ", "é", "\"", "line\n", "😀", "{\"q\":1}");
  private static final SubagentRunId PARENT = null;

  /** An explicit item: its owner, and its continuing and closing events before they are tagged. */
  private record Open(
      String key,
      SubagentRunId owner,
      Function<String, AttributableEvent<?>> content,
      AttributableEvent<?> end) {}

  /** A chunked item: its continuations with and without its id. */
  private record Lane(
      Function<String, AttributableEvent<?>> named, Function<String, AttributableEvent<?>> bare) {}

  private final Random random;
  private final List<Event> events = new ArrayList<>();
  private final List<Open> open = new ArrayList<>();
  private final Map<SubagentRunId, Lane> lanes = new HashMap<>();
  private final List<SubagentRunId> subagents = new ArrayList<>();
  private final List<TextMessageStartEvent> texts = new ArrayList<>();
  private final List<ActivitySnapshotEvent> activities = new ArrayList<>();
  private final List<ToolCallId> unanswered = new ArrayList<>();
  private final Set<ToolCallId> chunkedCalls = new HashSet<>();
  private int logLength = -1;
  private int ids;

  private LegalRuns(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Streams for a property. They do not shrink. */
  public static Arbitrary<List<Event>> streams() {
    return Arbitraries.randomValue(source -> of(source.nextLong()));
  }

  /** The stream for a seed. */
  public static List<Event> of(long seed) {
    LegalRuns generator = new LegalRuns(seed);
    for (int runs = generator.chance(70) ? 1 : 2 + generator.random.nextInt(2); runs > 0; runs--) {
      generator.run(runs == 1);
    }
    return List.copyOf(generator.events);
  }

  private void run(boolean last) {
    String runId = id("run");
    emit(RunStartedEvent.of("thread", runId).withProtocolVersion("1.0"));
    for (int moves = random.nextInt(50); moves > 0; moves--) {
      move();
    }
    if (chance(10)) {
      emit(RunErrorEvent.of("the model failed").withCode("model"));
    } else {
      while (!open.isEmpty() || !subagents.isEmpty()) {
        close();
        endSubagent();
      }
      emit(RunFinishedEvent.of("thread", runId).withOutcome(outcome(last)));
    }
    for (List<?> perRun : List.of(open, subagents, texts, activities, unanswered)) {
      perRun.clear();
    }
  }

  private RunFinishedOutcome outcome(boolean last) {
    if (chance(10)) {
      return RunFinishedCancelledOutcome.of();
    } else if (last && chance(20)) {
      return RunFinishedInterruptOutcome.of(List.of(Interrupt.of(id("interrupt"), "approval")));
    } else if (!unanswered.isEmpty()) {
      return RunFinishedSuccessOutcome.of().withPendingToolCallIds(unanswered);
    }
    return chance(50) ? null : RunFinishedSuccessOutcome.of();
  }

  private void move() {
    SubagentRunId owner = subagents.isEmpty() || chance(40) ? PARENT : pick(subagents);
    switch (random.nextInt(24)) {
      case 0, 1 -> startText(owner);
      case 2, 3 -> startCall(owner);
      case 4 -> startReasoning(owner);
      case 5 -> startStep(owner);
      case 6, 7 -> startSubagent(owner);
      case 8 -> endSubagent();
      case 9, 10, 11 -> close();
      case 12 -> answer(owner);
      case 13 -> changeState(owner);
      case 14 -> changeActivity(owner);
      case 15 -> aside(owner);
      case 16, 17, 18, 19 -> chunk(owner);
      default -> extend();
    }
  }

  private void startText(SubagentRunId owner) {
    TextMessageStartEvent start = closedText(owner);
    if (start == null || chance(70)) {
      TextMessageRole role = chance(70) ? null : pick(TextMessageRole.known());
      start =
          TextMessageStartEvent.of(id("text"))
              .withRole(role)
              .withName(chance(80) ? null : "Ada")
              .withSubagentRunId(owner);
      texts.add(start);
    }
    MessageId id = start.messageId();
    begin(
        start,
        new Open(
            id.value(),
            owner,
            delta -> TextMessageContentEvent.of(id, delta),
            TextMessageEndEvent.of(id)));
  }

  private TextMessageStartEvent closedText(SubagentRunId owner) {
    TextMessageStartEvent text = texts.isEmpty() ? null : pick(texts);
    return text != null
            && Objects.equals(text.subagentRunId(), owner)
            && !isOpen(text.messageId().value())
        ? text
        : null;
  }

  private void startCall(SubagentRunId owner) {
    ToolCallId id = ToolCallId.of(id("call"));
    unanswered.add(id);
    begin(
        ToolCallStartEvent.of(id, "search").withParentMessageId(parentFor(owner)),
        new Open(
            id.value(), owner, delta -> ToolCallArgsEvent.of(id, delta), ToolCallEndEvent.of(id)));
  }

  private MessageId parentFor(SubagentRunId owner) {
    TextMessageStartEvent text = texts.isEmpty() ? null : pick(texts);
    if (text != null && text.role() == null && Objects.equals(text.subagentRunId(), owner)) {
      return text.messageId();
    }
    return chance(50) ? null : MessageId.of(id("holder"));
  }

  private void startReasoning(SubagentRunId owner) {
    String id = id("reasoning");
    if (chance(50)) {
      begin(
          ReasoningStartEvent.of(id),
          new Open("span " + id, owner, null, ReasoningEndEvent.of(id)));
    }
    begin(
        ReasoningMessageStartEvent.of(id),
        new Open(
            id,
            owner,
            delta -> ReasoningMessageContentEvent.of(id, delta),
            ReasoningMessageEndEvent.of(id)));
    if (chance(30)) {
      emit(
          ReasoningEncryptedValueEvent.of(ReasoningEncryptedValueSubtype.MESSAGE, id, "sealed"),
          owner);
    }
  }

  private void startStep(SubagentRunId owner) {
    String name = pick(List.of("plan", "act", "review"));
    if (!isOpen(owner + name)) {
      begin(
          StepStartedEvent.of(name),
          new Open(owner + name, owner, null, StepFinishedEvent.of(name)));
    }
  }

  private void startSubagent(SubagentRunId parent) {
    SubagentRunId id = SubagentRunId.of(id("sub"));
    subagents.add(id);
    emit(SubagentStartedEvent.of(id, "helper").withParentSubagentRunId(parent));
  }

  private void endSubagent() {
    SubagentRunId id = subagents.isEmpty() ? null : pick(subagents);
    if (id != null && open.stream().noneMatch(item -> id.equals(item.owner()))) {
      subagents.remove(id);
      emit(chance(80) ? SubagentFinishedEvent.of(id) : SubagentErrorEvent.of(id, "gave up"));
    }
  }

  private void begin(AttributableEvent<?> start, Open item) {
    open.add(item);
    emit(start, item.owner());
  }

  private void extend() {
    Open item = open.isEmpty() ? null : pick(open);
    if (item != null && item.content() != null) {
      emit(item.content().apply(pick(DELTAS)), chance(80) ? item.owner() : PARENT);
    }
  }

  private void close() {
    if (!open.isEmpty()) {
      Open item = open.remove(random.nextInt(open.size()));
      emit(
          item.end(),
          item.end() instanceof StepFinishedEvent || chance(80) ? item.owner() : PARENT);
    }
  }

  private void chunk(SubagentRunId owner) {
    Lane lane = lanes.get(owner);
    if (lane != null && chance(70)) {
      boolean named = chance(50);
      boolean mayOmitTag = named || lanes.size() == 1;
      emit(
          (named ? lane.named() : lane.bare()).apply(chance(10) ? null : pick(DELTAS)),
          mayOmitTag && chance(40) ? PARENT : owner);
      return;
    }
    String id = id("chunked");
    switch (random.nextInt(3)) {
      case 0 -> {
        TextMessageChunkEvent chunk = TextMessageChunkEvent.of();
        lane = new Lane(chunk.withMessageId(id)::withDelta, chunk::withDelta);
      }
      case 1 -> {
        ToolCallChunkEvent chunk = ToolCallChunkEvent.of();
        lane =
            new Lane(
                chunk
                        .withToolCallId(id)
                        .withToolCallName("fetch")
                        .withParentMessageId(parentFor(owner))
                    ::withDelta,
                chunk::withDelta);
        unanswered.add(ToolCallId.of(id));
        chunkedCalls.add(ToolCallId.of(id));
      }
      default -> {
        ReasoningMessageChunkEvent chunk = ReasoningMessageChunkEvent.of();
        lane = new Lane(chunk.withMessageId(id)::withDelta, chunk::withDelta);
      }
    }
    lanes.put(owner, lane);
    emit(lane.named().apply(chance(20) ? null : pick(DELTAS)), owner);
  }

  private void answer(SubagentRunId owner) {
    ToolCallId call = unanswered.isEmpty() ? null : pick(unanswered);
    if (call != null
        && !isOpen(call.value())
        && (lanes.isEmpty() || !chunkedCalls.contains(call))) {
      unanswered.remove(call);
      MessageContent content =
          chance(80) ? MessageContent.of("found") : MessageContent.of(TextPart.of("found"));
      emit(ToolCallResultEvent.of(MessageId.of(id("result")), call, content), owner);
    }
  }

  private void changeState(SubagentRunId owner) {
    if (logLength < 0 || chance(15)) {
      logLength = 0;
      emit(StateSnapshotEvent.of(JsonValue.parse("{\"log\":[],\"turn\":" + ids + "}")), owner);
    } else if (logLength > 0 && chance(30)) {
      logLength--;
      emit(StateDeltaEvent.of(JsonPatch.of(MoveOperation.of("/log/0", "/latest"))), owner);
    } else {
      emit(
          StateDeltaEvent.of(
              JsonPatch.of(AddOperation.of("/log/" + logLength++, JsonString.of(pick(DELTAS))))),
          owner);
    }
  }

  private void changeActivity(SubagentRunId owner) {
    ActivitySnapshotEvent held = activities.isEmpty() ? null : pick(activities);
    if (held == null || !Objects.equals(held.subagentRunId(), owner)) {
      ActivitySnapshotEvent fresh =
          ActivitySnapshotEvent.of(id("activity"), "plan", JsonObject.EMPTY.with("done", 0));
      activities.add(fresh.withSubagentRunId(owner));
      emit(fresh, owner);
    } else if (chance(70)) {
      emit(
          ActivityDeltaEvent.of(
              held.messageId(),
              "progress",
              JsonPatch.of(ReplaceOperation.of("/done", JsonNumber.of(ids)))),
          owner);
    } else {
      emit(held.withReplace(chance(50)), owner);
    }
  }

  private void aside(SubagentRunId owner) {
    switch (random.nextInt(3)) {
      case 0 -> emit(RawEvent.of(JsonNull.INSTANCE), owner);
      case 1 -> emit(CustomEvent.of("acme.note", JsonNumber.of(ids)), owner);
      default -> snapshotMessages();
    }
  }

  /** Restates the messages so far in another order, with one more. */
  private void snapshotMessages() {
    List<Message> messages = new ArrayList<>(Pipeline.standard().replay(events).messages());
    if (chance(50)) {
      messages.removeIf(
          message -> message instanceof ActivityMessage || message instanceof ReasoningMessage);
    }
    messages.add(UserMessage.of(id("user"), "And then?"));
    Collections.shuffle(messages, random);
    emit(MessagesSnapshotEvent.of(messages));
  }

  private void emit(AttributableEvent<?> event, SubagentRunId tag) {
    AttributableEvent<?> tagged = event.withSubagentRunId(tag);
    emit(
        chance(90)
            ? tagged
            : tagged.withMetadata(JsonObject.EMPTY.with("acme.key" + random.nextInt(2), ids)));
  }

  /** Adds an event, and forgets the chunked items that it ends. */
  private void emit(Event event) {
    events.add(event);
    String type = event.type().value();
    if (type.matches("RUN_.*|MESSAGES_SNAPSHOT")) {
      lanes.clear();
    } else if (!type.matches(
        ".*_CHUNK|RAW|ACTIVITY_.*|REASONING_ENCRYPTED_VALUE|SUBAGENT_STARTED")) {
      lanes.remove(event.subagentRunId());
    }
  }

  private boolean isOpen(String key) {
    return open.stream().anyMatch(item -> item.key().equals(key));
  }

  private String id(String prefix) {
    return prefix + "-" + ++ids;
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
