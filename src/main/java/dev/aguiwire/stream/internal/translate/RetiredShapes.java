package dev.aguiwire.stream.internal.translate;

import static java.util.Objects.requireNonNullElseGet;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventType;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.internal.Text;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Findings;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Translates the {@code THINKING_*} events and {@code binary} parts of older producers. Retired
 * nulls are the binder's affair.
 *
 * <p>The ids that thinking events lack are made from the run's id and a count, so that reading a
 * recording twice gives the same result. Not thread-safe.
 */
public final class RetiredShapes {
  private final Consumer<Finding> findings;
  private final Predicate<MessageId> taken;
  private String runId = "";
  private long minted;
  private @Nullable String span;
  private @Nullable String message;

  /** A translator at the start of a stream. */
  public RetiredShapes(Consumer<Finding> findings) {
    this(findings, id -> false);
  }

  public RetiredShapes(Consumer<Finding> findings, Predicate<MessageId> taken) {
    this.findings = findings;
    this.taken = taken;
  }

  /** Notes an event that needs no translation. */
  public void pass(Event event) {
    if (event instanceof RunStartedEvent started) {
      runId = started.runId().value();
    }
  }

  /**
   * The event in its current shape. Anything that is not retired, or is malformed, is left as it
   * is.
   */
  public JsonValue translate(JsonValue json) {
    if (!(json instanceof JsonObject event) || !(event.get("type") instanceof JsonString type)) {
      return json;
    }
    return switch (type.value()) {
      case "THINKING_START" -> {
        span = mint();
        String loss = event.has("title") ? ", which has no place for its title" : "";
        yield retyped(event.without("title"), type, EventType.REASONING_START, span, loss);
      }
      case "THINKING_END" -> {
        String id = requireNonNullElseGet(span, this::mint);
        span = null;
        yield retyped(event, type, EventType.REASONING_END, id, "");
      }
      case "THINKING_TEXT_MESSAGE_START" -> {
        message = mint();
        yield retyped(event, type, EventType.REASONING_MESSAGE_START, message, "")
            .with("role", "reasoning");
      }
      case "THINKING_TEXT_MESSAGE_CONTENT" -> {
        message = requireNonNullElseGet(message, this::mint);
        yield retyped(event, type, EventType.REASONING_MESSAGE_CONTENT, message, "");
      }
      case "THINKING_TEXT_MESSAGE_END" -> {
        String id = requireNonNullElseGet(message, this::mint);
        message = null;
        yield retyped(event, type, EventType.REASONING_MESSAGE_END, id, "");
      }
      case "MESSAGES_SNAPSHOT" -> BinaryParts.upgradeMessages(event, "", findings);
      case "RUN_STARTED" -> {
        runId = event.get("runId") instanceof JsonString id ? id.value() : "";
        yield event.get("input") instanceof JsonObject input
            ? event.with("input", BinaryParts.upgradeMessages(input, "/input", findings))
            : event;
      }
      default -> event;
    };
  }

  private JsonObject retyped(
      JsonObject event, JsonString retired, EventType current, String id, String loss) {
    String text = retired.value() + " is retired: it is read as " + current.value() + loss;
    findings.accept(Findings.tolerated(Rule.RETIRED_SHAPE_NOT_EMITTED, "/type", text));
    return event.with("type", current.value()).with("messageId", id);
  }

  private String mint() {
    String id;
    do {
      id = "thinking-" + Text.shorten(runId, 64) + "-" + ++minted;
    } while (taken.test(MessageId.of(id)));
    return id;
  }
}
