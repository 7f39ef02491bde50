package dev.aguiwire.stream.internal.translate;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.EngineOptions;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Translates, strips and checks a run input. */
public final class InputEnforcer {
  private InputEnforcer() {}

  /** The input, or null if it cannot be made out. After a fatal finding it is only a best guess. */
  public static @Nullable RunAgentInput enforce(
      JsonValue json, EngineOptions options, Consumer<Finding> findings) {
    JsonValue current =
        json instanceof JsonObject input ? BinaryParts.upgradeMessages(input, "", findings) : json;
    return options
        .binder()
        .withUnknownStripped()
        .withSalvage()
        .bind(current, RunAgentInput.class, problem -> findings.accept(finding(problem)));
  }

  /** Upgrades the retired parts of a consumer's own input, which are no fault of its peer. */
  public static JsonValue upgradeQuietly(JsonValue json) {
    return json instanceof JsonObject input
        ? BinaryParts.upgradeMessages(input, "", finding -> {})
        : json;
  }

  private static Finding finding(Problem problem) {
    Finding finding = ShapeFindings.of(problem, "the input");
    return finding.rule().equals(Rule.EVENT_HAS_TYPE)
        ? finding.withRule(Rule.MALFORMED_VALUE_FATAL)
        : finding;
  }
}
