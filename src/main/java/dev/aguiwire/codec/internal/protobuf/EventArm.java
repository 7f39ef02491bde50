package dev.aguiwire.codec.internal.protobuf;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Union;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One kind of event in the envelope's oneof.
 *
 * @param number its field in the envelope
 * @param type its JSON type
 * @param typeNumber its constant in the enum of event types
 */
record EventArm(int number, String type, int typeNumber) {
  private static final List<EventArm> ALL =
      List.of(
          new EventArm(1, "TEXT_MESSAGE_START", 0),
          new EventArm(2, "TEXT_MESSAGE_CONTENT", 1),
          new EventArm(3, "TEXT_MESSAGE_END", 2),
          new EventArm(4, "TOOL_CALL_START", 3),
          new EventArm(5, "TOOL_CALL_ARGS", 4),
          new EventArm(6, "TOOL_CALL_END", 5),
          new EventArm(7, "STATE_SNAPSHOT", 6),
          new EventArm(8, "STATE_DELTA", 7),
          new EventArm(9, "MESSAGES_SNAPSHOT", 8),
          new EventArm(10, "RAW", 9),
          new EventArm(11, "CUSTOM", 10),
          new EventArm(12, "RUN_STARTED", 11),
          new EventArm(13, "RUN_FINISHED", 12),
          new EventArm(14, "RUN_ERROR", 13),
          new EventArm(15, "STEP_STARTED", 14),
          new EventArm(16, "STEP_FINISHED", 15),
          new EventArm(17, "TEXT_MESSAGE_CHUNK", 19),
          new EventArm(18, "TOOL_CALL_CHUNK", 20),
          new EventArm(19, "SUBAGENT_STARTED", 16),
          new EventArm(20, "SUBAGENT_FINISHED", 17),
          new EventArm(21, "SUBAGENT_ERROR", 18),
          new EventArm(22, "TOOL_CALL_RESULT", 21),
          new EventArm(23, "ACTIVITY_SNAPSHOT", 22),
          new EventArm(24, "ACTIVITY_DELTA", 23),
          new EventArm(25, "REASONING_START", 24),
          new EventArm(26, "REASONING_MESSAGE_START", 25),
          new EventArm(27, "REASONING_MESSAGE_CONTENT", 26),
          new EventArm(28, "REASONING_MESSAGE_END", 27),
          new EventArm(29, "REASONING_MESSAGE_CHUNK", 28),
          new EventArm(30, "REASONING_END", 29),
          new EventArm(31, "REASONING_ENCRYPTED_VALUE", 30));

  private static final Map<String, EventArm> BY_TYPE =
      ALL.stream().collect(Collectors.toUnmodifiableMap(EventArm::type, arm -> arm));

  static @Nullable EventArm ofNumber(int number) {
    return number <= ALL.size() ? ALL.get(number - 1) : null;
  }

  static @Nullable EventArm ofType(String type) {
    return BY_TYPE.get(type);
  }

  WireMessage message() {
    return WireMessages.of(requireNonNull(Union.of(Event.class).member(type)).type());
  }
}
