package dev.aguiwire.conformance.internal.view;

import static dev.aguiwire.conformance.internal.view.MessageOrigins.BEFORE_THE_STREAM;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.StateDeltaEvent;
import dev.aguiwire.event.SubagentErrorEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A consumer's pass over the recording, which notes the event behind all that it ends with. */
final class Playback implements TranscriptListener {
  private final PipelineSession session;
  private final JsonValue initialState;
  private final MessageOrigins origins = new MessageOrigins();
  private final List<JsonValue> stateChanges = new ArrayList<>();
  private final Map<InterruptId, String> questions = new HashMap<>();
  private final Map<String, JsonValue> answers = new LinkedHashMap<>();
  private final Map<Integer, SubagentErrorEvent> failures = new LinkedHashMap<>();
  private @Nullable Event delivered;
  private @Nullable JsonValue changedState;
  private @Nullable RunAgentInput nextRequest;
  private int count;
  private int rejectedAt = -1;

  Playback(Pipeline pipeline, @Nullable RunAgentInput request) {
    Transcript start = request == null ? null : Transcript.of(request);
    if (request != null) {
      origins.noteRequest(request.messages(), BEFORE_THE_STREAM);
      noteAnswers(request, BEFORE_THE_STREAM);
    }
    initialState = start == null ? JsonObject.EMPTY : start.state();
    session = start == null ? pipeline.open(this) : pipeline.open(start, this);
  }

  /** Takes the next event, and returns the last event that it delivered, or an empty object. */
  JsonObject accept(JsonValue json) {
    delivered = null;
    changedState = null;
    int index = count++;
    if (!session.accept(withNextRequest(json)) && rejectedAt < 0) {
      rejectedAt = index;
    }
    noteStateChange(index);
    return delivered == null ? JsonObject.EMPTY : note(delivered, index);
  }

  /** Takes the request of the next response, in a file that has several. */
  void nextRequest(@Nullable RunAgentInput request) {
    nextRequest = request;
  }

  /** As an echo, a later request adds its messages just as a consumer would. */
  private JsonValue withNextRequest(JsonValue json) {
    RunAgentInput request = nextRequest;
    nextRequest = null;
    return request != null
            && json instanceof JsonObject event
            && "RUN_STARTED".equals(Entry.text(event, "type"))
            && !event.has("input")
        ? event.with("input", Unbinder.toJson(request))
        : json;
  }

  /** Takes a frame that holds no JSON. */
  void acceptUnreadable(Finding fault) {
    reject(fault, count++);
  }

  /** Stops the consumer at a fault of the transport, unless it has stopped already. */
  void reject(Finding fault, int index) {
    session.reject(fault);
    rejectedAt = rejectedAt < 0 ? index : rejectedAt;
  }

  @Override
  public void onEvent(Event event) {
    delivered = event;
  }

  @Override
  public void onStateChanged(JsonValue state) {
    changedState = state;
  }

  @Override
  public void onWarning(Finding warning) {} // The checker's findings say it better.

  private void noteStateChange(int index) {
    if (changedState != null) {
      JsonObject change = JsonObject.EMPTY.with("event", index);
      stateChanges.add(
          delivered instanceof StateDeltaEvent delta
              ? change.with("patch", Unbinder.toJson(delta.delta()).toString())
              : change.with("snapshot", changedState.toString()));
    }
  }

  private JsonObject note(Event event, int index) {
    JsonObject json = (JsonObject) Unbinder.toJson(event);
    origins.note(event, json, index);
    if (event instanceof RunStartedEvent started && started.input() != null) {
      noteAnswers(started.input(), index);
    } else if (event instanceof SubagentErrorEvent failure) {
      failures.put(index, failure);
    } else if (event instanceof RunFinishedEvent finished
        && finished.outcome() instanceof RunFinishedInterruptOutcome asked) {
      asked
          .interrupts()
          .forEach(
              each -> questions.put(each.id(), requireNonNullElse(each.message(), each.reason())));
    }
    return json;
  }

  /** A request that was both saved and echoed counts once, at its echo. */
  private void noteAnswers(RunAgentInput request, int index) {
    for (ResumeEntry entry : requireNonNullElse(request.resume(), List.<ResumeEntry>of())) {
      String id = entry.interruptId().value();
      JsonObject answer =
          JsonObject.EMPTY
              .with("event", index)
              .with("status", entry.status().value())
              .with("interrupt", questions.getOrDefault(entry.interruptId(), id));
      answers.put(
          request.runId() + " " + id,
          entry.payload() == null ? answer : answer.with("payload", entry.payload().toString()));
    }
  }

  /** Ends the pass, and adds the conversation and the states to the page's data. */
  void finish(JsonObject.Builder page, AgentNumbers owners) {
    Transcript transcript = session.finish();
    List<JsonValue> failed = new ArrayList<>();
    failures.forEach(
        (index, failure) ->
            failed.add(
                JsonObject.EMPTY
                    .with("event", index)
                    .with("owner", owners.number(failure.subagentRunId().value(), null))
                    .with("message", failure.message())));
    page.put("messages", origins.describe(transcript.messages(), owners))
        .put("answers", JsonArray.of(List.copyOf(answers.values())))
        .put("failures", JsonArray.of(failed))
        .put("initialState", initialState.toString())
        .put("stateChanges", JsonArray.of(stateChanges));
    transcript.rejection().ifPresent(fault -> page.put("rejection", describe(fault)));
  }

  /** Returns the place in the finished conversation of the message that an event is about. */
  @Nullable Integer messageOf(int index) {
    return origins.messageOf(index);
  }

  private JsonObject describe(Finding rejection) {
    JsonObject json = JsonObject.EMPTY.with("message", rejection.message());
    return rejectedAt >= 0 && rejectedAt < count ? json.with("event", rejectedAt) : json;
  }
}
