package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.ReasoningMessageContentEvent;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.TextMessageContentEvent;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.stream.Middleware;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RelayTest {
  private static final String CHUNK =
      "data: {\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"a\",\"delta\":\"Hello\"}\n\n";
  private static final String LATER = "data: {\"type\":\"ACME_LATER\",\"n\":1}\n\n";
  private static final Middleware REDACTOR =
      (event, next) -> {
        if (event instanceof TextMessageContentEvent text) {
          next.accept(TextMessageContentEvent.of(text.messageId(), "***"));
        } else if (!(event instanceof ReasoningMessageContentEvent)) {
          next.accept(event);
        }
      };
  private static final Pipeline EARLY = Pipeline.standard().withMiddleware(() -> REDACTOR);
  private static final Pipeline LATE =
      Pipeline.standard().withMiddlewareAfterExpansion(() -> REDACTOR);

  @AutoClose private final Servers servers = new Servers();
  @AutoClose private final Logs logs = Logs.of(AgentEndpoint.class);

  private String relayed(RawServer upstream, Pipeline pipeline) throws Exception {
    try (upstream) {
      AgentEndpoint relay = AgentEndpoint.relaying(AgentClient.of(upstream.uri()));
      return post(servers.serve(relay.withPipeline(pipeline)), BODY).body();
    }
  }

  private String relayed(String events, Pipeline pipeline) throws Exception {
    return relayed(RawServer.streaming(STARTED + events + FINISHED), pipeline);
  }

  @Test
  void middlewareRunsAndWhatItLeavesAloneGoesOnAsItCame() throws Exception {
    String body = relayed(HELLO + LATER, EARLY);

    assertThat(body).contains("***", LATER, "RUN_FINISHED").doesNotContain("Hello");
    assertThat(relayed(CHUNK, EARLY)).contains("TEXT_MESSAGE_CHUNK");
  }

  @Test
  void middlewareAfterExpansionAlsoSeesWhatCameInChunks() throws Exception {
    String body = relayed(CHUNK, LATE);

    assertThat(body).contains("***").doesNotContain("Hello");
    Conformance.assertConforms(body);
  }

  @Test
  void aRetiredShapeDoesNotSlipPastMiddleware() throws Exception {
    String thinking =
        """
        data: {"type":"THINKING_TEXT_MESSAGE_START"}

        data: {"type":"THINKING_TEXT_MESSAGE_CONTENT","delta":"private"}

        data: {"type":"THINKING_TEXT_MESSAGE_END"}

        """;

    assertThat(relayed(thinking, EARLY)).contains("RUN_FINISHED").doesNotContain("private");
    assertThat(relayed(thinking, Pipeline.standard())).contains(thinking);
  }

  @Test
  void aConsumerRunsMiddlewareAfterExpansionAndStillRejectsABadChunk() throws Exception {
    try (RawServer good = RawServer.streaming(STARTED + CHUNK + FINISHED);
        RawServer bad =
            RawServer.streaming(STARTED + CHUNK.replace("\"messageId\":\"a\",", "") + FINISHED)) {
      Transcript transcript = AgentClient.of(good.uri()).withPipeline(LATE).run(INPUT);

      assertThat(transcript.outcome()).isEqualTo(RunOutcome.SUCCESS);
      assertThat(((AssistantMessage) transcript.messages().get(1)).content()).isEqualTo("***");
      assertThat(AgentClient.of(bad.uri()).withPipeline(LATE).run(INPUT).outcome())
          .isEqualTo(RunOutcome.REJECTED);
    }
  }

  @Test
  void middlewareThatFailsLetsNothingMorePast() throws Exception {
    Middleware throwing =
        (event, next) -> next.accept(event instanceof TextMessageContentEvent ? fail() : event);
    Middleware garbling =
        (event, next) -> {
          next.accept(event);
          next.accept(JsonObject.EMPTY);
        };

    for (Middleware broken : List.of(throwing, garbling)) {
      assertThat(relayed(HELLO, Pipeline.standard().withMiddleware(() -> broken)))
          .contains("RUN_STARTED", "RUN_ERROR")
          .doesNotContain("Hello", "RUN_FINISHED");
    }
    assertThat(logs.warnings()).contains("A relay's middleware failed");
  }

  private static Event fail() {
    throw new IllegalStateException();
  }

  @Test
  void whatMiddlewareHoldsBackGoesOnOnlyIfTheSourceEndsWell() throws Exception {
    Pipeline holding = Pipeline.standard().withMiddleware(Holder::new);

    assertThat(relayed(HELLO, holding)).contains("Hello", "RUN_FINISHED");
    assertThat(relayed(RawServer.cuttingAfter(STARTED + HELLO), holding))
        .contains("RUN_ERROR")
        .doesNotContain("Hello");
  }

  private static final class Holder implements Middleware {
    private final List<Event> held = new ArrayList<>();

    @Override
    public void onEvent(Event event, Downstream next) {
      held.add(event);
    }

    @Override
    public void onEnd(Downstream next) {
      held.forEach(next::accept);
    }
  }

  @Test
  void theSourceIsChosenFromThePrincipalAndHeadersAndGetsNoOthers() throws Exception {
    try (RawServer upstream = RawServer.streaming(STARTED + FINISHED)) {
      AgentClient client = AgentClient.of(upstream.uri());
      URI url =
          servers.serve(
              AgentEndpoint.relayingPerRequest(
                      (principal, request) ->
                          client
                              .withHeader("X-User", principal)
                              .withHeader("X-Trace", request.header("X-Trace").orElseThrow()))
                  .withAuthenticator(request -> "ann"));

      post(url, BODY, "X-Trace", "t7", "Cookie", "session=1");

      assertThat(upstream.requests().get(0).head())
          .contains("X-User: ann", "X-Trace: t7")
          .doesNotContain("session");
    }
  }

  @Test
  void anUpstreamsRefusalIsNamedWithItsReasonOnlyIfThatConcernsTheCaller() throws Exception {
    JsonValue busy = refusedWith(409);
    assertThat(busy.find("/upstreamStatus")).contains(JsonNumber.of(409));
    assertThat(busy.toString()).contains("the agent refused the request with status 409: because");

    assertThat(refusedWith(401).toString()).contains("with status 401").doesNotContain("because");
  }

  @Test
  void aRefusalThatComesAfterAKeepAliveIsARunError() throws Exception {
    for (Pipeline pipeline : List.of(Pipeline.standard(), LATE)) {
      CountDownLatch begun = new CountDownLatch(1);
      AgentEndpoint upstream =
          AgentEndpoint.of(Calls.HELLO)
              .withAuthenticator(
                  request -> {
                    begun.await();
                    return null;
                  });
      AgentEndpoint relay =
          AgentEndpoint.relaying(AgentClient.of(servers.serve(upstream)))
              .withPipeline(pipeline)
              .withKeepAlive(Duration.ofMillis(10));

      EventStream events = AgentClient.of(servers.serve(relay)).open(INPUT);
      begun.countDown();

      assertThat(Calls.readAll(events))
          .containsExactly(RunErrorEvent.of("the agent refused the request with status 401"));
    }
  }

  private JsonValue refusedWith(int status) throws Exception {
    try (RawServer upstream =
        new RawServer(
            peer -> peer.respond(status, "application/problem+json", "{\"detail\":\"because\"}"))) {
      URI url = servers.serve(AgentEndpoint.relaying(AgentClient.of(upstream.uri())));
      return assertProblem(post(url, BODY), 502);
    }
  }
}
