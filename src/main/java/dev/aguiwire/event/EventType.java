package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kind of an event.
 *
 * <p>The set can grow, so this is not an enum: a value from a later version is kept as it came.
 * Each known value has one instance.
 */
@JacksonBinding
@Schema(description = "The kind of an event.")
public final class EventType {
  /** The type of {@link TextMessageStartEvent}. */
  public static final EventType TEXT_MESSAGE_START = new EventType("TEXT_MESSAGE_START", true);

  /** The type of {@link TextMessageContentEvent}. */
  public static final EventType TEXT_MESSAGE_CONTENT = new EventType("TEXT_MESSAGE_CONTENT", true);

  /** The type of {@link TextMessageEndEvent}. */
  public static final EventType TEXT_MESSAGE_END = new EventType("TEXT_MESSAGE_END", true);

  /** The type of {@link TextMessageChunkEvent}. */
  public static final EventType TEXT_MESSAGE_CHUNK = new EventType("TEXT_MESSAGE_CHUNK", true);

  /** The type of {@link ToolCallStartEvent}. */
  public static final EventType TOOL_CALL_START = new EventType("TOOL_CALL_START", true);

  /** The type of {@link ToolCallArgsEvent}. */
  public static final EventType TOOL_CALL_ARGS = new EventType("TOOL_CALL_ARGS", true);

  /** The type of {@link ToolCallEndEvent}. */
  public static final EventType TOOL_CALL_END = new EventType("TOOL_CALL_END", true);

  /** The type of {@link ToolCallChunkEvent}. */
  public static final EventType TOOL_CALL_CHUNK = new EventType("TOOL_CALL_CHUNK", true);

  /** The type of {@link ToolCallResultEvent}. */
  public static final EventType TOOL_CALL_RESULT = new EventType("TOOL_CALL_RESULT", true);

  /** The type of {@link StateSnapshotEvent}. */
  public static final EventType STATE_SNAPSHOT = new EventType("STATE_SNAPSHOT", true);

  /** The type of {@link StateDeltaEvent}. */
  public static final EventType STATE_DELTA = new EventType("STATE_DELTA", true);

  /** The type of {@link MessagesSnapshotEvent}. */
  public static final EventType MESSAGES_SNAPSHOT = new EventType("MESSAGES_SNAPSHOT", true);

  /** The type of {@link ActivitySnapshotEvent}. */
  public static final EventType ACTIVITY_SNAPSHOT = new EventType("ACTIVITY_SNAPSHOT", true);

  /** The type of {@link ActivityDeltaEvent}. */
  public static final EventType ACTIVITY_DELTA = new EventType("ACTIVITY_DELTA", true);

  /** The type of {@link RawEvent}. */
  public static final EventType RAW = new EventType("RAW", true);

  /** The type of {@link CustomEvent}. */
  public static final EventType CUSTOM = new EventType("CUSTOM", true);

  /** The type of {@link RunStartedEvent}. */
  public static final EventType RUN_STARTED = new EventType("RUN_STARTED", true);

  /** The type of {@link RunFinishedEvent}. */
  public static final EventType RUN_FINISHED = new EventType("RUN_FINISHED", true);

  /** The type of {@link RunErrorEvent}. */
  public static final EventType RUN_ERROR = new EventType("RUN_ERROR", true);

  /** The type of {@link StepStartedEvent}. */
  public static final EventType STEP_STARTED = new EventType("STEP_STARTED", true);

  /** The type of {@link StepFinishedEvent}. */
  public static final EventType STEP_FINISHED = new EventType("STEP_FINISHED", true);

  /** The type of {@link ReasoningStartEvent}. */
  public static final EventType REASONING_START = new EventType("REASONING_START", true);

  /** The type of {@link ReasoningMessageStartEvent}. */
  public static final EventType REASONING_MESSAGE_START =
      new EventType("REASONING_MESSAGE_START", true);

  /** The type of {@link ReasoningMessageContentEvent}. */
  public static final EventType REASONING_MESSAGE_CONTENT =
      new EventType("REASONING_MESSAGE_CONTENT", true);

  /** The type of {@link ReasoningMessageEndEvent}. */
  public static final EventType REASONING_MESSAGE_END =
      new EventType("REASONING_MESSAGE_END", true);

  /** The type of {@link ReasoningMessageChunkEvent}. */
  public static final EventType REASONING_MESSAGE_CHUNK =
      new EventType("REASONING_MESSAGE_CHUNK", true);

  /** The type of {@link ReasoningEndEvent}. */
  public static final EventType REASONING_END = new EventType("REASONING_END", true);

  /** The type of {@link ReasoningEncryptedValueEvent}. */
  public static final EventType REASONING_ENCRYPTED_VALUE =
      new EventType("REASONING_ENCRYPTED_VALUE", true);

  /** The type of {@link SubagentStartedEvent}. */
  public static final EventType SUBAGENT_STARTED = new EventType("SUBAGENT_STARTED", true);

  /** The type of {@link SubagentFinishedEvent}. */
  public static final EventType SUBAGENT_FINISHED = new EventType("SUBAGENT_FINISHED", true);

  /** The type of {@link SubagentErrorEvent}. */
  public static final EventType SUBAGENT_ERROR = new EventType("SUBAGENT_ERROR", true);

  private static final List<EventType> KNOWN =
      List.of(
          TEXT_MESSAGE_START,
          TEXT_MESSAGE_CONTENT,
          TEXT_MESSAGE_END,
          TEXT_MESSAGE_CHUNK,
          TOOL_CALL_START,
          TOOL_CALL_ARGS,
          TOOL_CALL_END,
          TOOL_CALL_CHUNK,
          TOOL_CALL_RESULT,
          STATE_SNAPSHOT,
          STATE_DELTA,
          MESSAGES_SNAPSHOT,
          ACTIVITY_SNAPSHOT,
          ACTIVITY_DELTA,
          RAW,
          CUSTOM,
          RUN_STARTED,
          RUN_FINISHED,
          RUN_ERROR,
          STEP_STARTED,
          STEP_FINISHED,
          REASONING_START,
          REASONING_MESSAGE_START,
          REASONING_MESSAGE_CONTENT,
          REASONING_MESSAGE_END,
          REASONING_MESSAGE_CHUNK,
          REASONING_END,
          REASONING_ENCRYPTED_VALUE,
          SUBAGENT_STARTED,
          SUBAGENT_FINISHED,
          SUBAGENT_ERROR);
  private static final Map<String, EventType> BY_VALUE = Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private EventType(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  /** Returns the constant that is spelt this way on the wire, or else an unknown value. */
  public static EventType of(String value) {
    EventType constant = BY_VALUE.get(Require.present(value, "value"));
    return constant != null ? constant : new EventType(value, false);
  }

  /** Returns the values that this release knows. */
  public static List<EventType> known() {
    return KNOWN;
  }

  /** Returns the spelling on the wire. */
  public String value() {
    return value;
  }

  /** Returns whether this is one of the constants. */
  public boolean isKnown() {
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof EventType that && value.equals(that.value));
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** Returns the spelling on the wire. */
  @Override
  public String toString() {
    return value;
  }
}
