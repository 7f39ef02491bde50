package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Layer;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * What makes two findings in one source the same fault, for baselines and SARIF.
 *
 * <p>It is the rule, the event's type and the pointer, as in {@code emit-known-members
 * MESSAGES_SNAPSHOT /messages/#/model}. Lines, indexes, ids, severity and wording play no part, so
 * repeats of a fault share one. Users store these: a later release must give the same.
 */
public final class Fingerprint {
  private static final Pattern INDEX = Pattern.compile("/\\d+(?=/|$)");

  private Fingerprint() {}

  public static String of(Finding finding) {
    StringJoiner parts = new StringJoiner(" ").add(finding.rule().id());
    // A fault of order shows at whichever event comes next, which differs between recordings.
    if (finding.rule().layer() == Layer.SHAPE && finding.eventType() != null) {
      parts.add(finding.eventType());
    }
    String pointer = finding.pointer();
    if (pointer != null && !pointer.isEmpty()) {
      parts.add(INDEX.matcher(pointer).replaceAll("/#"));
    }
    return parts.toString();
  }
}
