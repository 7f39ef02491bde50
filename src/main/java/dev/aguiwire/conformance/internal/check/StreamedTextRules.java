package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningMessageEndEvent;
import dev.aguiwire.event.ReasoningMessageStartEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageEndEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.event.ToolCallEndEvent;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.json.internal.TreeReader;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.DeveloperMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.SystemMessage;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** The two rules that read what deltas add up to: history sent again, and arguments as JSON. */
final class StreamedTextRules {
  /** How many characters of arguments may be held at once. */
  private static final int ARGUMENT_BUDGET = 8_000_000;

  private final Cursor cursor;
  private final Aftermath aftermath;
  private final Map<MessageId, String> heldText = new HashMap<>();
  private final Map<ToolCallId, String> heldArguments = new HashMap<>();
  private final Map<MessageId, Repeat> repeatedText = new HashMap<>();
  private final Map<ToolCallId, Repeat> repeatedArguments = new HashMap<>();

  /** Arguments still arriving, or ended but not yet JSON: chunks may come back to a call. */
  private final Map<ToolCallId, Arguments> arguments = new LinkedHashMap<>();

  private int budget = ARGUMENT_BUDGET;

  /** An item that the request holds, and how much of it has been streamed again. */
  private static final class Repeat {
    final String held;
    final Place start;
    int matched;

    Repeat(String held, Place start) {
      this.held = held;
      this.start = start;
    }

    void append(String delta) {
      matched = matched >= 0 && held.startsWith(delta, matched) ? matched + delta.length() : -1;
    }
  }

  private static final class Arguments {
    final StringBuilder text = new StringBuilder();
    long event;
    long line;
    int judgedLength;
    boolean open = true;
  }

  StreamedTextRules(Cursor cursor, Aftermath aftermath) {
    this.cursor = cursor;
    this.aftermath = aftermath;
  }

  void learn(List<Message> history) {
    for (Message message : history) {
      String text = textOf(message);
      if (text != null && !text.isEmpty()) {
        heldText.put(message.id(), text);
      }
      for (ToolCall call : ToolCallRules.callsOf(message)) {
        if (!call.function().arguments().isEmpty()) {
          heldArguments.put(call.id(), call.function().arguments());
        }
      }
    }
  }

  void text(MessageId id, String delta) {
    Repeat repeat = repeatedText.isEmpty() ? null : repeatedText.get(id);
    if (repeat != null) {
      repeat.append(delta);
    }
  }

  void arguments(ToolCallId id, String delta) {
    Repeat repeat = repeatedArguments.isEmpty() ? null : repeatedArguments.get(id);
    if (repeat != null) {
      repeat.append(delta);
    }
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

  void check(Event event, ToolCallRules calls) {
    if (event instanceof TextMessageStartEvent e) {
      watch(e.messageId(), heldText, repeatedText);
    } else if (event instanceof ReasoningMessageStartEvent e) {
      watch(e.messageId(), heldText, repeatedText);
    } else if (event instanceof TextMessageEndEvent e) {
      judge(repeatedText.remove(e.messageId()), "/messageId", "message ", e.messageId().value());
    } else if (event instanceof ReasoningMessageEndEvent e) {
      judge(repeatedText.remove(e.messageId()), "/messageId", "message ", e.messageId().value());
    } else if (event instanceof ToolCallStartEvent e) {
      watch(e.toolCallId(), heldArguments, repeatedArguments);
      startArguments(e.toolCallId(), calls.knows(e.toolCallId()));
    } else if (event instanceof ToolCallEndEvent e) {
      ToolCallId id = e.toolCallId();
      judge(repeatedArguments.remove(id), "/toolCallId", "call ", id.value());
      endArguments(id);
    } else if (event instanceof ToolCallResultEvent e) {
      Arguments joined = arguments.get(e.toolCallId());
      if (joined != null && !joined.open) {
        judgeArguments(e.toolCallId(), joined);
        release(e.toolCallId());
      }
    } else if (event instanceof MessagesSnapshotEvent) {
      // The snapshot replaces the consumer's copies, so nothing is added to the request's any more.
      heldText.clear();
      heldArguments.clear();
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
    repeatedText.clear();
    repeatedArguments.clear();
  }

  private <K> void watch(K id, Map<K, String> held, Map<K, Repeat> repeats) {
    String text = held.isEmpty() ? null : held.remove(id);
    if (text != null) {
      repeats.put(id, new Repeat(text, cursor.here().kept()));
    }
  }

  private void judge(@Nullable Repeat repeat, String pointer, String kind, String id) {
    if (repeat != null && repeat.matched == repeat.held.length()) {
      String message = kind + quote(id) + " is in the request and is streamed again";
      cursor.report(
          Finding.of(Rule.HISTORY_RESTATED_AS_SNAPSHOTS, message + ", which doubles its text")
              .withPointer(pointer),
          repeat.start);
    }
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
    String fault = joined.open || aftermath.lostToolEvent() ? null : fault(joined.text);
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

  private static @Nullable String textOf(Message message) {
    if (message instanceof AssistantMessage assistant) {
      return assistant.content();
    } else if (message instanceof ReasoningMessage reasoning) {
      return reasoning.content();
    } else if (message instanceof SystemMessage system) {
      return system.content();
    } else if (message instanceof DeveloperMessage developer) {
      return developer.content();
    }
    return message instanceof UserMessage user ? user.content().text() : null;
  }
}
