package dev.aguiwire.stream.internal;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import org.jspecify.annotations.Nullable;

/** Makes the engine's findings, each of which says outright whether a consumer fails on it. */
public final class Findings {
  private Findings() {}

  /** A breach at which a consumer rejects the stream. */
  public static Finding fatal(Rule rule, String pointer, String message) {
    return at(rule, pointer, message).withFailsConsumer(true);
  }

  /** A breach that a consumer warns about and gets past. */
  public static Finding tolerated(Rule rule, String pointer, String message) {
    return at(rule, pointer, message).withFailsConsumer(false);
  }

  private static Finding at(Rule rule, String pointer, String message) {
    Finding finding = Finding.of(rule, message);
    return pointer.isEmpty() ? finding : finding.withPointer(pointer);
  }

  /** Names an owner in a message. */
  public static String owner(@Nullable SubagentRunId tag) {
    return tag == null ? "the parent agent" : "subagent " + quote(tag.value());
  }
}
