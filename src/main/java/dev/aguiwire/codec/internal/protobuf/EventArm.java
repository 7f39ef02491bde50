package dev.aguiwire.codec.internal.protobuf;

import static dev.aguiwire.codec.internal.protobuf.WireField.list;
import static dev.aguiwire.codec.internal.protobuf.WireField.optional;
import static dev.aguiwire.codec.internal.protobuf.WireField.optionalList;
import static dev.aguiwire.codec.internal.protobuf.WireField.plain;

import dev.aguiwire.codec.internal.protobuf.WireField.Kind;
import dev.aguiwire.codec.internal.protobuf.WireField.Presence;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One kind of event in the envelope's oneof, with its field numbers as protocol 1.1 freezes them.
 *
 * @param number its field in the envelope
 * @param type its JSON type
 * @param typeNumber its constant in the enum of event types
 */
record EventArm(int number, String type, int typeNumber, WireMessage message) {
  /** The first field of every event. */
  static final WireField BASE_FIELD = WireField.message(1, "baseEvent", NestedMessages.BASE);

  private static final List<EventArm> ALL =
      List.of(
          arm(
              1,
              "TEXT_MESSAGE_START",
              0,
              plain(2, "messageId"),
              optional(3, "role"),
              optional(4, "name"),
              optional(5, "subagentRunId")),
          arm(
              2,
              "TEXT_MESSAGE_CONTENT",
              1,
              plain(2, "messageId"),
              plain(3, "delta"),
              optional(4, "subagentRunId")),
          arm(3, "TEXT_MESSAGE_END", 2, plain(2, "messageId"), optional(3, "subagentRunId")),
          arm(
              4,
              "TOOL_CALL_START",
              3,
              plain(2, "toolCallId"),
              plain(3, "toolCallName"),
              optional(4, "parentMessageId"),
              optional(5, "subagentRunId")),
          arm(
              5,
              "TOOL_CALL_ARGS",
              4,
              plain(2, "toolCallId"),
              plain(3, "delta"),
              optional(4, "subagentRunId")),
          arm(6, "TOOL_CALL_END", 5, plain(2, "toolCallId"), optional(3, "subagentRunId")),
          arm(
              7,
              "STATE_SNAPSHOT",
              6,
              optional(2, "snapshot", Kind.VALUE),
              optional(3, "subagentRunId")),
          arm(
              8,
              "STATE_DELTA",
              7,
              list(2, "delta", NestedMessages.OPERATION),
              optional(3, "subagentRunId")),
          arm(9, "MESSAGES_SNAPSHOT", 8, list(2, "messages", NestedMessages.MESSAGE)),
          arm(
              10,
              "RAW",
              9,
              optional(2, "event", Kind.VALUE),
              optional(3, "source"),
              optional(4, "subagentRunId")),
          arm(
              11,
              "CUSTOM",
              10,
              plain(2, "name"),
              optional(3, "value", Kind.VALUE),
              optional(4, "subagentRunId")),
          arm(
              12,
              "RUN_STARTED",
              11,
              plain(2, "threadId"),
              plain(3, "runId"),
              optional(4, "parentRunId"),
              WireField.message(5, "input", NestedMessages.INPUT),
              optional(6, "protocolVersion")),
          arm(
              13,
              "RUN_FINISHED",
              12,
              JsonMapping.OUTCOME,
              plain(2, "threadId"),
              plain(3, "runId"),
              optional(4, "result", Kind.VALUE),
              plain(5, "outcome"),
              optionalList(6, "interrupts", NestedMessages.INTERRUPT),
              optionalList(7, "usage", NestedMessages.USAGE),
              WireField.of(8, "pendingToolCallIds", Kind.STRING, Presence.OPTIONAL_LIST)),
          arm(
              14,
              "RUN_ERROR",
              13,
              optional(2, "code"),
              plain(3, "message"),
              optionalList(4, "usage", NestedMessages.USAGE)),
          arm(15, "STEP_STARTED", 14, plain(2, "stepName"), optional(3, "subagentRunId")),
          arm(16, "STEP_FINISHED", 15, plain(2, "stepName"), optional(3, "subagentRunId")),
          arm(
              17,
              "TEXT_MESSAGE_CHUNK",
              19,
              optional(2, "messageId"),
              optional(3, "role"),
              optional(4, "delta"),
              optional(5, "name"),
              optional(6, "subagentRunId")),
          arm(
              18,
              "TOOL_CALL_CHUNK",
              20,
              optional(2, "toolCallId"),
              optional(3, "toolCallName"),
              optional(4, "parentMessageId"),
              optional(5, "delta"),
              optional(6, "subagentRunId")),
          arm(
              19,
              "SUBAGENT_STARTED",
              16,
              plain(2, "subagentRunId"),
              plain(3, "name"),
              optional(4, "description"),
              optional(5, "parentSubagentRunId"),
              optional(6, "parentToolCallId"),
              optional(7, "parentMessageId")),
          arm(
              20,
              "SUBAGENT_FINISHED",
              17,
              JsonMapping.OUTCOME,
              plain(2, "subagentRunId"),
              optional(3, "result", Kind.VALUE),
              plain(4, "outcome"),
              WireField.of(5, "interruptIds", Kind.STRING, Presence.OPTIONAL_LIST)),
          arm(
              21,
              "SUBAGENT_ERROR",
              18,
              plain(2, "subagentRunId"),
              plain(3, "message"),
              optional(4, "code")),
          arm(
              22,
              "TOOL_CALL_RESULT",
              21,
              JsonMapping.CONTENT,
              optional(2, "subagentRunId"),
              plain(3, "messageId"),
              plain(4, "toolCallId"),
              optional(5, "content"),
              optional(6, "role"),
              optionalList(7, JsonMapping.PARTS, NestedMessages.PART)),
          arm(
              23,
              "ACTIVITY_SNAPSHOT",
              22,
              optional(2, "subagentRunId"),
              plain(3, "messageId"),
              plain(4, "activityType"),
              optional(5, "content", Kind.STRUCT),
              optional(6, "replace", Kind.BOOLEAN)),
          arm(
              24,
              "ACTIVITY_DELTA",
              23,
              optional(2, "subagentRunId"),
              plain(3, "messageId"),
              plain(4, "activityType"),
              list(5, "patch", NestedMessages.OPERATION)),
          arm(25, "REASONING_START", 24, optional(2, "subagentRunId"), plain(3, "messageId")),
          arm(
              26,
              "REASONING_MESSAGE_START",
              25,
              optional(2, "subagentRunId"),
              plain(3, "messageId"),
              plain(4, "role")),
          arm(
              27,
              "REASONING_MESSAGE_CONTENT",
              26,
              optional(2, "subagentRunId"),
              plain(3, "messageId"),
              plain(4, "delta")),
          arm(28, "REASONING_MESSAGE_END", 27, optional(2, "subagentRunId"), plain(3, "messageId")),
          arm(
              29,
              "REASONING_MESSAGE_CHUNK",
              28,
              optional(2, "subagentRunId"),
              optional(3, "messageId"),
              optional(4, "delta")),
          arm(30, "REASONING_END", 29, optional(2, "subagentRunId"), plain(3, "messageId")),
          arm(
              31,
              "REASONING_ENCRYPTED_VALUE",
              30,
              optional(2, "subagentRunId"),
              plain(3, "subtype"),
              plain(4, "entityId"),
              plain(5, "encryptedValue"),
              optional(6, "encryptedValueType")));

  private static final Map<String, EventArm> BY_TYPE =
      ALL.stream().collect(Collectors.toUnmodifiableMap(EventArm::type, arm -> arm));

  static @Nullable EventArm ofNumber(int number) {
    return number <= ALL.size() ? ALL.get(number - 1) : null;
  }

  static @Nullable EventArm ofType(String type) {
    return BY_TYPE.get(type);
  }

  private static EventArm arm(int number, String type, int typeNumber, WireField... own) {
    return arm(number, type, typeNumber, JsonMapping.DIRECT, own);
  }

  private static EventArm arm(
      int number, String type, int typeNumber, JsonMapping mapping, WireField... own) {
    WireField[] fields = new WireField[own.length + 1];
    fields[0] = BASE_FIELD;
    System.arraycopy(own, 0, fields, 1, own.length);
    return new EventArm(number, type, typeNumber, WireMessage.of(mapping, fields));
  }
}
