package dev.aguiwire.cli;

import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.event.Event;
import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.Conversation;
import dev.aguiwire.http.RawServer;
import dev.aguiwire.http.TransportException;
import dev.aguiwire.http.internal.standin.RecordedTurn;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolMessage;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Shared;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ServeCommandTest {
  private static final RunAgentInput REQUEST = RunAgentInput.of("mine", "run-9", List.of());
  private static final String CALL =
      """
      data: {"type":"TOOL_CALL_START","toolCallId":"c","toolCallName":"look","parentMessageId":"a"}

      data: {"type":"TOOL_CALL_END","toolCallId":"c"}

      data: {"type":"TOOL_CALL_RESULT","messageId":"b","toolCallId":"c","content":"a"}

      data: {"type":"STATE_SNAPSHOT","snapshot":{"id":"a"}}

      """;

  @TempDir Path folder;

  @AutoClose("shutdownNow")
  private final ExecutorService command = Executors.newSingleThreadExecutor();

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private AgentClient serve(Object... arguments) throws IOException {
    PipedOutputStream out = new PipedOutputStream();
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(new PipedInputStream(out), UTF_8));
    Object[] all = Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(arguments)).toArray();
    command.execute(() -> Agui.runWith(out, System.err, all));
    String url = lines.readLine();
    assertThat(url).matches("http://127\\.0\\.0\\.1:\\d+/");
    return AgentClient.of(url + "any/path");
  }

  @Test
  void theLastRunTakesTheRequestsIdsAndEarlierOnesItsThread() throws IOException {
    String earlier = (STARTED + FINISHED).replace("\"r\"", "\"r0\"");
    List<Event> events = new ArrayList<>();

    serve(file("run.sse", earlier + STARTED + HELLO + FINISHED)).open(REQUEST).forEach(events::add);

    assertThat(Checker.producer().withInput(REQUEST).check(events).findings()).isEmpty();
    assertThat(Pipeline.standard().replay(events).runs())
        .extracting(run -> run.threadId() + "/" + run.runId())
        .containsExactly("mine/r0", "mine/run-9");
  }

  @Test
  void eachThreadGetsTheTurnsInOrderAndARepeatedTurnHasNewIds() throws IOException {
    AgentClient client =
        serve(
            file("1.sse", STARTED + HELLO + CALL + FINISHED),
            file("2.sse", STARTED + HELLO.replace("Hello", "Again") + FINISHED));
    Conversation conversation = client.conversation();

    conversation.send("1");
    assertThat(client.conversation().send("1").messages()).hasSize(3);
    conversation.send("2");
    Transcript transcript = conversation.send("3");

    assertThat(transcript.messages()).hasSize(8).extracting(Message::id).doesNotHaveDuplicates();
    assertThat(transcript.messages())
        .filteredOn(AssistantMessage.class::isInstance)
        .extracting(message -> ((AssistantMessage) message).content())
        .containsExactly("Hello", "Again", "Hello");
    ToolMessage result = (ToolMessage) transcript.messages().get(7);
    assertThat(result.toolCallId())
        .isNotEqualTo(ToolCallId.of("c"))
        .isEqualTo(((AssistantMessage) transcript.messages().get(6)).toolCalls().get(0).id());
    assertThat(result.content().text()).isEqualTo("a");
    assertThat(transcript.state()).isEqualTo(JsonObject.EMPTY.with("id", "a"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRecordedPaceIsKeptOnlyWhenAsked(boolean paced) throws IOException {
    long gap = paced ? 200 : 3_600_000;
    String slow = FINISHED.replace("}", ",\"timestamp\":" + (1000 + gap) + "}");
    AgentClient client =
        serve(
            "--paced=" + paced,
            file("run.sse", STARTED.replace("}", ",\"timestamp\":1000}") + slow));

    long start = System.nanoTime();
    Transcript transcript = client.withIdleTimeout(Duration.ofSeconds(4)).run(REQUEST);

    assertThat(transcript.outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(paced ? gap : 0));
  }

  @Test
  void aDelayHoldsBackTheNextEvent() throws IOException {
    AgentClient client = serve("--delay=3600000", file("run.sse", STARTED + FINISHED));

    assertThatExceptionOfType(TransportException.class)
        .isThrownBy(() -> client.withIdleTimeout(Duration.ofMillis(500)).run(REQUEST))
        .matches(failure -> failure.kind().equals(TransportException.Kind.IDLE_TIMEOUT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"copilotkit-runtime-1.85", "mastra-2.0", "aimock-1.44", "ag-ui-dotnet"})
  void realRecordingsConformAsWellWhenServedAndWhenServedAgain(String producer) {
    Checker checker = Checker.consumer();
    List<Recording> recordings = Recording.find(Shared.path("recordings/" + producer));
    assertThat(recordings).isNotEmpty();
    for (Recording recording : recordings) {
      Transcript recorded = Pipeline.standard().replay(recording.events());
      RecordedTurn turn = new RecordedTurn(recording.events());
      RunAgentInput again = REQUEST.withMessages(recorded.messages());

      for (RunAgentInput request : List.of(REQUEST, again)) {
        List<Event> served = turn.answerTo(request);
        assertThat(checker.check(served).conforms())
            .as(recording.name())
            .isEqualTo(checker.check(recording.events()).conforms());
        assertThat(Pipeline.standard().replay(served).lastRun().orElseThrow().runId())
            .isEqualTo(REQUEST.runId());
      }
    }
  }

  @Test
  void whatCannotBeServedIsSaidAtOnce() throws IOException {
    Path run = file("run.sse", STARTED + FINISHED);
    try (RawServer taken = RawServer.streaming("")) {
      assertThat(Agui.run("serve", "--port", taken.uri().getPort(), run).toString())
          .contains("exit 2", "--port");
    }
    assertThat(Agui.run("serve", "--port=70000", run).status()).isEqualTo(2);
    assertThat(Agui.run("serve", "--allow-origin=localhost", run).toString())
        .contains("exit 2", "expected an origin");
    assertThat(Agui.run("serve", file("empty.sse", "")).status()).isEqualTo(2);
    assertThat(
            Agui.run("serve", file("bad.sse", "data: {\"type\":\"RUN_STARTED\"}\n\n")).toString())
        .contains("exit 1", "agui repair");
  }
}
