package dev.aguiwire.http.internal.standin;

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
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.internal.translate.IdRewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A recording, made to answer other requests than its own. Its last run takes the request's ids.
 * The messages and calls that it makes get new ids if the request's history has theirs already,
 * since a client would add to the old ones when a turn is played twice.
 */
public final class RecordedTurn {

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
    UnaryOperator<String> rename = id -> renamed.getOrDefault(id, id);
    var rewriter =
        new IdRewriter(
            id -> MessageId.of(rename.apply(id.value())),
            id -> ToolCallId.of(rename.apply(id.value())));
    List<Event> answer = new ArrayList<>(events.size());
    for (int i = 0; i < events.size(); i++) {
      Event event = renamed.isEmpty() ? events.get(i) : rewriter.rewrite(events.get(i));
      answer.add(withIdsOf(request, event, i >= lastRunStart));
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
}
