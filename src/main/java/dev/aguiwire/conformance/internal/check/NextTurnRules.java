package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a request owes to the run before it, checked where a later run echoes its input. These are
 * warnings: the fault is the consumer's, and a server may trim what it echoes.
 */
final class NextTurnRules {
  /**
   * Only this many items of a run are compared, so that a long run costs no more than a short one.
   */
  private static final int ITEMS_REMEMBERED = 1000;

  private final Cursor cursor;

  /** The hash code of each encrypted value, by the id of its message or call. */
  private final Map<String, Integer> encrypted = new HashMap<>();

  private final Set<MessageId> produced = new LinkedHashSet<>();

  /** The latest finished run's interrupts, or null if no run has finished in this recording. */
  private @Nullable Set<InterruptId> open;

  NextTurnRules(Cursor cursor) {
    this.cursor = cursor;
  }

  void check(Event event) {
    if (event instanceof TextMessageStartEvent start && produced.size() < ITEMS_REMEMBERED) {
      produced.add(start.messageId());
    } else if (event instanceof ReasoningEncryptedValueEvent value) {
      if (cursor.isFaulted("/encryptedValue")) {
        encrypted.remove(value.entityId());
      } else if (encrypted.size() < ITEMS_REMEMBERED || encrypted.containsKey(value.entityId())) {
        encrypted.put(value.entityId(), value.encryptedValue().hashCode());
      }
    } else if (event instanceof MessagesSnapshotEvent) {
      produced.clear();
      encrypted.clear();
    } else if (event instanceof RunFinishedEvent finish) {
      open = cursor.isFaultedWithin("/outcome") ? null : interruptsOf(finish);
    } else if (event instanceof RunStartedEvent start) {
      if (start.input() != null && !cursor.isFaultedWithin("/input")) {
        encryptedValues(start.input().messages());
        if (open != null) {
          resume(start.input(), open);
        }
      }
      produced.clear();
      encrypted.clear();
    }
  }

  private static Set<InterruptId> interruptsOf(RunFinishedEvent finish) {
    Set<InterruptId> ids = new LinkedHashSet<>();
    if (finish.outcome() instanceof RunFinishedInterruptOutcome outcome) {
      for (Interrupt interrupt : outcome.interrupts()) {
        ids.add(interrupt.id());
      }
    }
    return ids;
  }

  private void resume(RunAgentInput input, Set<InterruptId> interrupts) {
    List<ResumeEntry> entries = requireNonNullElse(input.resume(), List.of());
    Set<InterruptId> uncovered = new LinkedHashSet<>(interrupts);
    boolean misnamed = false;
    for (int i = 0; i < entries.size(); i++) {
      InterruptId id = entries.get(i).interruptId();
      uncovered.remove(id);
      if (!interrupts.contains(id)) {
        misnamed = true;
        String message = "the request answers " + quote(id.value()) + ", which no run waits for";
        warn(Rule.RESUME_NAMES_OPEN_INTERRUPT, "/input/resume/" + i + "/interruptId", message);
      }
    }
    for (InterruptId id : misnamed ? Set.<InterruptId>of() : uncovered) {
      String message = "the request has no entry for the interrupt " + quote(id.value());
      warn(Rule.RESUME_COVERS_EVERY_INTERRUPT, "/input/resume", message);
    }
    for (Message message : input.messages()) {
      produced.remove(message.id());
    }
    if (!interrupts.isEmpty() && !produced.isEmpty()) {
      String id = quote(produced.iterator().next().value());
      String message = "the request lacks message " + id + " of the interrupted run";
      warn(Rule.RESUME_CONTINUES_THREAD, "/input/messages", message);
    }
  }

  private void encryptedValues(List<Message> messages) {
    for (int i = 0; i < messages.size() && !encrypted.isEmpty(); i++) {
      Message message = messages.get(i);
      String at = "/input/messages/" + i;
      if (encrypted.containsKey(message.id().value())) {
        JsonValue value = Unbinder.toJson(message).find("/encryptedValue").orElse(null);
        boolean holdsCallOfSameId = false;
        for (ToolCall call : ToolCallRules.callsOf(message)) {
          holdsCallOfSameId |= call.id().value().equals(message.id().value());
        }
        if (!holdsCallOfSameId) {
          returned(message.id().value(), value instanceof JsonString s ? s.value() : null, at);
        }
      }
      List<ToolCall> calls = ToolCallRules.callsOf(message);
      for (int j = 0; j < calls.size(); j++) {
        returned(calls.get(j).id().value(), calls.get(j).encryptedValue(), at + "/toolCalls/" + j);
      }
    }
  }

  private void returned(String id, @Nullable String value, String holder) {
    Integer sent = encrypted.remove(id);
    if (sent != null && (value == null || value.hashCode() != sent)) {
      String message = "the encrypted value of " + quote(id) + " comes back ";
      warn(
          Rule.ENCRYPTED_VALUE_ROUND_TRIPS,
          holder + "/encryptedValue",
          message + (value == null ? "missing" : "changed"));
    }
  }

  private void warn(Rule rule, String pointer, String message) {
    cursor.report(Finding.of(rule, message).withPointer(pointer).withSeverity(Severity.WARNING));
  }
}
