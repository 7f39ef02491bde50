package dev.aguiwire.internal.shape;

import dev.aguiwire.json.internal.Require;
import java.util.Set;

/** The optional fields in which older producers wrote null, and consumers still accept it. */
public final class OptionalNulls {
  private static final Set<String> ANYWHERE =
      Set.of(
          "ToolCallStartEvent.parentMessageId",
          "ToolCallChunkEvent.parentMessageId",
          "ToolCallResultEvent.role",
          "RunStartedEvent.parentRunId",
          "RunStartedEvent.input",
          "RunFinishedEvent.outcome",
          "RunFinishedEvent.result",
          "RunFinishedSuccessOutcome.pendingToolCallIds",
          "RunErrorEvent.usage",
          "SubagentFinishedEvent.result",
          "RunAgentInput.state",
          "RunAgentInput.forwardedProps",
          "ResumeEntry.payload");

  private OptionalNulls() {}

  /** The same record can be tolerated in one place and not in another, hence {@code root}. */
  static boolean isRetired(Shape root, Shape owner, Field field) {
    return switch (owner.name() + "." + field.name()) {
      case "ImagePart.metadata",
          "AudioPart.metadata",
          "VideoPart.metadata",
          "DocumentPart.metadata" ->
          !root.name().equals("ToolCallResultEvent");
      case "TokenUsage.provider",
          "TokenUsage.reasoningTokens",
          "TokenUsage.cachedInputTokens",
          "TokenUsage.cacheWriteInputTokens" ->
          !root.name().equals("RunErrorEvent");
      case "Tool.parameters" -> !root.name().endsWith("Capabilities");
      default -> isRetiredEverywhere(owner, field);
    };
  }

  /** Returns whether the null is accepted in whatever document the record lies. */
  public static boolean isRetiredEverywhere(Shape owner, Field field) {
    return (field.isInBase() && field.name().equals("rawEvent"))
        || ANYWHERE.contains(owner.name() + "." + field.name());
  }

  /** Returns whether a user may have null in this optional field read as absent. */
  public static boolean canBeAbsent(Field field) {
    return !field.name().equals(Require.SUBAGENT_TAG);
  }
}
