package dev.aguiwire.event;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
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
  private static final List<EventType> DECLARED = new ArrayList<>();

  /** The type of {@link TextMessageStartEvent}. */
  public static final EventType TEXT_MESSAGE_START = declare("TEXT_MESSAGE_START");

  /** The type of {@link TextMessageContentEvent}. */
  public static final EventType TEXT_MESSAGE_CONTENT = declare("TEXT_MESSAGE_CONTENT");

  /** The type of {@link TextMessageEndEvent}. */
  public static final EventType TEXT_MESSAGE_END = declare("TEXT_MESSAGE_END");

  /** The type of {@link TextMessageChunkEvent}. */
  public static final EventType TEXT_MESSAGE_CHUNK = declare("TEXT_MESSAGE_CHUNK");

  /** The type of {@link ToolCallStartEvent}. */
  public static final EventType TOOL_CALL_START = declare("TOOL_CALL_START");

  /** The type of {@link ToolCallArgsEvent}. */
  public static final EventType TOOL_CALL_ARGS = declare("TOOL_CALL_ARGS");

  /** The type of {@link ToolCallEndEvent}. */
  public static final EventType TOOL_CALL_END = declare("TOOL_CALL_END");

  /** The type of {@link ToolCallChunkEvent}. */
  public static final EventType TOOL_CALL_CHUNK = declare("TOOL_CALL_CHUNK");

  /** The type of {@link ToolCallResultEvent}. */
  public static final EventType TOOL_CALL_RESULT = declare("TOOL_CALL_RESULT");

  /** The type of {@link StateSnapshotEvent}. */
  public static final EventType STATE_SNAPSHOT = declare("STATE_SNAPSHOT");

  /** The type of {@link StateDeltaEvent}. */
  public static final EventType STATE_DELTA = declare("STATE_DELTA");

  /** The type of {@link MessagesSnapshotEvent}. */
  public static final EventType MESSAGES_SNAPSHOT = declare("MESSAGES_SNAPSHOT");

  /** The type of {@link ActivitySnapshotEvent}. */
  public static final EventType ACTIVITY_SNAPSHOT = declare("ACTIVITY_SNAPSHOT");

  /** The type of {@link ActivityDeltaEvent}. */
  public static final EventType ACTIVITY_DELTA = declare("ACTIVITY_DELTA");

  /** The type of {@link RawEvent}. */
  public static final EventType RAW = declare("RAW");

  /** The type of {@link CustomEvent}. */
  public static final EventType CUSTOM = declare("CUSTOM");

  /** The type of {@link RunStartedEvent}. */
  public static final EventType RUN_STARTED = declare("RUN_STARTED");

  /** The type of {@link RunFinishedEvent}. */
  public static final EventType RUN_FINISHED = declare("RUN_FINISHED");

  /** The type of {@link RunErrorEvent}. */
  public static final EventType RUN_ERROR = declare("RUN_ERROR");

  /** The type of {@link StepStartedEvent}. */
  public static final EventType STEP_STARTED = declare("STEP_STARTED");

  /** The type of {@link StepFinishedEvent}. */
  public static final EventType STEP_FINISHED = declare("STEP_FINISHED");

  /** The type of {@link ReasoningStartEvent}. */
  public static final EventType REASONING_START = declare("REASONING_START");

  /** The type of {@link ReasoningMessageStartEvent}. */
  public static final EventType REASONING_MESSAGE_START = declare("REASONING_MESSAGE_START");

  /** The type of {@link ReasoningMessageContentEvent}. */
  public static final EventType REASONING_MESSAGE_CONTENT = declare("REASONING_MESSAGE_CONTENT");

  /** The type of {@link ReasoningMessageEndEvent}. */
  public static final EventType REASONING_MESSAGE_END = declare("REASONING_MESSAGE_END");

  /** The type of {@link ReasoningMessageChunkEvent}. */
  public static final EventType REASONING_MESSAGE_CHUNK = declare("REASONING_MESSAGE_CHUNK");

  /** The type of {@link ReasoningEndEvent}. */
  public static final EventType REASONING_END = declare("REASONING_END");

  /** The type of {@link ReasoningEncryptedValueEvent}. */
  public static final EventType REASONING_ENCRYPTED_VALUE = declare("REASONING_ENCRYPTED_VALUE");

  /** The type of {@link SubagentStartedEvent}. */
  public static final EventType SUBAGENT_STARTED = declare("SUBAGENT_STARTED");

  /** The type of {@link SubagentFinishedEvent}. */
  public static final EventType SUBAGENT_FINISHED = declare("SUBAGENT_FINISHED");

  /** The type of {@link SubagentErrorEvent}. */
  public static final EventType SUBAGENT_ERROR = declare("SUBAGENT_ERROR");

  private static final List<EventType> KNOWN = List.copyOf(DECLARED);
  private static final Map<String, EventType> BY_VALUE = Require.byValue(KNOWN);

  private final String value;
  private final boolean known;

  private EventType(String value, boolean known) {
    this.value = value;
    this.known = known;
  }

  private static EventType declare(String value) {
    EventType type = new EventType(value, true);
    DECLARED.add(type);
    return type;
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
