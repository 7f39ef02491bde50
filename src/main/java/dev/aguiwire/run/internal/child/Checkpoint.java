package dev.aguiwire.run.internal.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a child stands between two of its runs, or before the first.
 *
 * @param id the child's invocation, or null if it has not begun
 * @param task a digest of who was asked to do what, by which a later run finds it
 * @param parentToolCall the call that it works on
 * @param input its thread, messages and state
 * @param interrupts what it asks, under the parent's ids
 * @param ids the ids that outlast a run, as {@link ChildIds} keeps them
 * @param children those of a local child's own children that are suspended
 */
public record Checkpoint(
    @Nullable SubagentRunId id,
    String task,
    @Nullable ToolCallId parentToolCall,
    RunAgentInput input,
    List<Interrupt> interrupts,
    ChildIds.Kept ids,
    List<Checkpoint> children) {

  private static final JsonNumber LAYOUT = JsonNumber.of(1);
  private static final List<Role> ANSWERING = List.of(Role.ASSISTANT, Role.TOOL, Role.REASONING);

  public static Checkpoint start(
      String name,
      RunAgentInput input,
      List<Message> disclosed,
      @Nullable ToolCallId parentToolCall) {
    var none = new ChildIds.Kept(Map.of(), Map.of(), Map.of());
    return new Checkpoint(
        null,
        task(name, input),
        parentToolCall,
        input.withMessages(disclosed),
        List.of(),
        none,
        List.of());
  }

  // Ids are new each time, and a parent that passes on its history has added to that since.
  private static String task(String name, RunAgentInput input) {
    List<Object> parts = new ArrayList<>(List.of(name, input.stateOrEmpty()));
    for (Message message : input.messages()) {
      if (!ANSWERING.contains(message.role())
          && Unbinder.toJson(message) instanceof JsonObject json) {
        parts.add(json.without("id"));
      }
    }
    return UUID.nameUUIDFromBytes(JsonValue.from(parts).toString().getBytes(UTF_8)).toString();
  }

  public static Checkpoint read(JsonValue value) {
    if (!(value instanceof JsonObject json) || !LAYOUT.equals(json.get("checkpoint"))) {
      throw malformed("/checkpoint");
    }
    if (!(json.get("interrupts") instanceof JsonArray asked) || asked.isEmpty()) {
      throw malformed("/interrupts");
    }
    List<Interrupt> interrupts =
        asked.elements().stream().map(each -> bind(each, Interrupt.class, "/interrupts")).toList();
    var ids =
        new ChildIds.Kept(
            strings(json, "interruptIds"),
            strings(json, "toolCallIds"),
            strings(json, "subagentRunIds"));
    if (!interrupts.stream().allMatch(each -> ids.interrupts().containsKey(each.id().value()))) {
      throw malformed("/interruptIds");
    }
    if (!(json.get("children") instanceof JsonArray children)) {
      throw malformed("/children");
    }
    return new Checkpoint(
        SubagentRunId.of(string(json, "subagentRunId")),
        string(json, "task"),
        json.has("parentToolCallId") ? ToolCallId.of(string(json, "parentToolCallId")) : null,
        bind(json.get("input"), RunAgentInput.class, "/input"),
        interrupts,
        ids,
        children.elements().stream().map(Checkpoint::read).toList());
  }

  public JsonObject toJson() {
    JsonObject json =
        JsonObject.builder()
            .put("checkpoint", LAYOUT)
            .put("subagentRunId", requireNonNull(id).value())
            .put("task", task)
            .put("input", Unbinder.toJson(input))
            .put("interrupts", Unbinder.toJson(interrupts))
            .put("interruptIds", JsonValue.from(ids.interrupts()))
            .put("toolCallIds", JsonValue.from(ids.calls()))
            .put("subagentRunIds", JsonValue.from(ids.subagents()))
            .put("children", JsonArray.of(children.stream().map(Checkpoint::toJson).toList()))
            .build();
    return parentToolCall == null ? json : json.with("parentToolCallId", parentToolCall.value());
  }

  /** Returns the answers that are to this child's interrupts, under the child's own ids. */
  List<ResumeEntry> entriesForChild(List<ResumeEntry> answers) {
    Map<InterruptId, ResumeEntry> byId = new HashMap<>();
    answers.forEach(answer -> byId.putIfAbsent(answer.interruptId(), answer));
    List<ResumeEntry> entries = new ArrayList<>();
    for (Interrupt interrupt : interrupts) {
      ResumeEntry answer = byId.get(interrupt.id());
      if (answer != null) {
        String childsId = requireNonNull(ids.interrupts().get(interrupt.id().value()));
        entries.add(answer.withInterruptId(InterruptId.of(childsId)));
      }
    }
    return entries;
  }

  private static <T> T bind(@Nullable JsonValue json, Class<T> type, String pointer) {
    T value = json == null ? null : Binder.DEFAULT.bind(json, type, problem -> {});
    if (value == null) {
      throw malformed(pointer);
    }
    return value;
  }

  private static Map<String, String> strings(JsonObject json, String name) {
    if (!(json.get(name) instanceof JsonObject table)) {
      throw malformed("/" + name);
    }
    Map<String, String> strings = new LinkedHashMap<>();
    table.forEach(
        (key, value) -> {
          if (!(value instanceof JsonString text)) {
            throw malformed("/" + name);
          }
          strings.put(key, text.value());
        });
    return strings;
  }

  private static String string(JsonObject json, String name) {
    if (json.get(name) instanceof JsonString text) {
      return text.value();
    }
    throw malformed("/" + name);
  }

  private static IllegalArgumentException malformed(String pointer) {
    return new IllegalArgumentException(
        "expected a value from ChildResult.checkpoint(), but " + pointer + " is missing or wrong");
  }
}
