package dev.aguiwire.capability;

import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.internal.Require;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an agent says that it can do. An absent field means unknown; only false means unsupported.
 *
 * @param identity who it is; null if absent
 * @param transport how it can be reached; null if absent
 * @param tools what it can do with tools; null if absent
 * @param output the forms of its answers; null if absent
 * @param state how it handles shared state; null if absent
 * @param multiAgent how it works with other agents; null if absent
 * @param reasoning what it shows of its reasoning; null if absent
 * @param multimodal the media that it takes and makes; null if absent
 * @param execution how it runs; null if absent
 * @param humanInTheLoop how a person can take part; null if absent
 * @param custom capabilities that the protocol has no field for; null if absent
 * @param extensions members that this release does not know, kept as they came
 */
@JacksonBinding
@Schema(
    description =
        "What an agent says that it can do. An absent field means unknown; only false "
            + "means unsupported.")
public record AgentCapabilities(
    @Schema(description = "Who it is.") @Nullable IdentityCapabilities identity,
    @Schema(description = "How it can be reached.") @Nullable TransportCapabilities transport,
    @Schema(description = "What it can do with tools.") @Nullable ToolsCapabilities tools,
    @Schema(description = "The forms of its answers.") @Nullable OutputCapabilities output,
    @Schema(description = "How it handles shared state.") @Nullable StateCapabilities state,
    @Schema(description = "How it works with other agents.")
        @Nullable MultiAgentCapabilities multiAgent,
    @Schema(description = "What it shows of its reasoning.")
        @Nullable ReasoningCapabilities reasoning,
    @Schema(description = "The media that it takes and makes.")
        @Nullable MultimodalCapabilities multimodal,
    @Schema(description = "How it runs.") @Nullable ExecutionCapabilities execution,
    @Schema(description = "How a person can take part.")
        @Nullable HumanInTheLoopCapabilities humanInTheLoop,
    @Schema(description = "Capabilities that the protocol has no field for.")
        @Nullable JsonObject custom,
    JsonObject extensions) {

  /** Refuses what the schema forbids. */
  public AgentCapabilities {
    Require.onlyUnknown(extensions, AgentCapabilities.class);
  }

  /** Returns an instance with every field absent. */
  public static AgentCapabilities of() {
    return new AgentCapabilities(
        null, null, null, null, null, null, null, null, null, null, null, JsonObject.EMPTY);
  }

  /** Returns a copy with the given {@code identity}, or without one if null. */
  public AgentCapabilities withIdentity(@Nullable IdentityCapabilities identity) {
    return with(draft -> draft.identity = identity);
  }

  /** Returns a copy with the given {@code transport}, or without one if null. */
  public AgentCapabilities withTransport(@Nullable TransportCapabilities transport) {
    return with(draft -> draft.transport = transport);
  }

  /** Returns a copy with the given {@code tools}, or without one if null. */
  public AgentCapabilities withTools(@Nullable ToolsCapabilities tools) {
    return with(draft -> draft.tools = tools);
  }

  /** Returns a copy with the given {@code output}, or without one if null. */
  public AgentCapabilities withOutput(@Nullable OutputCapabilities output) {
    return with(draft -> draft.output = output);
  }

  /** Returns a copy with the given {@code state}, or without one if null. */
  public AgentCapabilities withState(@Nullable StateCapabilities state) {
    return with(draft -> draft.state = state);
  }

  /** Returns a copy with the given {@code multiAgent}, or without one if null. */
  public AgentCapabilities withMultiAgent(@Nullable MultiAgentCapabilities multiAgent) {
    return with(draft -> draft.multiAgent = multiAgent);
  }

  /** Returns a copy with the given {@code reasoning}, or without one if null. */
  public AgentCapabilities withReasoning(@Nullable ReasoningCapabilities reasoning) {
    return with(draft -> draft.reasoning = reasoning);
  }

  /** Returns a copy with the given {@code multimodal}, or without one if null. */
  public AgentCapabilities withMultimodal(@Nullable MultimodalCapabilities multimodal) {
    return with(draft -> draft.multimodal = multimodal);
  }

  /** Returns a copy with the given {@code execution}, or without one if null. */
  public AgentCapabilities withExecution(@Nullable ExecutionCapabilities execution) {
    return with(draft -> draft.execution = execution);
  }

  /** Returns a copy with the given {@code humanInTheLoop}, or without one if null. */
  public AgentCapabilities withHumanInTheLoop(@Nullable HumanInTheLoopCapabilities humanInTheLoop) {
    return with(draft -> draft.humanInTheLoop = humanInTheLoop);
  }

  /** Returns a copy with the given {@code custom}, or without one if null. */
  public AgentCapabilities withCustom(@Nullable JsonObject custom) {
    return with(draft -> draft.custom = custom);
  }

  /** Returns a copy with the given unknown members in place of its own. */
  public AgentCapabilities withExtensions(JsonObject extensions) {
    return with(draft -> draft.extensions = extensions);
  }

  private AgentCapabilities with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new AgentCapabilities(
        draft.identity,
        draft.transport,
        draft.tools,
        draft.output,
        draft.state,
        draft.multiAgent,
        draft.reasoning,
        draft.multimodal,
        draft.execution,
        draft.humanInTheLoop,
        draft.custom,
        draft.extensions);
  }

  /** The components of a copy, until the constructor has checked them. */
  private final class Draft {
    @Nullable IdentityCapabilities identity = identity();
    @Nullable TransportCapabilities transport = transport();
    @Nullable ToolsCapabilities tools = tools();
    @Nullable OutputCapabilities output = output();
    @Nullable StateCapabilities state = state();
    @Nullable MultiAgentCapabilities multiAgent = multiAgent();
    @Nullable ReasoningCapabilities reasoning = reasoning();
    @Nullable MultimodalCapabilities multimodal = multimodal();
    @Nullable ExecutionCapabilities execution = execution();
    @Nullable HumanInTheLoopCapabilities humanInTheLoop = humanInTheLoop();
    @Nullable JsonObject custom = custom();
    JsonObject extensions = extensions();
  }
}
