package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.conformance.internal.report.Place;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.account.KnownMessage;
import dev.aguiwire.stream.internal.account.Lookup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules on what a reader sees of an answer: that it is there, once, and in its place. */
final class AnswerRules {
  /**
   * Of messages open at once, and of those whose calls were lately answered, only so many are
   * watched.
   */
  private static final int WATCHED = 64;

  private final Cursor cursor;
  private final List<Watched> open = new ArrayList<>();
  private final Map<KnownMessage, ToolCallId> answeredCallOf = recent();

  /** The assistant's latest message, while nothing has come after it. */
  private @Nullable Watched latest;

  private long callsStarted;

  private static final class Watched {
    final MessageId id;
    final @Nullable SubagentRunId owner;
    final RepeatedText text = new RepeatedText();
    @Nullable KnownMessage known;
    @Nullable ToolCallId answeredCall;
    boolean isAnswer = true;
    boolean blank;
    long startEvent;
    long callsAtStart;
    long event;
    long line;

    Watched(MessageId id, @Nullable SubagentRunId owner) {
      this.id = id;
      this.owner = owner;
    }
  }

  AnswerRules(Cursor cursor) {
    this.cursor = cursor;
  }

  void startRun() {
    open.clear();
    latest = null;
  }

  void start(MessageId id, Lookup start, boolean isAnswer, boolean isNew) {
    if (open.size() < WATCHED) {
      Watched message = new Watched(id, start.tag());
      message.known = start.message();
      message.isAnswer = isAnswer;
      message.blank = isNew;
      message.answeredCall = isNew ? null : answeredCallOf.remove(start.message());
      message.callsAtStart = callsStarted;
      message.startEvent = cursor.count() - 1;
      locate(message);
      open.add(message);
    } else {
      latest = null;
    }
  }

  void append(Lookup content, String delta) {
    Watched message = find(content.message());
    if (message == null) {
      return;
    }
    message.text.append(delta);
    locate(message);
    if ((message.blank || message.answeredCall != null) && !delta.isBlank()) {
      message.blank = false;
      if (message.answeredCall != null) {
        String text =
            "text is added to message %s after its call %s was answered, so it lands above the result"
                .formatted(quote(message.id.value()), quote(message.answeredCall.value()));
        cursor.report(
            about(Rule.ANSWER_FOLLOWS_RESULTS, text, message.id).withPointer("/messageId"));
        message.answeredCall = null;
      }
    }
  }

  void end(Lookup end) {
    Watched message = find(end.message());
    if (message == null) {
      return;
    }
    open.remove(message);
    MessageId id = message.id;
    String repetition = message.text.repetition();
    if (repetition != null) {
      repeated(message, "in message " + quote(id.value()) + ", " + repetition);
    } else if (message.isAnswer && latest != null && repeats(message, latest)) {
      String other = latest.id.equals(id) ? "it already has" : "of " + quote(latest.id.value());
      repeated(message, "message " + quote(id.value()) + " repeats all the text " + other);
    }
    if (message.isAnswer) {
      latest = message;
    }
  }

  void someoneElseSpeaks() {
    latest = null;
  }

  void callStarted() {
    callsStarted++;
    latest = null;
  }

  void answered(ToolCallId id, KnownMessage parent) {
    Watched message = find(parent);
    if (message != null) {
      message.answeredCall = id;
    } else {
      answeredCallOf.put(parent, id);
    }
  }

  /** A snapshot replaces what was streamed, and text that follows is added to it. */
  void snapshot(List<Message> messages) {
    startRun();
    Message last = messages.isEmpty() ? null : messages.get(messages.size() - 1);
    if (last instanceof AssistantMessage answer && answer.content() != null) {
      latest = new Watched(answer.id(), answer.subagentRunId());
      latest.text.append(answer.content());
    }
  }

  void succeeded() {
    if (latest != null
        && latest.blank
        && latest.owner == null
        && latest.callsAtStart == callsStarted
        && !cursor.hasFaultSince(latest.startEvent)) {
      String text = "the run ends with message " + quote(latest.id.value()) + ", which is empty";
      cursor.report(
          about(Rule.ANSWER_NOT_EMPTY, text, latest.id),
          new Place(latest.event, latest.line, null));
    }
  }

  /** The account has one entry for each id, so no id is hashed or compared here. */
  private @Nullable Watched find(@Nullable KnownMessage known) {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (Objects.equals(open.get(i).known, known)) {
        return open.get(i);
      }
    }
    return null;
  }

  private static boolean repeats(Watched message, Watched before) {
    return Objects.equals(message.owner, before.owner) && message.text.sameAs(before.text);
  }

  private void repeated(Watched message, String text) {
    cursor.report(
        about(Rule.TEXT_SENT_ONCE, text, message.id).withPointer("/delta"),
        new Place(message.event, message.line, null));
  }

  private void locate(Watched message) {
    message.event = cursor.count() - 1;
    message.line = cursor.line();
  }

  private static Finding about(Rule rule, String text, MessageId id) {
    return Finding.of(rule, text).withItemId(id.value());
  }

  private static <K, V> Map<K, V> recent() {
    return new LinkedHashMap<>() {
      private static final long serialVersionUID = 1;

      @Override
      protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > WATCHED;
      }
    };
  }
}
