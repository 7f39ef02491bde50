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

/** Writes pages, and has view-in-browser.mjs use them in Chromium. */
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
    for (Recording recording : Recording.find(Shared.path("recordings"))) {
      Path file = recording.path().orElseThrow();
      view("real-" + file.getParent().getFileName() + "-" + file.getFileName(), file);
    }

    String report =
        Programs.run(Programs.node("view-in-browser.mjs", folder.toString())).successfulOutput();

    assertThat(report).contains("pass 10", "fail 0");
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
