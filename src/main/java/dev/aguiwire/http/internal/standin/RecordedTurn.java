package dev.aguiwire.http.internal.standin;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageChunkEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageChunkEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallChunkEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A recording, made to answer other requests than its own. Its last run takes the request's ids.
 * The messages and calls that it makes get new ids if the request's history has theirs already,
 * since a client would add to the old ones when a turn is played twice.
 */
public final class RecordedTurn {
  private static final Set<String> ID_MEMBERS =
      Set.of(
          "id",
          "messageId",
          "parentMessageId",
          "toolCallId",
          "parentToolCallId",
          "entityId",
          "pendingToolCallIds");

  /** The members of the protocol's own that hold further ids. Others are the producer's data. */
  private static final Set<String> NESTED_MEMBERS =
      Set.of("messages", "toolCalls", "outcome", "interrupts");

  private final List<Event> events;
  private final Set<String> madeIds = new HashSet<>();
  private final int lastRunStart;

  public RecordedTurn(List<Event> events) {
    this.events = events;
    int start = 0;
    for (int i = 0; i < events.size(); i++) {
      start = events.get(i) instanceof RunStartedEvent ? i : start;
      idsMadeBy(events.get(i)).filter(Objects::nonNull).forEach(id -> madeIds.add(id.toString()));
    }
    this.lastRunStart = start;
  }

  private static Stream<?> idsMadeBy(Event event) {
    if (event instanceof TextMessageStartEvent e) {
      return Stream.of(e.messageId());
    } else if (event instanceof TextMessageChunkEvent e) {
      return Stream.ofNullable(e.messageId());
    } else if (event instanceof ReasoningMessageStartEvent e) {
      return Stream.of(e.messageId());
    } else if (event instanceof ReasoningMessageChunkEvent e) {
      return Stream.ofNullable(e.messageId());
    } else if (event instanceof ToolCallStartEvent e) {
      return Stream.of(e.toolCallId(), e.parentMessageId());
    } else if (event instanceof ToolCallChunkEvent e) {
      return Stream.of(e.toolCallId(), e.parentMessageId());
    } else if (event instanceof ToolCallResultEvent e) {
      return Stream.of(e.messageId());
    }
    return Stream.empty();
  }

  public List<Event> answerTo(RunAgentInput request) {
    Map<String, String> renamed = clashes(request);
    List<Event> answer = new ArrayList<>(events.size());
    for (int i = 0; i < events.size(); i++) {
      answer.add(withIdsOf(request, rename(events.get(i), renamed), i >= lastRunStart));
    }
    return answer;
  }

  private Map<String, String> clashes(RunAgentInput request) {
    Set<String> taken = new HashSet<>();
    for (Message message : request.messages()) {
      taken.add(message.id().value());
      if (message instanceof AssistantMessage assistant) {
        assistant.toolCallsOrEmpty().forEach(call -> taken.add(call.id().value()));
      }
    }
    Map<String, String> renamed = new HashMap<>();
    for (String id : madeIds) {
      if (taken.contains(id)) {
        renamed.put(id, MessageId.random().value());
      }
    }
    return renamed;
  }

  private static Event withIdsOf(RunAgentInput request, Event event, boolean inLastRun) {
    if (event instanceof RunStartedEvent started) {
      RunAgentInput echo = started.input();
      if (!inLastRun) {
        return started
            .withThreadId(request.threadId())
            .withInput(echo == null ? null : echo.withThreadId(request.threadId()));
      }
      return started
          .withThreadId(request.threadId())
          .withRunId(request.runId())
          .withParentRunId(request.parentRunId())
          .withInput(echo == null ? null : request);
    }
    if (event instanceof RunFinishedEvent finished) {
      return finished
          .withThreadId(request.threadId())
          .withRunId(inLastRun ? request.runId() : finished.runId());
    }
    return event;
  }

  private static Event rename(Event event, Map<String, String> renamed) {
    AgUiJson json = AgUiJson.tolerant();
    return renamed.isEmpty()
        ? event
        : json.decode(rename(json.toJson(event), renamed), Event.class);
  }

  private static JsonValue rename(JsonValue value, Map<String, String> renamed) {
    if (value instanceof JsonString id) {
      return JsonString.of(renamed.getOrDefault(id.value(), id.value()));
    }
    if (value instanceof JsonArray array) {
      return JsonArray.of(array.elements().stream().map(item -> rename(item, renamed)).toList());
    }
    if (!(value instanceof JsonObject object)) {
      return value;
    }
    JsonObject.Builder copy = JsonObject.builder();
    object.forEach(
        (name, member) -> {
          boolean holdsIds = ID_MEMBERS.contains(name) || NESTED_MEMBERS.contains(name);
          copy.put(name, holdsIds ? rename(member, renamed) : member);
        });
    return copy.build();
  }
}
