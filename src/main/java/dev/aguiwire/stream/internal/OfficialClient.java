package dev.aguiwire.stream.internal;

import dev.aguiwire.stream.Finding;

/**
 * Where {@code @ag-ui/client} is stricter than the specification; docs/departures.md has the list.
 */
public final class OfficialClient {
  private OfficialClient() {}

  /** The finding, saying so in its message too, since a log or an alert shows nothing else. */
  public static Finding fails(Finding finding) {
    String message = finding.message();
    String rest = message.endsWith("?") ? " The" : "; the";
    return finding
        .withMessage(message + rest + " official client fails on this")
        .withFailsOfficialClient(true);
  }
}
