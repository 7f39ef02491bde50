package dev.aguiwire.cli;

import static dev.aguiwire.cli.Samples.BAD;
import static dev.aguiwire.cli.Samples.GOOD;
import static dev.aguiwire.cli.Samples.STARTED;
import static dev.aguiwire.cli.Samples.frame;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
  private static final String MALFORMED = STARTED + frame("{'type':'STEP_STARTED','stepName':7}");

  @TempDir Path folder;

  @Test
  void everyFormConvertsBackToTheSameBytesWhateverTheOrderOfEvents() {
    for (String form : List.of("sse", "jsonl", "json", "protobuf")) {
      Agui there = Agui.pipe(GOOD + BAD, "convert", "--to", form, "-");
      assertThat(there.status()).as(form).isZero();
      assertThat(Agui.pipe(there.outBytes(), "convert", "--to", "sse", "-").out())
          .isEqualTo(GOOD + BAD);
    }
  }

  @Test
  void aMalformedEventStopsItAfterThoseBeforeAreWritten() {
    Agui run = Agui.pipe(MALFORMED, "convert", "--to", "json", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Samples.at(run, "/0/type")).isEqualTo("\"RUN_STARTED\"");
    assertThat(run.err()).contains("event 1, line 3", "/stepName");
  }

  @Test
  void unknownMaterialIsKeptOrItsLossIsAnnounced() {
    String later = frame("{'type':'LATER','a':1.50}");
    assertThat(Agui.pipe(later, "convert", "--to", "sse", "-").out()).isEqualTo(later);
    assertThat(Agui.pipe(later, "convert", "--to", "protobuf", "-").err()).contains("1 event");
  }

  @Test
  void aFailureLeavesAGoodFileAsItWasAndNothingBesideIt() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "good");
    assertThat(Agui.pipe(MALFORMED, "convert", "--to", "sse", "-o", file, "-").status())
        .isEqualTo(1);
    assertThat(file).hasContent("good");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aFileIsConvertedInPlaceThroughALinkAndKeepsItsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("run"), GOOD);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    assertThat(Agui.run("convert", "--to", "jsonl", "-o", link, link).status()).isZero();
    assertThat(link).isSymbolicLink();
    assertThat(Files.readAllLines(file)).hasSize(3);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void noEventsGiveAnEmptyArrayAndAnEmptyFileGivesAMessage() {
    assertThat(Agui.pipe(": ping\n\n", "convert", "--to", "json", "-").out()).isEqualTo("[]\n");
    Agui empty = Agui.pipe("", "convert", "--to", "json", "-");
    assertThat(empty.status()).isEqualTo(1);
    assertThat(empty.err()).contains("empty");
  }
}
