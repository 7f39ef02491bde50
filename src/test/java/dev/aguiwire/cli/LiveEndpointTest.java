package dev.aguiwire.cli;

import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.SavedForms;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.http.RawServer;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check}, {@code replay} and {@code record} with a URL. */
@Timeout(60)
class LiveEndpointTest {
  private static final String RUN = STARTED + HELLO + FINISHED;
  private static final String TOKEN = "s3cr3t-t0ken";
  private static final Agent ECHO =
      run -> run.text("You said " + ((UserMessage) run.input().messages().get(0)).content().text());

  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void writeInput() throws IOException {
    input =
        Files.writeString(
            folder.resolve("request.json"), "{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}");
    output = folder.resolve("run.sse");
  }

  private List<String> rules(RawServer.Script script, String... flags) throws IOException {
    try (RawServer server = new RawServer(script)) {
      List<Object> arguments =
          new ArrayList<>(List.of("check", "--format=json", "--input", input, server.uri()));
      arguments.addAll(List.of(flags));
      Agui check = Agui.run(arguments.toArray());
      JsonArray findings = (JsonArray) check.json().find("/recordings/0/findings").orElseThrow();
      assertThat(check.status())
          .as(check.toString())
          .isEqualTo(findings.elements().isEmpty() ? 0 : 1);
      return findings.elements().stream()
          .map(finding -> ((JsonString) finding.find("/rule").orElseThrow()).value())
          .toList();
    }
  }

  @Test
  void ourEndpointPassesOnBothWiresAndRefusesTheProbes() throws IOException {
    try (AgentServer server = AgentEndpoint.of(ECHO).withProtobuf().serve(0)) {
      for (Agui check :
          List.of(
              Agui.run("check", "--probe", server.uri()),
              Agui.run("check", "--protobuf", server.uri()))) {
        assertThat(check.status()).as(check.toString()).isZero();
      }
      assertThat(Agui.run("replay", "--message", "boo", server.uri()).out())
          .contains("You said boo");
    }
  }

  @Test
  void aWrongStatusOrContentTypeIsOneFinding() throws IOException {
    assertThat(rules(peer -> peer.respond(200, "text/event-stream; charset=utf-8", RUN))).isEmpty();
    assertThat(rules(peer -> peer.respond(201, "text/event-stream", RUN)))
        .containsExactly("sse-response-shape");
    assertThat(rules(peer -> peer.respond(200, "application/json", RUN)))
        .containsExactly("sse-response-shape");
    assertThat(rules(peer -> peer.respond(200, "text/html", "<p>\n<p>\n")))
        .containsExactly("sse-response-shape", "run-ends-with-terminal-event");
  }

  @Test
  void aLastEventWithNoBlankLineDrawsAWarning() throws IOException {
    assertThat(
            rules(
                peer -> peer.respond(200, "text/event-stream", RUN.stripTrailing() + "\n"),
                "--fail-on=warning"))
        .containsExactly("sse-last-event-ends-with-blank-line");
  }

  @Test
  void aRefusedRequestIsExplainedAsOne() throws IOException {
    String detail = "{\"detail\":[{\"loc\":[\"body\",\"state\"],\"msg\":\"Field required\"}]}";
    try (RawServer server = new RawServer(peer -> peer.respond(422, "application/json", detail))) {
      Agui check = Agui.run("check", server.uri());

      assertThat(check.status()).isEqualTo(2);
      assertThat(check.out().replaceAll("\\s+", " "))
          .contains("status 422", "Field required", "refused the request's body", "--input")
          .doesNotContain("exists and can be read");
    }
  }

  @Test
  void anInputFileMayBeGzippedAndInUtf16() throws IOException {
    Files.write(input, SavedForms.gzip(Files.readString(input).getBytes(UTF_16)));

    assertThat(rules(peer -> peer.respond(200, "text/event-stream", RUN))).isEmpty();
  }

  @Test
  void nothingOnTheWireIsTakenForWrapping() throws IOException {
    try (RawServer server = RawServer.streaming(RUN.replace("data:", "\033[1mdata:"))) {
      assertThat(Agui.run("replay", server.uri()).status()).isOne();
    }
  }

  @Test
  void aRepeatedInputDrawsAWarning() throws IOException {
    Files.writeString(output, RUN);

    Agui twice = Agui.run("check", "--input", "other.json", "--input", input, output);

    assertThat(twice.status()).isZero();
    assertThat(twice.err()).contains("warning: --input is given more than once", input.toString());
    assertThat(Agui.run("check", "--input", input, output).err()).isEmpty();
  }

