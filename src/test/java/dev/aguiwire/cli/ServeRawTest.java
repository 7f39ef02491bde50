package dev.aguiwire.cli;

import static dev.aguiwire.cli.RawCall.INPUT;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code serve} as the counterpart of a client under test. */
@Timeout(60)
class ServeRawTest {
  @TempDir Path folder;

  private Path file(String name, String bytes) throws IOException {
    return Files.writeString(folder.resolve(name), bytes, ISO_8859_1);
  }

  @Test
  void everyFileIsSentByteForByteAndInTurn() throws Exception {
    List<Path> files =
        List.of(
            file("broken.sse", "\u00EF\u00BB\u00BF: hi\r\ndata: {\"type\":1}\r\n\r\ndata: \u00FF{"),
            file("empty.sse", ""),
            file("page.html", "<html>no events</html>"),
            Files.write(
                folder.resolve("run.pb"),
                Agui.pipe(STARTED + FINISHED, "convert", "--to=protobuf", "-").outBytes()));

    try (var serve =
        new Listening(Stream.concat(Stream.of("serve", "--raw"), files.stream()).toArray())) {
      for (Path file : files) {
        String[] answer =
            RawCall.post(serve.uri(), INPUT.replace("\"r\"", "\"mine\""))
                .rest()
                .split("\r\n\r\n", 2);

        assertThat(answer[1]).isEqualTo(Files.readString(file, ISO_8859_1));
        assertThat(answer[0])
            .contains("200 OK", file.endsWith("run.pb") ? "event+proto" : "text/event-stream");
      }
    }
  }

  @Test
  void ofAHarFileTheResponseIsSent() throws Exception {
    String sse = STARTED + "data: {\n\n";
    String har =
        """
        {"log":{"version":"1.2","entries":[{"request":{"method":"POST"},
         "response":{"status":200,"content":{"mimeType":"text/event-stream","text":%s}}}]}}
        """
            .formatted(JsonString.of(sse));

    try (var serve = new Listening("serve", "--raw", file("tab.har", har))) {
      assertThat(RawCall.post(serve.uri(), INPUT).rest()).endsWith("\r\n\r\n" + sse);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFaultsOfRequestsAreReportedThoseOfRefusedOnesToo(boolean raw) throws Exception {
    try (var serve = new Listening("serve", "--raw=" + raw, file("run.sse", STARTED + FINISHED))) {
      RawCall.post(serve.uri(), INPUT.replace("[]", "[],\"extra\":1")).rest();
      assertThat(serve.await("request 1: does not conform")).contains("/extra");

      String refused = RawCall.post(serve.uri(), "{\"threadId\":").rest();

      assertThat(refused).startsWith(raw ? "HTTP/1.1 200" : "HTTP/1.1 400");
      assertThat(serve.await("request 2: does not conform")).contains("input-required-fields");
    }
  }

  @Test
  void rawBytesHaveNoPace() throws IOException {
    assertThat(Agui.run("serve", "--raw", "--paced", file("run.sse", STARTED)).toString())
        .contains("exit 2", "--paced");
  }
}
