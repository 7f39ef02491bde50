package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.KnownCall;
import dev.aguiwire.stream.internal.rules.Uncertainty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules on what a call's deltas add up to: one JSON value, sent once, with what it needs. */
final class ArgumentRules {
  /** How many characters of arguments may be held at once. */
  private static final int BUDGET = 8_000_000;

  private final Cursor cursor;
  private final Uncertainty uncertainty;

  /** Arguments still arriving, or ended but not yet right: chunks may come back to a call. */
  private final Map<ToolCallId, Arguments> arriving = new LinkedHashMap<>();

  /** Calls that were started again after their arguments were done with. */
  private final Set<ToolCallId> reopened = new HashSet<>();

  /** Calls whose deltas add to what a request or snapshot held, and so are not judged. */
  private final Set<ToolCallId> heldBefore = new HashSet<>();

  private Map<String, Set<String>> requiredByTool = Map.of();
  private int budget = BUDGET;

  private static final class Arguments {
    final StringBuilder text = new StringBuilder();
    final String tool;
    long event;
    long line;
    int judgedLength;
    boolean open = true;
    boolean inSnapshot;
    boolean tooLong;

    Arguments(String tool) {
      this.tool = tool;
    }
  }

  ArgumentRules(Cursor cursor, Uncertainty uncertainty) {
    this.cursor = cursor;
    this.uncertainty = uncertainty;
  }

  void startRun(List<Tool> tools) {
    arriving.clear();
    reopened.clear();
    heldBefore.clear();
    budget = BUDGET;
    requiredByTool = new HashMap<>();
    for (Tool tool : tools) {
      if (tool.parameters() instanceof JsonObject schema
          && schema.get("required") instanceof JsonArray names) {
        Set<String> required = new LinkedHashSet<>();
        for (JsonValue name : names.elements()) {
          if (name instanceof JsonString text) {
            required.add(text.value());
          }
        }
        requiredByTool.put(tool.name(), required);
      }
    }
  }

  /** Takes a snapshot, which may supply the arguments that were not streamed. */
  void snapshot(List<Message> messages) {
    for (int i = 0; i < messages.size() && !arriving.isEmpty(); i++) {
      for (ToolCall call : Messages.callsOf(messages.get(i))) {
        Arguments joined = arriving.get(call.id());
        String held = call.function().arguments();
        if (joined != null && !held.isEmpty()) {
          joined.inSnapshot |= !held.contentEquals(joined.text);
        }
      }
    }
  }

  void start(ToolCallStartEvent start, KnownCall known) {
    ToolCallId id = start.toolCallId();
    Arguments joined = known.name() == null ? null : arriving.get(id);
    if (joined != null) {
      joined.open = true;
    } else if (known.name() == null) {
      joined = new Arguments(start.toolCallName());
      locate(joined);
      arriving.put(id, joined);
    } else if (known.wasStreamed()
        && !cursor.hasFaultSince(cursor.count() - 1)
        && !heldBefore.contains(id)) {
      reopened.add(id);
    } else {
      heldBefore.add(id);
    }
  }

  void append(ToolCallId id, String delta) {
    Arguments joined = arriving.get(id);
    if (joined == null) {
      if (!delta.isBlank() && reopened.remove(id)) {
        sentAgain(id);
      }
    } else if (joined.tooLong || delta.length() > budget) {
      joined.tooLong = true;
    } else {
      budget -= delta.length();
      joined.text.append(delta);
      locate(joined);
    }
  }

  void end(ToolCallId id) {
    Arguments joined = arriving.get(id);
    if (joined == null) {
      return;
    }
    joined.open = false;
    // Chunks that alternate between calls end each one often; parsing every time is quadratic.
    if (!joined.tooLong && joined.text.length() > 2L * joined.judgedLength) {
      joined.judgedLength = joined.text.length();
      // Only an object is sure to be whole: 1 may go on as 12.
      if (joined.text.indexOf("{") >= 0 && fault(id, joined) == null) {
        release(id);
      }
    }
  }

  void answered(ToolCallId id) {
    Arguments joined = arriving.isEmpty() ? null : arriving.get(id);
    if (joined != null && !joined.open) {
      judge(id, joined);
      release(id);
    }
  }

  void finishRun() {
    arriving.forEach(this::judge);
  }

  private void sentAgain(ToolCallId id) {
    if (!uncertainty.lostToolEvent() && !cursor.hasReported(Rule.TOOL_CALL_SENT_ONCE, id.value())) {
      String message =
          "call "
              + quote(id.value())
              + " is sent again after its arguments were complete; a conforming client joins"
              + " the two, and the official one keeps the second";
      cursor.report(
          Finding.of(Rule.TOOL_CALL_SENT_ONCE, message)
              .withPointer("/toolCallId")
              .withItemId(id.value()));
    }
  }

  private void judge(ToolCallId id, Arguments joined) {
    Finding finding =
        joined.open || joined.tooLong || uncertainty.lostToolEvent() ? null : fault(id, joined);
    if (finding != null) {
      cursor.report(
          joined.text.isEmpty() ? finding : finding.withPointer("/delta"),
          new Place(joined.event, joined.line, null));
    }
  }

  private @Nullable Finding fault(ToolCallId id, Arguments joined) {
    Set<String> required = joined.inSnapshot ? null : requiredByTool.get(joined.tool);
    Set<String> missing = required == null ? null : new LinkedHashSet<>(required);
    String text = joined.text.toString();
    String fault = JoinedArguments.fault(text, missing);
    if (fault != null) {
      return JoinedArguments.finding(id, fault, text);
    } else if (missing == null || missing.isEmpty()) {
      return null;
    }
    String message =
        "call %s %s %s%s, which the tool %s requires"
            .formatted(
                quote(id.value()),
                text.isEmpty() ? "is sent no arguments, so it lacks" : "lacks the argument",
                quote(missing.iterator().next()),
                missing.size() > 1 ? " and " + (missing.size() - 1) + " more" : "",
                quote(joined.tool));
    return Finding.of(Rule.TOOL_ARGS_HAVE_REQUIRED, message).withItemId(id.value());
  }

  private void locate(Arguments joined) {
    joined.event = cursor.count() - 1;
    joined.line = cursor.line();
  }

  private void release(ToolCallId id) {
    budget += requireNonNull(arriving.remove(id)).text.length();
  }
}