  @Test
  void protobufMustBeAskedForAndBareOfParameters() throws IOException {
    String type = WireFormat.PROTOBUF.mediaType();

    assertThat(rules(peer -> peer.respond(200, type, ""))).contains("proto-otherwise-sse");
    assertThat(rules(peer -> peer.respond(200, type + ";charset=UTF-8", ""), "--protobuf"))
        .contains("proto-content-type-exact")
        .doesNotContain("proto-otherwise-sse");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 60_000})
  void aResponseLeftOpenIsAFindingWithOrWithoutKeepAlives(int keepAliveMillis) throws IOException {
    RawServer.Script lingering =
        peer -> {
          peer.beginStream();
          peer.chunk(RUN);
          while (true) {
            Thread.sleep(keepAliveMillis);
            peer.chunk(":\n\n");
          }
        };

    assertThat(rules(lingering, "--idle-timeout=0.5")).containsExactly("sse-closed-after-last-run");
  }

  @Test
  void aCutIsATruncatedRun() throws IOException {
    RawServer.Script cutting =
        peer -> {
          peer.beginStream();
          peer.chunk(STARTED + HELLO);
        };

    assertThat(rules(cutting)).containsExactly("run-ends-with-terminal-event");
    try (RawServer server = new RawServer(cutting)) {
      Agui replay = Agui.run("replay", "--format=json", server.uri());
      assertThat(replay.out()).contains("Hello", "truncated");
    }
  }

  @Test
  void aServerThatRunsWhateverItIsSentFailsTheProbes() throws IOException {
    assertThat(rules(peer -> peer.respond(200, "text/event-stream", RUN), "--probe"))
        .containsExactlyInAnyOrder("http-refusal-is-status", "input-malformed-refused");
  }

  @Test
  void anEndpointThatCannotBeRunIsExitStatusTwoAndShowsNoCredential() throws IOException {
    try (RawServer refusing = new RawServer(peer -> peer.respond(401, "text/plain", peer.head()))) {
      List<String> urls =
          List.of(
              RawServer.closedUri() + "?key=" + TOKEN,
              refusing.uri() + "?key=" + TOKEN,
              refusing.uri().toString().replace("//", "//ann:" + TOKEN + "@"));
      for (String url : urls) {
        for (Agui run :
            List.of(
                Agui.run("check", "--format=json", url),
                Agui.run("replay", "--format=json", url),
                Agui.run("record", url, "-o", output))) {
          assertThat(run.status()).as(run.toString()).isEqualTo(2);
          assertThat(run.toString()).doesNotContain(TOKEN, "internal error");
        }
      }
    }
    assertThat(output).doesNotExist();
  }

  @Test
  void recordSavesTheBytesAsTheyCameWithTheRequestBesideThem() throws IOException {
    String faulty = ": hi\r\n" + RUN + "data: [DONE]\n\n";
    try (RawServer server = RawServer.streaming(faulty)) {
      assertThat(Agui.run("record", server.uri(), "-o", output).status()).isZero();

      assertThat(Files.readString(output)).isEqualTo(faulty);
      assertThat(folder.resolve("run.input.json")).hasContent(server.requests().get(0).body());
      assertThat(Agui.run("record", server.uri(), "-o", "-").out()).isEqualTo(faulty);
    }
  }

  @Test
  void aCredentialThatTheServerEchoesIsNotRecorded() throws IOException {
    Path headers =
        Files.writeString(
            folder.resolve("headers"), "\uFEFFAuthorization: Bearer " + TOKEN + "\r\n\r\n");
    try (RawServer server = RawServer.streaming(RUN.replace("Hello", TOKEN))) {
      Agui.run("record", server.uri(), "-H", "@" + headers, "--input", input, "-o", output);

      assertThat(server.requests().get(0).head()).contains("Authorization: Bearer " + TOKEN);
      assertThat(Files.readString(output))
          .isEqualTo(RUN.replace("Hello", "*".repeat(TOKEN.length())));
    }
  }

  @Test
  void aHeaderThatRepeatsTheThreadIdCausesNoFinding() throws IOException {
    Files.writeString(input, Files.readString(input).replace("\"t\"", "\"thread-1\""));
    String run = RUN.replace("\"t\"", "\"thread-1\"");

    assertThat(
            rules(peer -> peer.respond(200, "text/event-stream", run), "-H", "X-Session: thread-1"))
        .isEmpty();
  }

  @Test
  void aCutLeavesTheGoodFileAndSavesWhatCameBesideIt() throws IOException {
    Files.writeString(output, RUN);
    try (RawServer server = RawServer.cuttingAfter(STARTED)) {
      assertThat(Agui.run("record", server.uri(), "-o", output).status()).isEqualTo(2);
    }

    assertThat(Files.readString(output)).isEqualTo(RUN);
    assertThat(Files.readString(folder.resolve("run.sse.partial"))).isEqualTo(STARTED);
  }

  @Test
  void nothingIsSentWhenTheCommandLineIsAtFault() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.json"), "{\"threadId\":1}");
    try (RawServer server = RawServer.streaming(RUN)) {
      for (Agui run :
          List.of(
              Agui.run("record", server.uri(), "-o", folder.resolve("missing/run.sse")),
              Agui.run("record", server.uri(), "-o", output, "--input", bad),
              Agui.run("record", server.uri(), "-o", output, "--idle-timeout=0"),
              Agui.run("record", server.uri(), "-o", output, "-H", "Bearer " + TOKEN))) {
        assertThat(run.status()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).doesNotContain(TOKEN, "internal error");
      }
      assertThat(server.requests()).isEmpty();
    }
  }
}
