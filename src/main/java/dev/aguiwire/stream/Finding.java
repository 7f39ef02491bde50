package dev.aguiwire.stream;

import dev.aguiwire.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One breach of a {@link Rule}: what is wrong, where, and how to fix it.
 *
 * <p>Findings come from the checker and from a consumer's pipeline. The wording of a message may
 * improve between releases, so code should branch on the rule. Instances are immutable.
 */
public final class Finding {
  private final Parts parts;

  /** Never changed once a finding holds them. */
  private static final class Parts {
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

    Parts(Rule rule, String message) {
      this.rule = rule;
      this.message = message;
      severity = rule.severity();
      failsConsumer = rule.failsConsumer();
    }

    Parts(Parts other) {
      this(other.rule, other.message);
      severity = other.severity;
      failsConsumer = other.failsConsumer;
      failsOfficialClient = other.failsOfficialClient;
      eventType = other.eventType;
      event = other.event;
      line = other.line;
      pointer = other.pointer;
      itemId = other.itemId;
      fix = other.fix;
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

  private Finding(Parts parts) {
    this.parts = parts;
  }

  /** Returns a finding with no position, and with the rule's own severity, fix and effect. */
  public static Finding of(Rule rule, String message) {
    return new Finding(new Parts(rule, Objects.requireNonNull(message, "message")));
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
    Parts copy = new Parts(parts);
    copy.rule = Objects.requireNonNull(rule, "rule");
    return new Finding(copy);
  }

  /** Returns a copy with this severity. */
  public Finding withSeverity(Severity severity) {
    Parts copy = new Parts(parts);
    copy.severity = Objects.requireNonNull(severity, "severity");
    return new Finding(copy);
  }

  /** Returns a copy placed at the event with this index, counting from 0. */
  public Finding withEvent(long event) {
    Parts copy = new Parts(parts);
    copy.event = event;
    return new Finding(copy);
  }

  /**
   * Returns a copy with this {@linkplain #eventType() event type}.
   *
   * @since 1.1
   */
  public Finding withEventType(String eventType) {
    Parts copy = new Parts(parts);
    copy.eventType = Objects.requireNonNull(eventType, "eventType");
    return new Finding(copy);
  }

  /** Returns a copy placed at this line, counting from 1. */
  public Finding withLine(long line) {
    Parts copy = new Parts(parts);
    copy.line = line;
    return new Finding(copy);
  }

  /** Returns a copy with this JSON Pointer, or with none if it is null. */
  public Finding withPointer(@Nullable String pointer) {
    Parts copy = new Parts(parts);
    copy.pointer = pointer;
    return new Finding(copy);
  }

  /**
   * Returns a copy with this {@linkplain #itemId() item id}.
   *
   * @since 1.1
   */
  public Finding withItemId(String itemId) {
    Parts copy = new Parts(parts);
    copy.itemId = Objects.requireNonNull(itemId, "itemId");
    return new Finding(copy);
  }

  /** Returns a copy with this message. */
  public Finding withMessage(String message) {
    Parts copy = new Parts(parts);
    copy.message = Objects.requireNonNull(message, "message");
    return new Finding(copy);
  }

  /** Returns a copy with this advice in place of the rule's. */
  public Finding withMend(String mend) {
    Parts copy = new Parts(parts);
    copy.fix = Objects.requireNonNull(mend, "mend");
    return new Finding(copy);
  }

  /** Returns a copy that says whether a conforming receiver gives up here. */
  public Finding withFailsConsumer(boolean failsConsumer) {
    Parts copy = new Parts(parts);
    copy.failsConsumer = failsConsumer;
    return new Finding(copy);
  }

  /**
   * Returns a copy that says whether {@linkplain #failsOfficialClient() the official client fails}.
   *
   * @since 1.1
   */
  public Finding withFailsOfficialClient(boolean failsOfficialClient) {
    Parts copy = new Parts(parts);
    copy.failsOfficialClient = failsOfficialClient;
    return new Finding(copy);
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
