package dev.aguiwire.springai;

import static java.util.Objects.requireNonNull;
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
  private final ModelRun run;
  private final Map<String, ToolCallback> server = new LinkedHashMap<>();
  private final @Nullable ChatOptions options;
  private final ToolContext context;

  Tools(ModelRun run, @Nullable ChatOptions given) {
    this.run = run;
    if (!(given instanceof ToolCallingChatOptions calling)) {
      this.options = given;
      this.context = new ToolContext(Map.of());
      return;
    }
    for (ToolCallback tool :
        requireNonNullElse(calling.getToolCallbacks(), List.<ToolCallback>of())) {
      server.put(tool.getToolDefinition().name(), tool);
    }
    Map<String, ToolCallback> offered = new LinkedHashMap<>(server);
    run.frontendTools().forEach(tool -> offered.put(tool.name(), new FrontendTool(tool)));
    this.options = calling.mutate().toolCallbacks(List.copyOf(offered.values())).build();
    this.context = new ToolContext(requireNonNullElse(calling.getToolContext(), Map.of()));
  }

  /** Returns the request's options, with every tool that the model may call. */
  @Nullable ChatOptions options() {
    return options;
  }

  Set<String> serverNames() {
    return server.keySet();
  }

  /** Runs the calls in order, and tells whether their results are to end the run. */
  boolean run(List<ToolCall> calls) {
    boolean direct = !calls.isEmpty();
    for (ToolCall call : calls) {
      String name = call.function().name();
      ToolCallback tool = requireNonNull(server.get(name), () -> "there is no tool " + name);
      run.startTool(call.id());
      String result;
      try {
        result = tool.call(call.function().arguments(), context);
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
