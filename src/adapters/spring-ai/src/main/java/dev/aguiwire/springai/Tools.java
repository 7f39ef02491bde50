package dev.aguiwire.springai;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.adapter.ModelRun;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** The tools of one run: those in the client's options, and the front end's. */
final class Tools {
  /** The server's tools in a request's options, by name, and their context. */
  private record Offer(Map<String, ToolCallback> tools, ToolContext context) {
    static Offer of(@Nullable ChatOptions options) {
      Map<String, ToolCallback> tools = new LinkedHashMap<>();
      if (!(options instanceof ToolCallingChatOptions calling)) {
        return new Offer(tools, new ToolContext(Map.of()));
      }
      for (ToolCallback tool :
          requireNonNullElse(calling.getToolCallbacks(), List.<ToolCallback>of())) {
        if (!(tool instanceof FrontendTool)) {
          tools.put(tool.getToolDefinition().name(), tool);
        }
      }
      return new Offer(
          tools, new ToolContext(requireNonNullElse(calling.getToolContext(), Map.of())));
    }
  }

  private final ModelRun run;
  private final Offer declared;
  private final @Nullable ChatOptions options;
  private volatile Offer offered;

  Tools(ModelRun run, @Nullable ChatOptions given) {
    this.run = run;
    this.declared = Offer.of(given);
    this.offered = declared;
    Map<String, ToolCallback> all = new LinkedHashMap<>(declared.tools());
    run.frontendTools().forEach(tool -> all.put(tool.name(), new FrontendTool(tool)));
    this.options =
        given instanceof ToolCallingChatOptions calling
            ? calling.mutate().toolCallbacks(List.copyOf(all.values())).build()
            : given;
  }

  /** Returns the request's options, with every tool that the model may call. */
  @Nullable ChatOptions options() {
    return options;
  }

  Set<String> declaredNames() {
    return declared.tools().keySet();
  }

  /** Takes the tools from the options that the advisors have made, which may have other ones. */
  void offer(@Nullable ChatOptions advised) {
    offered = Offer.of(advised);
  }

  Set<String> offeredNames() {
    return offered.tools().keySet();
  }

  /** Runs the calls in order, and tells whether their results are to end the run. */
  boolean run(List<ToolCall> calls) {
    boolean direct = !calls.isEmpty();
    for (ToolCall call : calls) {
      String name = call.function().name();
      ToolCallback tool = offered.tools().get(name);
      run.startTool(call.id());
      if (tool == null) {
        run.toolFailed(call.id(), new IllegalStateException("the tool is no longer offered"));
        direct = false;
        continue;
      }
      String result;
      try {
        result = tool.call(call.function().arguments(), offered.context());
      } catch (RuntimeException | Error e) {
        Throwable cause = e instanceof ToolExecutionException ? e.getCause() : null;
        run.toolFailed(call.id(), requireNonNullElse(cause, e));
        direct = false;
        continue;
      }
      run.toolSucceeded(call.id(), MessageContent.of(unquoted(requireNonNullElse(result, ""))));
      direct &= tool.getToolMetadata().returnDirect();
    }
    return direct;
  }

  /** Spring AI writes a method's string as JSON, quotes and all. */
  private static String unquoted(String result) {
    try {
      return result.startsWith("\"") && JsonValue.parse(result) instanceof JsonString text
          ? text.value()
          : result;
    } catch (IllegalArgumentException notJson) {
      return result;
    }
  }

  private record FrontendTool(Tool tool) implements ToolCallback, ToolDefinition {
    @Override
    public ToolDefinition getToolDefinition() {
      return this;
    }

    @Override
    public String name() {
      return tool.name();
    }

    @Override
    public String description() {
      return tool.description();
    }

    /** Providers want an object with properties, even for a tool that takes nothing. */
    @Override
    public String inputSchema() {
      JsonObject schema = tool.parameters() instanceof JsonObject given ? given : JsonObject.EMPTY;
      JsonObject typed = schema.with("type", "object");
      return (typed.has("properties") ? typed : typed.with("properties", JsonObject.EMPTY))
          .toString();
    }

    @Override
    public String call(String arguments) {
      throw new IllegalStateException("only the client can run " + tool.name());
    }
  }
}
