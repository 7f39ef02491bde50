package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.ToolCallArgsEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.rules.Uncertainty;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** The rule that a call's arguments add up to JSON. */
final class ToolArgumentRule {
  /** How many characters of arguments may be held at once. */
  private static final int ARGUMENT_BUDGET = 8_000_000;

  private final Cursor cursor;
  private final Uncertainty uncertainty;

  /** Arguments still arriving, or ended but not yet JSON: chunks may come back to a call. */
  private final Map<ToolCallId, Arguments> arguments = new LinkedHashMap<>();

  private int budget = ARGUMENT_BUDGET;

  private static final class Arguments {
    final StringBuilder text = new StringBuilder();
    long event;
    long line;
    int judgedLength;
    boolean open = true;
  }

  ToolArgumentRule(Cursor cursor, Uncertainty uncertainty) {
    this.cursor = cursor;
    this.uncertainty = uncertainty;
  }

  private void arguments(ToolCallId id, String delta) {
    Arguments joined = arguments.get(id);
    if (joined != null && delta.length() > budget) {
      release(id);
    } else if (joined != null) {
      budget -= delta.length();
      joined.text.append(delta);
      joined.event = cursor.count() - 1;
      joined.line = cursor.line();
    }
  }

  void check(Lookup lookup) {
    Event event = lookup.event();
    if (event instanceof ToolCallArgsEvent e) {
      arguments(e.toolCallId(), e.delta());
    } else if (event instanceof ToolCallStartEvent e) {
      startArguments(e.toolCallId(), requireNonNull(lookup.call()).name() != null);
    } else if (event instanceof ToolCallEndEvent e) {
      endArguments(e.toolCallId());
    } else if (event instanceof ToolCallResultEvent e) {
      Arguments joined = arguments.get(e.toolCallId());
      if (joined != null && !joined.open) {
        judgeArguments(e.toolCallId(), joined);
        release(e.toolCallId());
      }

    } else if (event instanceof RunFinishedEvent finish) {
      if (!(finish.outcome() instanceof RunFinishedCancelledOutcome)) {
        arguments.forEach(this::judgeArguments);
      }
      forgetRun();
    } else if (event instanceof RunStartedEvent) {
      forgetRun();
    }
  }

  private void forgetRun() {
    arguments.clear();
    budget = ARGUMENT_BUDGET;
  }

  private void startArguments(ToolCallId id, boolean reopened) {
    Arguments joined = arguments.get(id);
    if (joined != null) {
      joined.open = true;
    } else if (!reopened) {
      arguments.put(id, new Arguments());
    }
  }

  private void endArguments(ToolCallId id) {
    Arguments joined = arguments.get(id);
    if (joined == null) {
      return;
    }
    joined.open = false;
    // Chunks that alternate between calls end each one often; parsing every time is quadratic.
    if (joined.text.length() >= 2L * joined.judgedLength) {
      joined.judgedLength = joined.text.length();
      if (fault(joined.text) == null) {
        release(id);
      }
    }
  }

  private void judgeArguments(ToolCallId id, Arguments joined) {
    String fault = joined.open || uncertainty.lostToolEvent() ? null : fault(joined.text);
    if (fault != null) {
      String message = "the arguments of call " + quote(id.value()) + " " + fault + ": ";
      cursor.report(
          Finding.of(Rule.TOOL_ARGS_ARE_JSON, message + quote(joined.text)).withPointer("/delta"),
          new Place(joined.event, joined.line, null));
    }
  }

  private void release(ToolCallId id) {
    budget += requireNonNull(arguments.remove(id)).text.length();
  }

  /** What is wrong with the text as JSON, or null. No arguments at all is fine. */
  private static @Nullable String fault(CharSequence text) {
    if (text.isEmpty()) {
      return null;
    }
    try (JsonParser parser =
        TreeReader.factory().createParser(ObjectReadContext.empty(), text.toString())) {
      int values = 0;
      while (values < 2 && parser.nextToken() != null) {
        int depth = parser.streamReadContext().getNestingDepth();
        if (depth > TreeReader.STANDARD_DEPTH) {
          return null; // Each level costs the parser memory, so text this deep is not judged.
        }
        values += depth == 0 ? 1 : 0;
      }
      return values < 2 ? null : "are several JSON values";
    } catch (JacksonException e) {
      return "are not JSON";
    }
  }
}
