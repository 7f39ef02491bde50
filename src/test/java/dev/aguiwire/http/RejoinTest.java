package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.failureOf;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.event.Event;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.RunLog;
import dev.aguiwire.http.TransportException.Kind;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RejoinTest {
  private static final String NUMBERED = numbered(STARTED + HELLO + FINISHED);

  private final AtomicInteger runs = new AtomicInteger();
  private final Agent counting =
      run -> {
        runs.incrementAndGet();
        for (int i = 0; i < 100; i++) {
          run.text("é" + i);
        }
        run.state(JsonObject.EMPTY.with("count", 100));
      };

  private static String numbered(String sse) {
    AtomicInteger id = new AtomicInteger();
    return Pattern.compile("data:")
        .matcher(sse)
        .replaceAll(match -> "id: " + id.incrementAndGet() + "\ndata:");
  }

  private static String before(String id) {
    return NUMBERED.substring(0, NUMBERED.indexOf("id: " + id));
  }

  @Test
  void cutsAtRandomBytesLoseAndDoubleNothingAndStartOneRun() throws Exception {
    Random random = new Random(6);
    try (AgentServer server = AgentEndpoint.of(AgentHost.of(counting)).serve(0);
        RawServer flaky =
            new RawServer(peer -> peer.relay(server.uri(), 300 + random.nextInt(900)))) {
      List<Event> events = readAll(AgentClient.of(flaky.uri()).withRejoin().open(INPUT));

      assertThat(events)
          .hasSize(105)
          .isEqualTo(
              readAll(AgentClient.of(server.uri()).follow(INPUT.threadId(), INPUT.runId(), 0)));
      assertThat(flaky.requests())
          .hasSizeGreaterThan(10)
          .filteredOn(peer -> peer.method().equals("POST"))
          .hasSize(1);
      assertThat(runs).hasValue(1);
    }
  }

  @Test
  void aClientCutOffFromOneReplicaEndsOnAnotherEvenOnAThreadThatTheHostNamed() throws Exception {
    RunLog log = RunLog.inMemory();
    AgentHost one = AgentHost.of(counting).withLog(log);
    AgentHost two = AgentHost.of(counting).withLog(log);
    try (AgentServer first = AgentEndpoint.of(one).serve(0);
        AgentServer second = AgentEndpoint.of(two).serve(0);
        RawServer dying =
            new RawServer(
                peer -> peer.relay(first.uri(), peer.method().equals("POST") ? 2000 : 0))) {
      AgentClient client =
          AgentClient.of(dying.uri()).withRejoin(RawServer.closedUri(), second.uri());

      Transcript transcript = client.run(INPUT.withThreadId(""));

      assertThat(transcript.outcome()).isEqualTo(RunOutcome.SUCCESS);
      assertThat(((AssistantMessage) transcript.messages().get(1)).content())
          .isEqualTo(IntStream.range(0, 100).mapToObj(i -> "é" + i).collect(Collectors.joining()));
      assertThat(transcript.state()).isEqualTo(JsonObject.EMPTY.with("count", 100));
      assertThat(runs).hasValue(1);
    }
  }

  @Test
  void aCutAtAnyByteIsMendedEvenByAServerThatStartsOver() throws Exception {
    String stream = NUMBERED.replace("\"delta\"", "\ndata: \"delta\"");
    AtomicInteger cut = new AtomicInteger();
    RawServer.Script script =
        peer -> {
          peer.beginStream();
          peer.chunk(peer.method().equals("POST") ? stream.substring(0, cut.get()) : stream);
          // A proxy may end the response cleanly, too.
          if (cut.get() % 2 == 0) {
            peer.chunk("");
          }
        };
    List<Event> expected = Recording.ofString(NUMBERED).events();
    try (RawServer server = new RawServer(script)) {
      AgentClient client = AgentClient.of(server.uri()).withRejoin();
      // Every byte of one frame and its neighbours' edges, then the last frame's end.
      IntStream cuts =
          IntStream.concat(
              IntStream.range(before("3").length() - 3, before("4").length() + 15),
              IntStream.rangeClosed(stream.length() - 4, stream.length()));
      cuts.forEach(
          at -> {
            cut.set(at);
            assertThat(readAll(client.open(INPUT))).as("cut at " + at).isEqualTo(expected);
          });
    }
  }

  @Test
  void aCutBeforeTheAnswerOrASilenceIsRejoinedToo() throws Exception {
    AtomicInteger requests = new AtomicInteger();
    RawServer.Script script =
        peer -> {
          switch (requests.incrementAndGet()) {
            case 1 -> peer.socket().close();
            case 2 -> peer.respond(503, "text/plain", "");
            case 3 -> {
              peer.beginStream();
              peer.chunk(before("3"));
              peer.awaitDisconnect();
            }
            default ->
                peer.respond(200, "text/event-stream", NUMBERED.substring(before("3").length()));
          }
        };
    try (RawServer server = new RawServer(script)) {
      AgentClient client =
          AgentClient.of(server.uri()).withRejoin().withIdleTimeout(Duration.ofMillis(700));

      assertThat(readAll(client.open(INPUT))).hasSize(5);
      assertThat(server.requests().get(3).head())
          .startsWith("GET /agent?threadId=t&runId=r ")
          .contains("Last-Event-ID: 2");
    }
  }

  @Test
  void withoutBeingAskedOrWithoutIdsTheClientDoesNotRejoin() throws Exception {
    try (RawServer withIds = RawServer.cuttingAfter(before("3"));
        RawServer someIds = RawServer.cuttingAfter(before("2") + HELLO)) {
      assertThat(failureOf(() -> AgentClient.of(withIds.uri()).run(INPUT)).kind())
          .isSameAs(Kind.CONNECTION_CUT);
      assertThat(failureOf(() -> AgentClient.of(someIds.uri()).withRejoin().run(INPUT)).kind())
          .isSameAs(Kind.CONNECTION_CUT);

      assertThat(withIds.requests()).hasSize(1);
      assertThat(someIds.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 503})
  void whenRejoiningFailsTheCutIsReportedWithWhatCame(int status) throws Exception {
    RawServer.Script script =
        peer -> {
          if (peer.method().equals("POST")) {
            peer.beginStream();
            peer.chunk(before("4"));
          } else {
            peer.respond(status, "text/plain", "");
          }
        };
    try (RawServer server = new RawServer(script)) {
      AgentClient client =
          AgentClient.of(server.uri())
              .withRejoin()
              .withRejoinTimeout(Duration.ofMillis(status == 404 ? 60_000 : 100));

      TransportException failure = failureOf(() -> client.run(INPUT));

      assertThat(failure.kind()).isSameAs(Kind.CONNECTION_CUT);
      assertThat(failure.getSuppressed()[0]).hasMessageContaining("status " + status);
      assertThat(failure.transcript().orElseThrow().messages()).hasSize(2);
    }
  }

  @Test
  void aRejoinedStreamThatBeginsWithoutIdsIsNotTakenForTheRest() throws Exception {
    RawServer.Script script =
        peer ->
            peer.respond(
                200,
                "text/event-stream",
                peer.method().equals("POST") ? before("2") : HELLO + "id: 5\n" + FINISHED);
    try (RawServer server = new RawServer(script)) {
      assertThat(AgentClient.of(server.uri()).withRejoin().run(INPUT).outcome())
          .isEqualTo(RunOutcome.TRUNCATED);
    }
  }

  @Test
  void aServerThatOnlyEverRepeatsItselfIsGivenUp() throws Exception {
    try (RawServer server = RawServer.cuttingAfter(before("3"))) {
      AgentClient client =
          AgentClient.of(server.uri()).withRejoin().withRejoinTimeout(Duration.ofMillis(100));

      assertThat(failureOf(() -> client.run(INPUT)).kind()).isSameAs(Kind.CONNECTION_CUT);
    }
  }
}
