package dev.aguiwire.run.internal.child;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.internal.writer.RunState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The ids that a child's items have in the parent's stream. They are new rather than prefixed,
 * which would make them longer at each level than some model providers allow.
 */
final class ChildIds {

  /**
   * The ids that a resumed child will name again.
   *
   * @param interrupts the child's id for each of the parent's
   * @param calls the parent's id for each of the child's
   * @param subagents the parent's id for each of the child's
   */
  record Kept(
      Map<String, String> interrupts, Map<String, String> calls, Map<String, String> subagents) {}

  private final RunState run;
  private final Map<MessageId, MessageId> messages = new HashMap<>();
  private final Map<InterruptId, InterruptId> childsInterrupts = new HashMap<>();
  private final Map<String, String> calls;
  private final Map<String, String> subagents;

  ChildIds(RunState run, Kept earlier) {
    this.run = run;
    this.calls = new LinkedHashMap<>(earlier.calls());
    this.subagents = new LinkedHashMap<>(earlier.subagents());
  }

  boolean knows(MessageId childsId) {
    return messages.containsKey(childsId);
  }

  MessageId message(MessageId childsId) {
    synchronized (run) {
      return messages.computeIfAbsent(childsId, id -> run.newMessageId());
    }
  }

  void forget(MessageId childsId) {
    messages.remove(childsId);
  }

  @Nullable ToolCallId findCall(@Nullable ToolCallId childsId) {
    String id = childsId == null ? null : calls.get(childsId.value());
    return id == null ? null : ToolCallId.of(id);
  }

  ToolCallId call(ToolCallId childsId) {
    synchronized (run) {
      return ToolCallId.of(
          calls.computeIfAbsent(childsId.value(), id -> run.newToolCallId().value()));
    }
  }

  void forget(ToolCallId childsId) {
    calls.remove(childsId.value());
  }

  @Nullable SubagentRunId findSubagent(SubagentRunId childsId) {
    String id = subagents.get(childsId.value());
    return id == null ? null : SubagentRunId.of(id);
  }

  void noteSubagent(SubagentRunId childsId, SubagentRunId parentsId) {
    subagents.put(childsId.value(), parentsId.value());
  }

  Interrupt translate(Interrupt interrupt) {
    InterruptId id;
    synchronized (run) {
      id = run.newInterruptId();
    }
    childsInterrupts.put(id, interrupt.id());
    return interrupt.withId(id).withToolCallId(findCall(interrupt.toolCallId()));
  }

  Kept kept() {
    Map<String, String> interrupts = new TreeMap<>();
    childsInterrupts.forEach((parents, childs) -> interrupts.put(parents.value(), childs.value()));
    return new Kept(interrupts, new LinkedHashMap<>(calls), new LinkedHashMap<>(subagents));
  }
}
