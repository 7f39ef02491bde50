package dev.aguiwire.springboot;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.Operation;
import dev.aguiwire.run.RunListener;
import dev.aguiwire.stream.RunOutcome;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes an observation of each operation. OpenTelemetry is still renaming its GenAI conventions,
 * and only this class has their names.
 */
final class ObservingListener implements RunListener {
  /** Stands for a failure that had no exception, since only one marks a span as failed. */
  private static final class RunError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RunError(String code) {
      super(code, null, false, false);
    }
  }

  private final ObservationRegistry registry;
  private final String agentName;
  private final Map<Operation, Observation> open = new ConcurrentHashMap<>();

  ObservingListener(ObservationRegistry registry, String agentName) {
    this.registry = registry;
    this.agentName = agentName;
  }

  @Override
  public void onStart(Operation operation) {
    ToolCallId call = operation.toolCallId();
    String action = call == null ? "invoke_agent" : "execute_tool";
    String name = requireNonNullElse(operation.name(), agentName);
    Observation observation =
        Observation.createNotStarted(
                "gen_ai." + action + ".duration",
                () -> new Observation.Context().put(Operation.class, operation),
                registry)
            .contextualName(action + " " + name)
            .lowCardinalityKeyValue("gen_ai.operation.name", action)
            .lowCardinalityKeyValue(call == null ? "gen_ai.agent.name" : "gen_ai.tool.name", name)
            .highCardinalityKeyValue("gen_ai.conversation.id", operation.input().threadId().value())
            .highCardinalityKeyValue("agui.run_id", operation.input().runId().value());
    if (call != null) {
      observation.highCardinalityKeyValue("gen_ai.tool.call.id", call.value());
    }
    for (Operation above = operation.parent(); above != null; above = above.parent()) {
      Observation parent = open.get(above);
      if (parent != null) {
        observation.parentObservation(parent);
        break;
      }
    }
    open.put(operation, observation.start());
  }

  @Override
  public AutoCloseable onEnter(Operation operation) {
    Observation observation = open.get(operation);
    return observation == null ? Observation.Scope.NOOP : observation.openScope();
  }

  @Override
  public void onEnd(Operation operation) {
    Observation observation = open.remove(operation);
    if (observation == null) {
      return;
    }
    observation.lowCardinalityKeyValue("agui.run.outcome", String.valueOf(operation.outcome()));
    TokenUsage usage = TokenUsage.sum(operation.usage());
    addCount(observation, "gen_ai.usage.input_tokens", usage.inputTokens());
    addCount(observation, "gen_ai.usage.output_tokens", usage.outputTokens());
    // Not a tag of the timer, which needs the same tags for every run. It has Micrometer's "error".
    Throwable failure = operation.failure();
    if (failure != null) {
      observation
          .error(failure)
          .highCardinalityKeyValue("error.type", failure.getClass().getName());
    } else if (RunOutcome.FAILED.equals(operation.outcome())) {
      String code = requireNonNullElse(operation.errorCode(), "_OTHER");
      observation.error(new RunError(code)).highCardinalityKeyValue("error.type", code);
    }
    observation.stop();
  }

  private static void addCount(Observation observation, String key, @Nullable Long tokens) {
    if (tokens != null) {
      observation.highCardinalityKeyValue(key, tokens.toString());
    }
  }
}
