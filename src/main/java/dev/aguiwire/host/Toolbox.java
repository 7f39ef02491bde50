package dev.aguiwire.host;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.host.internal.tools.Questions;
import dev.aguiwire.host.internal.tools.ToolRound;
import dev.aguiwire.host.internal.tools.ToolRound.Job;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.run.ChildRunException;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.run.ToolCallScope;
import dev.aguiwire.run.ToolScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A server's own tools, offered to a model beside those that the client declares. Where both have a
 * tool of one name the client's counts, because the protocol forbids a server to answer it.
 *
 * <p>Instances are immutable and thread-safe.
 */
public final class Toolbox {
  /** What a server's tool does. */
  @FunctionalInterface
  public interface ToolHandler {
    /**
     * Runs the tool, and returns the result for the model.
     *
     * @param run the writer, for state, activities and child agents
     * @param call the id under which the call was sent
     * @param arguments what the model wrote, which nobody has checked against the tool's schema
     * @throws Exception to fail the run; a failure that the model should see is a result
     */
    MessageContent call(RunWriter run, ToolCallId call, JsonValue arguments) throws Exception;
  }

  private record OwnTool(Tool tool, ToolHandler handler) {}

  private static final Toolbox EMPTY = new Toolbox(Map.of(), Questions.NONE);

  private final Map<String, OwnTool> entries;
  private final Questions questions;

  private Toolbox(Map<String, OwnTool> entries, Questions questions) {
    this.entries = entries;
    this.questions = questions;
  }

  /** Returns a toolbox with none of the server's tools. */
  public static Toolbox empty() {
    return EMPTY;
  }

  /**
   * Returns a copy with one more tool.
   *
   * @throws IllegalArgumentException if there already is one of that name
   */
  public Toolbox with(Tool tool, ToolHandler handler) {
    Map<String, OwnTool> more = new LinkedHashMap<>(entries);
    if (more.put(tool.name(), new OwnTool(tool, requireNonNull(handler, "handler"))) != null) {
      throw new IllegalArgumentException("there already is a tool " + Text.quote(tool.name()));
    }
    return new Toolbox(more, questions);
  }

  /**
   * Returns a copy with one more tool, which runs only once the user has {@linkplain
   * RunWriter#askApproval approved} the call. {@link #call} asks, and {@link #resume} runs the
   * handler with the approved arguments. The handler may not run a child that suspends, since it
   * would then be run twice.
   *
   * @param question gives the question for a person to read, from the call's arguments
   * @throws IllegalArgumentException if there already is one of that name
   * @since 1.1
   */
  public Toolbox withApproval(
      Tool tool, Function<JsonValue, String> question, ToolHandler handler) {
    return new Toolbox(with(tool, handler).entries, questions.with(tool.name(), question));
  }

  /**
   * Returns every tool that a model may call for this request, by name: the server's come first.
   */
  public Map<String, Tool> list(RunAgentInput request) {
    Map<String, Tool> all = new LinkedHashMap<>();
    entries.forEach((name, entry) -> all.put(name, entry.tool()));
    request.toolsOrEmpty().forEach(tool -> all.put(tool.name(), tool));
    return Collections.unmodifiableMap(all);
  }

  /**
   * Sends the calls of one model reply, and runs those of the server in order. A call to a tool
   * that nobody has, or with arguments that are not JSON, gets a result that says so.
   *
   * <p>If any call is to a tool of the client, the run then finishes with those calls pending, and
   * the next request's history has all the results. Likewise, if a call needs approval or a handler
   * throws for a suspended child, the other calls are run and the run ends with interrupts; see
   * {@link #resume}.
   *
   * @return the results, under the ids that the model gave its calls; or nothing if the run has
   *     finished to wait for the client
   * @throws Exception whatever a handler throws
   */
  public Optional<List<ToolMessage>> call(RunWriter run, List<ToolCall> calls) throws Exception {
    Map<ToolCallId, ToolCallId> modelIds = new HashMap<>();
    List<ToolMessage> results = new ArrayList<>();
    var round =
        new ToolRound(
            run,
            questions,
            result ->
                results.add(
                    result.withToolCallId(requireNonNull(modelIds.get(result.toolCallId())))));
    for (ToolCall call : calls) {
      String arguments = call.function().arguments();
      ToolCallScope sent = run.openToolCall(call.id().value(), call.function().name());
      sent.append(arguments.isEmpty() ? "{}" : arguments);
      sent.queue();
      modelIds.put(sent.id(), call.id());
      round.add(call.withId(sent.id()));
    }
    return carryOut(run, round, results);
  }

  /**
   * Takes up the calls that the run before left waiting. Call it at the start of every run.
   *
   * <p>It runs the approved calls, and gives each refused one a result that says so. It runs the
   * handlers of the {@linkplain RunWriter#suspendedCalls suspended calls} again, so that their
   * children go on with the request's answers. If the latest turn has a call that needs approval
   * and has no valid answer, nothing is run and the run fails with the code {@code
   * approval_missing}.
   *
   * @return the results to add to {@link RunWriter#history}, none if no call was waiting; or
   *     nothing if the run has ended, as when a child asks again
   * @throws Exception whatever a handler throws
   */
  public Optional<List<ToolMessage>> resume(RunWriter run) throws Exception {
    List<ToolMessage> results = new ArrayList<>();
    var round = new ToolRound(run, questions, results::add);
    return round.resume() ? carryOut(run, round, results) : Optional.empty();
  }

  private Optional<List<ToolMessage>> carryOut(
      RunWriter run, ToolRound round, List<ToolMessage> results) throws Exception {
    for (Job job; (job = round.next(entries::containsKey)) != null; ) {
      try {
        round.answer(job.call(), handle(run, job));
      } catch (ChildRunException e) {
        if (!round.suspend(job, e)) {
          throw e;
        }
      }
    }
    return round.finishIfWaiting() ? Optional.empty() : Optional.of(List.copyOf(results));
  }

  /** A run is also cancelled if its log did not take the call, and then no tool starts. */
  private MessageContent handle(RunWriter run, Job job) throws Exception {
    ToolCall call = job.call();
    OwnTool entry = requireNonNull(entries.get(call.function().name()));
    try (ToolScope tool = run.startTool(call.id())) {
      try {
        return entry.handler().call(run, call.id(), job.arguments());
      } catch (Exception | Error e) {
        tool.fail(e);
        throw e;
      }
    }
  }
}
