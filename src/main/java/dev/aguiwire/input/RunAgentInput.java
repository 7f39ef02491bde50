package dev.aguiwire.input;

import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.internal.declare.Protobuf;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.Require;
import dev.aguiwire.message.Message;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The request that starts a run.
 *
 * @param threadId the conversation that the run belongs to
 * @param runId the id that the run is to have
 * @param protocolVersion the version that the sender speaks, as {@code MAJOR.MINOR}; null if absent
 * @param parentRunId the run that launched this one; null if absent
 * @param state the shared state to start from: any JSON but null; null if absent
 * @param messages the whole conversation so far, in order, without activity messages
 * @param tools the tools that the front end offers, and runs itself; null if absent
 * @param context facts to put before the model; null if absent
 * @param forwardedProps data for the agent, which nothing on the way may alter; null if absent
 * @param resume one reply for each interrupt of the run before; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(description = "The request that starts a run.")
public record RunAgentInput(
    @Protobuf(1) @Schema(description = "The conversation that the run belongs to.")
        ThreadId threadId,
    @Protobuf(2) @Schema(description = "The id that the run is to have.") RunId runId,
    @Protobuf(10) @Schema(description = "The version that the sender speaks, as `MAJOR.MINOR`.")
        @Nullable String protocolVersion,
    @Protobuf(3) @Schema(description = "The run that launched this one.")
        @Nullable RunId parentRunId,
    @Protobuf(4) @Schema(description = "The shared state to start from: any JSON but null.")
        @Nullable JsonValue state,
    @Protobuf(5)
        @Schema(description = "The whole conversation so far, in order, without activity messages.")
        List<Message> messages,
    @Protobuf(value = 6, emptyIfAbsent = true)
        @Schema(description = "The tools that the front end offers, and runs itself.")
        @Nullable List<Tool> tools,
    @Protobuf(value = 7, emptyIfAbsent = true)
        @Schema(description = "Facts to put before the model.")
        @Nullable List<Context> context,
    @Protobuf(8) @Schema(description = "Data for the agent, which nothing on the way may alter.")
        @Nullable JsonValue forwardedProps,
    @Protobuf(value = 9, emptyIfAbsent = true)
        @Schema(description = "One reply for each interrupt of the run before.")
        @Nullable List<ResumeEntry> resume,
    JsonObject extensions) {

  /** Refuses what the schema forbids, and copies each list. */
  public RunAgentInput {
    Require.present(threadId, "threadId");
    Require.present(runId, "runId");
    Require.notJsonNull(state, "state");
    messages = Require.list(messages, "messages");
    tools = Require.optionalList(tools, "tools");
    context = Require.optionalList(context, "context");
    Require.notJsonNull(forwardedProps, "forwardedProps");
    resume = Require.optionalList(resume, "resume");
    Require.onlyUnknown(extensions, RunAgentInput.class);
  }

  /** Returns an instance with only the required fields. */
  public static RunAgentInput of(ThreadId threadId, RunId runId, List<Message> messages) {
    return new RunAgentInput(
        threadId, runId, null, null, null, messages, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns an instance with only the required fields, from plain strings. */
  public static RunAgentInput of(String threadId, String runId, List<Message> messages) {
    return of(ThreadId.of(threadId), RunId.of(runId), messages);
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunAgentInput withThreadId(ThreadId threadId) {
    return with(draft -> draft.threadId = threadId);
  }

  /** Returns a copy with the given {@code threadId}. */
  public RunAgentInput withThreadId(String threadId) {
    return withThreadId(ThreadId.of(threadId));
  }

  /** Returns a copy with the given {@code runId}. */
  public RunAgentInput withRunId(RunId runId) {
    return with(draft -> draft.runId = runId);
  }

  /** Returns a copy with the given {@code runId}. */
  public RunAgentInput withRunId(String runId) {
    return withRunId(RunId.of(runId));
  }

  /** Returns a copy with the given {@code protocolVersion}, or without one if null. */
  public RunAgentInput withProtocolVersion(@Nullable String protocolVersion) {
    return with(draft -> draft.protocolVersion = protocolVersion);
  }

  /** Returns a copy with the given {@code parentRunId}, or without one if null. */
  public RunAgentInput withParentRunId(@Nullable RunId parentRunId) {
    return with(draft -> draft.parentRunId = parentRunId);
  }

  /** Returns a copy with the given {@code parentRunId}. */
  public RunAgentInput withParentRunId(String parentRunId) {
    return withParentRunId(RunId.of(parentRunId));
  }

  /** Returns a copy with the given {@code state}, or without one if null. */
  public RunAgentInput withState(@Nullable JsonValue state) {
    return with(draft -> draft.state = state);
  }

  /** Returns a copy with the given {@code messages}. */
  public RunAgentInput withMessages(List<Message> messages) {
    return with(draft -> draft.messages = messages);
  }

  /** Returns a copy with the given {@code tools}, or without one if null. */
  public RunAgentInput withTools(@Nullable List<Tool> tools) {
    return with(draft -> draft.tools = tools);
  }

  /** Returns a copy with the given {@code context}, or without one if null. */
  public RunAgentInput withContext(@Nullable List<Context> context) {
    return with(draft -> draft.context = context);
  }

  /** Returns a copy with the given {@code forwardedProps}, or without one if null. */
  public RunAgentInput withForwardedProps(@Nullable JsonValue forwardedProps) {
    return with(draft -> draft.forwardedProps = forwardedProps);
  }

  /** Returns a copy with the given {@code resume}, or without one if null. */
  public RunAgentInput withResume(@Nullable List<ResumeEntry> resume) {
    return with(draft -> draft.resume = resume);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public RunAgentInput withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  /** Returns {@link #tools()}, or an empty list if the field is absent. */
  public List<Tool> toolsOrEmpty() {
    return tools == null ? List.of() : tools;
  }

  /** Returns {@link #context()}, or an empty list if the field is absent. */
  public List<Context> contextOrEmpty() {
    return context == null ? List.of() : context;
  }

  /** Returns {@link #resume()}, or an empty list if the field is absent. */
  public List<ResumeEntry> resumeOrEmpty() {
    return resume == null ? List.of() : resume;
  }

  /** Returns {@link #state()}, or the empty object that its absence stands for. */
  public JsonValue stateOrEmpty() {
    return state == null ? JsonObject.EMPTY : state;
  }

  private RunAgentInput with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new RunAgentInput(
        draft.threadId,
        draft.runId,
        draft.protocolVersion,
        draft.parentRunId,
        draft.state,
        draft.messages,
        draft.tools,
        draft.context,
        draft.forwardedProps,
        draft.resume,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    ThreadId threadId = threadId();
    RunId runId = runId();
    @Nullable String protocolVersion = protocolVersion();
    @Nullable RunId parentRunId = parentRunId();
    @Nullable JsonValue state = state();
    List<Message> messages = messages();
    @Nullable List<Tool> tools = tools();
    @Nullable List<Context> context = context();
    @Nullable JsonValue forwardedProps = forwardedProps();
    @Nullable List<ResumeEntry> resume = resume();
    JsonObject extensions = extensions();
  }
}
