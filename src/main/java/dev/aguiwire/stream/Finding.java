package dev.aguiwire.stream;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.internal.Copyable;
import dev.aguiwire.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One breach of a {@link Rule}: what is wrong, where, and how to fix it.
 *
 * <p>Findings come from the checker and from a consumer's pipeline. The wording of a message may
 * improve between releases, so code should branch on the rule. Instances are immutable.
 */
public final class Finding {
  private final Details parts;

  /** Never changed once a finding holds them. */
  private static final class Details extends Copyable<Details> {
    Rule rule;
    Severity severity;
    String message;
    boolean failsConsumer;
    boolean failsOfficialClient;
    @Nullable String eventType;
    @Nullable Long event;
    @Nullable Long line;
    @Nullable String pointer;
    @Nullable String itemId;
    @Nullable String fix;

    Details(Rule rule, String message) {
      this.rule = rule;
      this.message = message;
      severity = rule.severity();
      failsConsumer = rule.failsConsumer();
    }

    List<?> values() {
      return Arrays.asList(
          rule.id(),
          severity.id(),
          message,
          failsConsumer,
          failsOfficialClient,
          eventType,
          event,
          line,
          pointer,
          itemId,
          fix);
    }
  }

  private Finding(Details parts) {
    this.parts = parts;
  }

  /** Returns a finding with no position, and with the rule's own severity, fix and effect. */
  public static Finding of(Rule rule, String message) {
    return new Finding(new Details(rule, requireNonNull(message, "message")));
  }

  /** Returns the rule that was broken. */
  public Rule rule() {
    return parts.rule;
  }

  /** Returns how much this finding weighs, which may differ from its rule's default. */
  public Severity severity() {
    return parts.severity;
  }

  /**
   * Returns the index of the event at fault, counting from 0 over the events as recorded, before
   * chunks are expanded; or null if no one event is at fault.
   */
  public @Nullable Long event() {
    return parts.event;
  }

  /**
   * Returns the {@code type} of the event at fault as it was recorded, cut short if it is very
   * long; or null where the checker has not noted one.
   *
   * @since 1.1
   */
  public @Nullable String eventType() {
    return parts.eventType;
  }

  /** Returns the line on which the event or request begins, counting from 1; or null if unknown. */
  public @Nullable Long line() {
    return parts.line;
  }

  /** Returns the JSON Pointer to the place within the event or request, or null if it has none. */
  public @Nullable String pointer() {
    return parts.pointer;
  }

  /**
   * Returns the id of the message, call, span or subagent at fault, or the name of the step; or
   * null where none is noted. A finding on the order of an item's events has one.
   *
   * @since 1.1
   */
  public @Nullable String itemId() {
    return parts.itemId;
  }

  /** Returns what is wrong, without the position. Quoted input is escaped and cut short. */
  public String message() {
    return parts.message;
  }

  /** Returns what to change: advice for this very case if there is any, or else the rule's. */
  public String mend() {
    return parts.fix != null ? parts.fix : parts.rule.mend();
  }

  /** Returns whether a conforming receiver gives up on the run because of this. */
  public boolean failsConsumer() {
    return parts.failsConsumer;
  }

  /**
   * Returns whether the official TypeScript client, {@code @ag-ui/client} 1.0.5, fails on this
   * although the specification has a consumer carry on.
   *
   * @since 1.1
   */
  public boolean failsOfficialClient() {
    return parts.failsOfficialClient;
  }

  /** Returns a copy filed under another rule, with the same severity and effect. */
  public Finding withRule(Rule rule) {
    return with(copy -> copy.rule = requireNonNull(rule, "rule"));
  }

  /** Returns a copy with this severity. */
  public Finding withSeverity(Severity severity) {
    return with(copy -> copy.severity = requireNonNull(severity, "severity"));
  }

  /** Returns a copy placed at the event with this index, counting from 0. */
  public Finding withEvent(long event) {
    return with(copy -> copy.event = event);
  }

  /**
   * Returns a copy with this {@linkplain #eventType() event type}.
   *
   * @since 1.1
   */
  public Finding withEventType(String eventType) {
    return with(copy -> copy.eventType = requireNonNull(eventType, "eventType"));
  }

  /** Returns a copy placed at this line, counting from 1. */
  public Finding withLine(long line) {
    return with(copy -> copy.line = line);
  }

  /** Returns a copy with this JSON Pointer, or with none if it is null. */
  public Finding withPointer(@Nullable String pointer) {
    return with(copy -> copy.pointer = pointer);
  }

  /**
   * Returns a copy with this {@linkplain #itemId() item id}.
   *
   * @since 1.1
   */
  public Finding withItemId(String itemId) {
    return with(copy -> copy.itemId = requireNonNull(itemId, "itemId"));
  }

  /** Returns a copy with this message. */
  public Finding withMessage(String message) {
    return with(copy -> copy.message = requireNonNull(message, "message"));
  }

  /** Returns a copy with this advice in place of the rule's. */
  public Finding withMend(String mend) {
    return with(copy -> copy.fix = requireNonNull(mend, "mend"));
  }

  /** Returns a copy that says whether a conforming receiver gives up here. */
  public Finding withFailsConsumer(boolean failsConsumer) {
    return with(copy -> copy.failsConsumer = failsConsumer);
  }

  /**
   * Returns a copy that says whether {@linkplain #failsOfficialClient() the official client fails}.
   *
   * @since 1.1
   */
  public Finding withFailsOfficialClient(boolean failsOfficialClient) {
    return with(copy -> copy.failsOfficialClient = failsOfficialClient);
  }

  private Finding with(Consumer<Details> change) {
    return new Finding(parts.with(change));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Finding that && parts.values().equals(that.parts.values());
  }

  @Override
  public int hashCode() {
    return parts.values().hashCode();
  }

  /** Returns one line with the severity, the rule's id, the message and the position. */
  @Override
  public String toString() {
    StringJoiner place = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (parts.event != null) {
      place.add("event " + parts.event);
    }
    if (parts.line != null) {
      place.add("line " + parts.line);
    }
    String pointer = parts.pointer;
    if (pointer != null && !pointer.isEmpty()) {
      place.add("at " + pointer);
    }
    return Text.safe(severity().id() + "[" + rule().id() + "]: " + message() + place);
  }
}
