package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.internal.report.Fingerprint;
import dev.aguiwire.stream.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static final String RAW = "{'type':'RAW','event':1}";

  /** Users' baselines hold these, so no line of the file may change. New ones go at its end. */
  @Test
  void theFixturesKeepTheirFingerprints() throws IOException {
    List<String> current = new ArrayList<>();
    for (Recording recording : Recording.find(Path.of("conformance-fixtures/invalid"))) {
      for (Finding finding : Checker.producer().check(recording).findings()) {
        current.add(recording.path().orElseThrow().getFileName() + ": " + Fingerprint.of(finding));
      }
    }

    assertThat(Files.readAllLines(Path.of("src/test/resources/fingerprints.txt")))
        .hasSizeGreaterThan(100)
        .isSubsetOf(current);
  }

  @Test
  void positionsIdsAndWordingPlayNoPart() {
    String message = "{'id':'%s','role':'user','content':''%s}";
    String snapshot = "{'type':'MESSAGES_SNAPSHOT','messages':[%s]}";
    String first = run(snapshot.formatted(message.formatted("a", ",'model':1")));
    String two = message.formatted("b", "") + "," + message.formatted("c", ",'model':2");

    assertThat(of(first))
        .containsExactly("emit-known-members MESSAGES_SNAPSHOT /messages/#/model")
        .isEqualTo(of(run(RAW, snapshot.formatted(two))))
        .containsExactly(Fingerprint.of(Streams.findings(first).get(0).withMessage("other")));
    assertThat(of(lines(START, FINISH, RAW)))
        .hasSize(1)
        .isEqualTo(of(lines(START, FINISH, "{'type':'STATE_SNAPSHOT','snapshot':{}}")));
  }

  @Test
  void anotherFieldOrEventTypeIsAnotherFault() {
    String faults =
        run(
            "{'type':'RAW','event':1,'model':1}",
            "{'type':'RAW','event':1,'vendor':1}",
            "{'type':'STATE_SNAPSHOT','snapshot':{},'model':1}",
            "{'type':'PROGRESS'}",
            "{'type':'HEARTBEAT'}");

    assertThat(of(faults)).hasSize(5).doesNotHaveDuplicates();
  }

  private static List<String> of(String text) {
    return Streams.findings(text).stream().map(Fingerprint::of).toList();
  }
}
