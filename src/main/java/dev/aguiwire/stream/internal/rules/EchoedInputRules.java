package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ReasoningEncryptedValueEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TextMessageStartEvent;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.account.Account;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a request must carry over from the run before it, checked where a later run echoes its
 * input. These are warnings: the fault is the consumer's, and a server may trim what it echoes.
 */
final class EchoedInputRules {
  /**
   * Only this many items of a run are compared, so that a long run costs no more than a short one.
   */
  private static final int ITEMS_REMEMBERED = 1000;

  private final Account account;
  private final Reporter reporter;

  /** The hash code of each encrypted value, by the id of its message or call. */
  private final Map<String, Integer> encrypted = new HashMap<>();

  private final Set<MessageId> produced = new LinkedHashSet<>();

  /** Whether a run has finished in this recording, with an outcome that could be read. */
  private boolean knowsInterrupts;

  EchoedInputRules(Account account, Reporter reporter) {
    this.account = account;
    this.reporter = reporter;
  }

  void check(Event event) {
    if (event instanceof TextMessageStartEvent start && produced.size() < ITEMS_REMEMBERED) {
      produced.add(start.messageId());
    } else if (event instanceof ReasoningEncryptedValueEvent value) {
      if (reporter.isFaulted("/encryptedValue")) {
        encrypted.remove(value.entityId());
      } else if (encrypted.size() < ITEMS_REMEMBERED || encrypted.containsKey(value.entityId())) {
        encrypted.put(value.entityId(), value.encryptedValue().hashCode());
      }
    } else if (event instanceof MessagesSnapshotEvent) {
      produced.clear();
      encrypted.clear();
    } else if (event instanceof RunFinishedEvent) {
      knowsInterrupts = !reporter.isFaultedWithin("/outcome");
    } else if (event instanceof RunStartedEvent start) {
      if (start.input() != null && !reporter.isFaultedWithin("/input")) {
        encryptedValues(start.input().messages());
        if (knowsInterrupts) {
          resume(start.input(), account.openInterrupts());
        }
      }
      produced.clear();
      encrypted.clear();
    }
  }

  private void resume(RunAgentInput input, List<Interrupt> interrupts) {
    boolean misnamed = false;
    // A recording does not say what the time was, so nothing has expired.
    for (Finding gap : NextInputRules.judgeResume(interrupts, input.resumeOrEmpty(), Instant.MIN)) {
      boolean unknown = gap.rule().equals(Rule.RESUME_NAMES_OPEN_INTERRUPT);
      misnamed |= unknown;
      if (unknown || (!misnamed && gap.rule().equals(Rule.RESUME_COVERS_EVERY_INTERRUPT))) {
        warn(gap.rule(), "/input" + gap.pointer(), gap.message());
      }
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
        for (ToolCall call : Messages.callsOf(message)) {
          holdsCallOfSameId |= call.id().value().equals(message.id().value());
        }
        if (!holdsCallOfSameId) {
          returned(message.id().value(), value instanceof JsonString s ? s.value() : null, at);
        }
      }
      List<ToolCall> calls = Messages.callsOf(message);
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
    reporter.report(Finding.of(rule, message).withPointer(pointer).withSeverity(Severity.WARNING));
  }
}
