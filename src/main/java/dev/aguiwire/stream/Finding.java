package dev.aguiwire.stream;

import dev.aguiwire.internal.Text;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One breach of a {@link Rule}: what is wrong, where, and how to mend it.
 *
 * <p>Findings come from the checker and from a consumer's pipeline. The wording of a message may
 * improve between releases, so code should branch on the rule. Instances are immutable.
 */
public final class Finding {
  private final Rule rule;
  private final Severity severity;
  private final @Nullable Long event;
  private final @Nullable Long line;
  private final @Nullable String pointer;
  private final String message;
  private final @Nullable String mend;
  private final boolean failsConsumer;

  private Finding(
      Rule rule,
      Severity severity,
      @Nullable Long event,
      @Nullable Long line,
      @Nullable String pointer,
      String message,
      @Nullable String mend,
      boolean failsConsumer) {
    this.rule = rule;
    this.severity = severity;
    this.event = event;
    this.line = line;
    this.pointer = pointer;
    this.message = message;
    this.mend = mend;
    this.failsConsumer = failsConsumer;
  }

  /** Returns a finding with no position, and with the rule's own severity, mend and effect. */
  public static Finding of(Rule rule, String message) {
    Objects.requireNonNull(message, "message");
    return new Finding(
        rule, rule.severity(), null, null, null, message, null, rule.failsConsumer());
  }

  /** Returns the rule that was broken. */
  public Rule rule() {
    return rule;
  }

  /** Returns how much this finding weighs, which may differ from its rule's default. */
  public Severity severity() {
    return severity;
  }

  /**
   * Returns the index of the event at fault, counting from 0 over the events as recorded, before
   * chunks are expanded; or null if no one event is at fault.
   */
  public @Nullable Long event() {
    return event;
  }

  /** Returns the line on which the event or request begins, counting from 1; or null if unknown. */
  public @Nullable Long line() {
    return line;
  }

  /** Returns the JSON Pointer to the place within the event or request, or null if it has none. */
  public @Nullable String pointer() {
    return pointer;
  }

  /** Returns what is wrong, without the position. Quoted input is escaped and cut short. */
  public String message() {
    return message;
  }

  /** Returns what to change: advice for this very case if there is any, or else the rule's. */
  public String mend() {
    return mend != null ? mend : rule.mend();
  }

  /** Returns whether a conforming receiver gives up on the run because of this. */
  public boolean failsConsumer() {
    return failsConsumer;
  }

  /** Returns a copy filed under another rule, with the same severity and effect. */
  public Finding withRule(Rule rule) {
    Objects.requireNonNull(rule, "rule");
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy with this severity. */
  public Finding withSeverity(Severity severity) {
    Objects.requireNonNull(severity, "severity");
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy placed at the event with this index, counting from 0. */
  public Finding withEvent(long event) {
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy placed at this line, counting from 1. */
  public Finding withLine(long line) {
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy with this JSON Pointer, or with none if it is null. */
  public Finding withPointer(@Nullable String pointer) {
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy with this message. */
  public Finding withMessage(String message) {
    Objects.requireNonNull(message, "message");
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy with this advice in place of the rule's. */
  public Finding withMend(String mend) {
    Objects.requireNonNull(mend, "mend");
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  /** Returns a copy that says whether a conforming receiver gives up here. */
  public Finding withFailsConsumer(boolean failsConsumer) {
    return new Finding(rule, severity, event, line, pointer, message, mend, failsConsumer);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Finding that
        && rule.equals(that.rule)
        && severity == that.severity
        && Objects.equals(event, that.event)
        && Objects.equals(line, that.line)
        && Objects.equals(pointer, that.pointer)
        && message.equals(that.message)
        && Objects.equals(mend, that.mend)
        && failsConsumer == that.failsConsumer;
  }

  @Override
  public int hashCode() {
    return Objects.hash(rule.id(), event, line, pointer, message);
  }

  /** Returns one line with the severity, the rule's id, the message and the position. */
  @Override
  public String toString() {
    StringJoiner place = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (event != null) {
      place.add("event " + event);
    }
    if (line != null) {
      place.add("line " + line);
    }
    if (pointer != null && !pointer.isEmpty()) {
      place.add("at " + pointer);
    }
    return Text.safe(severity.id() + "[" + rule.id() + "]: " + message + place);
  }
}
