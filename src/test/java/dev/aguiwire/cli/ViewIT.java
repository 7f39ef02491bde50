package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.TranscriptListener;
import dev.aguiwire.testing.Programs;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes pages, and has scripts use them in Chromium. */
class ViewIT {
  @TempDir Path folder;

  @Test
  void thePagesWorkInABrowser() throws IOException {
    view("run", ViewRecordings.RUN);
    view("states", ViewRecordings.STATES);
    view("markup", ViewRecordings.markup());
    view("long", ViewRecordings.turns(10_000));
    Files.writeString(folder.resolve("states.json"), statesAfterEachEvent().toString());
    Files.writeString(folder.resolve("markup.txt"), ViewRecordings.MARKUP);
    viewRealRecordings();

    String report =
        Programs.run(Programs.node("view-in-browser.mjs", folder.toString())).successfulOutput();

    assertThat(report).contains("pass 10", "fail 0");
  }

  @Test
  void whatMattersIsInSightOnASmallScreen() throws IOException {
    viewRealRecordings();
    try (var cases = Files.newDirectoryStream(Shared.path("viewer-cases"), "*.sse")) {
      cases.forEach(this::view);
    }
    for (String fixture :
        List.of("interrupt-and-resume.jsonl", "subagents.sse", "parallel-tool-calls.sse")) {
      view(Path.of("conformance-fixtures", "valid", fixture));
    }
    Files.writeString(folder.resolve("repeated-name.input.json"), ViewRecordings.REQUEST);
    view("repeated-name", ViewRecordings.REPEATED_NAME);
    view("large-state", ViewRecordings.largeState());

    String report =
        Programs.run(Programs.node("view-cases.mjs", folder.toString())).successfulOutput();

    assertThat(report).contains("pass 13", "fail 0");
  }

  private void viewRealRecordings() {
    for (Recording recording : Recording.find(Shared.path("recordings"))) {
      Path file = recording.path().orElseThrow();
      view("real-" + file.getParent().getFileName() + "-" + file.getFileName(), file);
    }
  }

  private void view(Path recording) {
    view(recording.getFileName().toString().replaceFirst("\\.\\w+$", ""), recording);
  }

  private static JsonArray statesAfterEachEvent() {
    PipelineSession session = Pipeline.standard().open(TranscriptListener.NONE);
    List<JsonValue> states = new ArrayList<>();
    for (String line : ViewRecordings.STATES.lines().toList()) {
      session.accept(JsonValue.parse(line));
      states.add(session.transcript().state());
    }
    assertThat(states.stream().distinct()).hasSize(9);
    return JsonArray.of(states);
  }

  private void view(String name, String recording) throws IOException {
    view(name, Files.writeString(folder.resolve(name + ".jsonl"), recording));
  }

  private void view(String name, Path recording) {
    var result =
        Agui.run("view", recording.toString(), "-o", folder.resolve(name + ".html").toString());
    assertThat(result.status()).as(result.err()).isIn(0, 1);
  }
}
