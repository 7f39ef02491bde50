package dev.aguiwire.conformance.internal.recording;

import dev.aguiwire.event.EventType;
import dev.aguiwire.internal.Text;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the names of event types from other words, when events are sought among other things. */
final class EventNames {
  private static final Pattern LIKE_A_NAME = Pattern.compile("[A-Z][A-Z0-9]*+(?:_[A-Z0-9_]*+)?+");
  private static final String DISTINCTIVE =
      "(?:RUN_(?:STARTED|FINISHED|ERROR)|STEP_(?:STARTED|FINISHED)|(?:STATE|MESSAGES|ACTIVITY)_(?:SNAPSHOT|DELTA)|(?:TEXT_MESSAGE|TOOL_CALL|REASONING|THINKING|SUBAGENT)_[A-Z])";

  /** The start of a type's name, in any text. */
  static final Pattern ANYWHERE = Pattern.compile(DISTINCTIVE);

  /** A member that gives an event's type, in JSON that may be broken or escaped. */
  static final Pattern AS_TYPE =
      Pattern.compile("type[\\\\\"]{1,8}+ ?: ?[\\\\\"]{1,8}+(?:" + DISTINCTIVE + "|CUSTOM|RAW)");

  private static final Set<String> FOLDED = new HashSet<>();

  static {
    EventType.known().forEach(type -> FOLDED.add(Text.fold(type.value())));
  }

  private EventNames() {}

  /** Tells whether this names an event, if misspelt, and is no everyday word such as "custom". */
  static boolean isDistinctive(String type) {
    return type.length() > "CUSTOM".length() && FOLDED.contains(Text.fold(type));
  }

  /** Tells whether this could be the type of an event, be it unknown. */
  static boolean isPossible(String type) {
    return FOLDED.contains(Text.fold(type)) || LIKE_A_NAME.matcher(type).matches();
  }
}
