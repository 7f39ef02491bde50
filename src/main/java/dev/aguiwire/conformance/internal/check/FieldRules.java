package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedCancelledOutcome;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunFinishedInterruptOutcome;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.event.ToolCallResultEvent;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.FileSource;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.MessageContent;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.stream.internal.rules.EncryptedTypeRule;
import dev.aguiwire.stream.internal.rules.UsageShares;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The producer's rules that one event shows by itself, beyond what the schema says. */
final class FieldRules {
  private static final int NAMES_REMEMBERED = 1000;

  // Taken as milliseconds, the first two are in January 1970 and the last is in the year 33658.
  private static final long SECONDS_FROM = 1_000_000_000L;
  private static final long SECONDS_UNTIL = 10_000_000_000L;
  private static final long MICROSECONDS_FROM = 1_000_000_000_000_000L;

  private final Cursor cursor;
  private final Set<String> bareNames = new HashSet<>();
  private boolean timestampReported;

  FieldRules(Cursor cursor) {
    this.cursor = cursor;
  }

  void check(Event event) {
    EventBase base = event.base();
    if (base.timestamp() != null && !timestampReported) {
      timestamp(base.timestamp());
    }
    if (base.metadata() != null) {
      metadata(base.metadata(), "");
    }
    if (event instanceof RunStartedEvent start && start.protocolVersion() == null) {
      cursor.report(
          Rule.PRODUCER_DECLARES_VERSION, "/protocolVersion", "RUN_STARTED has no protocolVersion");
    } else if (event instanceof RunFinishedEvent finish) {
      usage(finish.usage());
      outcome(finish);
    } else if (event instanceof RunErrorEvent error) {
      usage(error.usage());
    } else if (event instanceof CustomEvent custom) {
      customName(custom.name());
    } else if (event instanceof ToolCallResultEvent result) {
      content(result.content(), "");
    } else if (event instanceof MessagesSnapshotEvent snapshot
        && !cursor.isFaultedWithin("/messages")) {
      messages(snapshot.messages());
    }
  }

  /** Checks the {@code messages} of a snapshot or a request. */
  void messages(List<Message> messages) {
    for (int i = 0; i < messages.size(); i++) {
      Message message = messages.get(i);
      if (message.metadata() != null) {
        metadata(message.metadata(), "/messages/" + i);
      }
      EncryptedTypeRule.judge(message, "/messages/" + i, cursor);
      if (message instanceof UserMessage user) {
        content(user.content(), "/messages/" + i);
      } else if (message instanceof ToolMessage tool) {
        content(tool.content(), "/messages/" + i);
      }
    }
  }

  private void timestamp(long value) {
    boolean seconds = value >= SECONDS_FROM && value < SECONDS_UNTIL;
    if (seconds || value >= MICROSECONDS_FROM) {
      timestampReported = true;
      String unit = seconds ? "seconds" : "microseconds";
      cursor.report(
          Rule.TIMESTAMP_IN_MILLISECONDS, "/timestamp", "timestamps seem to count " + unit);
    }
  }

  private void metadata(JsonObject metadata, String holder) {
    if (metadata.has("ag-ui")) {
      cursor.report(
          Rule.METADATA_RESERVED_KEY,
          holder + "/metadata/ag-ui",
          "the metadata key \"ag-ui\" is reserved for the protocol");
    }
  }

  private void customName(String name) {
    boolean prefixed = name.indexOf('.') > 0 || name.indexOf(':') > 0 || name.indexOf('/') > 0;
    if (!prefixed && bareNames.size() < NAMES_REMEMBERED && bareNames.add(quote(name))) {
      String message = "the custom name " + quote(name) + " has no vendor prefix";
      cursor.report(Rule.CUSTOM_NAME_PREFIXED, "/name", message);
    }
  }

  private void content(MessageContent content, String holder) {
    if (!(content instanceof MessageContent.Parts list)) {
      return;
    }
    for (int i = 0; i < list.parts().size(); i++) {
      String provider =
          Messages.sourceOf(list.parts().get(i)) instanceof FileSource f ? f.provider() : null;
      if (provider != null && !provider.equals(provider.toLowerCase(Locale.ROOT))) {
        cursor.report(
            Rule.FILE_PROVIDER_LOWERCASE,
            holder + "/content/" + i + "/source/provider",
            "the provider " + quote(provider) + " is not in lower case");
      }
    }
  }

  private void outcome(RunFinishedEvent finish) {
    if (finish.outcome() instanceof RunFinishedCancelledOutcome && finish.result() != null) {
      cursor.report(Rule.CANCEL_HAS_NO_RESULT, "/result", "a cancelled run has a result");
    }
    if (!(finish.outcome() instanceof RunFinishedInterruptOutcome outcome)) {
      return;
    }
    Set<String> ids = new HashSet<>();
    for (int i = 0; i < outcome.interrupts().size(); i++) {
      Interrupt interrupt = outcome.interrupts().get(i);
      String at = "/outcome/interrupts/" + i;
      if (!ids.add(interrupt.id().value())) {
        String message = "two interrupts have the id " + quote(interrupt.id().value());
        cursor.report(Rule.INTERRUPT_IDS_UNIQUE, at + "/id", message);
      }
      if (interrupt.expiresAt() != null && !isDateTime(interrupt.expiresAt())) {
        String message = quote(interrupt.expiresAt()) + " is not an ISO 8601 date and time";
        cursor.report(Rule.EXPIRY_IS_DATE_TIME, at + "/expiresAt", message);
      }
    }
  }

  private static boolean isDateTime(String text) {
    try {
      DateTimeFormatter.ISO_DATE_TIME.parse(text);
      return true;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private void usage(@Nullable List<TokenUsage> usage) {
    if (usage == null) {
      return;
    }
    Set<String> models = new HashSet<>();
    for (int i = 0; i < usage.size(); i++) {
      TokenUsage entry = usage.get(i);
      String at = "/usage/" + i;
      boolean intact = !cursor.isFaulted(at + "/provider") && !cursor.isFaulted(at + "/model");
      if (intact && !models.add(entry.provider() + "\0" + entry.model())) {
        String model = entry.model() == null ? "an unnamed model" : quote(entry.model());
        cursor.report(Rule.USAGE_ENTRY_PER_MODEL, at, "usage has a second entry for " + model);
      }
      sums(entry, at);
    }
  }

  private void sums(TokenUsage entry, String at) {
    Long input = cursor.isFaulted(at + "/inputTokens") ? null : entry.inputTokens();
    Long output = cursor.isFaulted(at + "/outputTokens") ? null : entry.outputTokens();
    if (input != null && UsageShares.cacheExceedsInput(entry)) {
      String message =
          UsageShares.cached(entry) + " cached tokens are more than inputTokens, which is " + input;
      cursor.report(Rule.USAGE_CACHE_WITHIN_INPUT, at + "/inputTokens", message);
    }
    if (output != null && UsageShares.reasoningExceedsOutput(entry)) {
      String message =
          entry.reasoningTokens()
              + " reasoning tokens are more than outputTokens, which is "
              + output;
      cursor.report(Rule.USAGE_REASONING_WITHIN_OUTPUT, at + "/outputTokens", message);
    }
    Long total = entry.totalTokens();
    if (total != null && input != null && output != null && total != input + output) {
      String sum = input + " in and " + output + " out make " + (input + output);
      cursor.report(
          Rule.USAGE_TOTAL_IS_SUM, at + "/totalTokens", "totalTokens is " + total + ", but " + sum);
    }
  }
}
