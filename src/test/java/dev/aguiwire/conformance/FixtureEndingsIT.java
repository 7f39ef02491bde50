package dev.aguiwire.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the endings in the fixtures' expected files to the official client. */
class FixtureEndingsIT {
  /** Each difference, and the words under which docs/departures.md lists it. */
  private static final Map<String, String> DEPARTURES =
      Map.of(
          "activity-content-stays-object: messages", "`activity-content-stays-object`",
          "encrypted-subtype-unknown-dropped: outcome", "`encrypted-subtype-unknown-dropped`",
          "proto-partial-frame-is-truncation: outcome", "`proto-partial-frame-is-truncation`",
          "sse-lf-line-endings: outcome", "CR and CRLF in SSE",
          "subagent-tag-not-null: outcome messages", "`subagent-tag-not-null`",
          "tool-call-sent-once: messages", "`tool-reopen-appends`");

  @Test
  void theOfficialClientEndsAsExpectedButForListedDepartures() throws IOException {
    ProcessBuilder client = Programs.node("consume-fixtures.mjs", "conformance-fixtures");

    List<String> lines = new ArrayList<>(Programs.run(client).successfulOutput().lines().toList());

    int compared = Integer.parseInt(lines.remove(lines.size() - 1).replace(" compared", ""));
    assertThat(compared).isGreaterThanOrEqualTo(138);
    assertThat(lines)
        .map(line -> line.replace("invalid/", ""))
        .containsExactlyInAnyOrderElementsOf(DEPARTURES.keySet());
    assertThat(Files.readString(Path.of("docs/departures.md"))).contains(DEPARTURES.values());
  }
}
