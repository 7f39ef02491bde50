package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.HELLO;
import static dev.aguiwire.http.Calls.HTTP;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.await;
import static dev.aguiwire.http.Calls.header;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.Calls.request;
import static dev.aguiwire.http.Calls.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.CustomEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.event.RunStartedEvent;
import dev.aguiwire.json.JsonNumber;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.Logs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an endpoint does on every kind of server. */
@Timeout(60)
abstract class EndpointContract {
  private static final String APP = "http://localhost:5173";
  private static final String SSE = "text/event-stream;charset=utf-8";
  private static final String PROTOBUF = "application/vnd.ag-ui.event+proto";

  private final AtomicInteger runs = new AtomicInteger();
  private final AgentEndpoint counting = AgentEndpoint.of((Agent) run -> runs.incrementAndGet());

  @AutoClose private final Logs logs = Logs.of(AgentEndpoint.class);

  abstract URI serve(AgentEndpoint endpoint) throws Exception;

  @Test
  void aRunIsAnsweredWithAConformingStream() throws Exception {
    HttpResponse<String> response = post(serve(AgentEndpoint.of(HELLO)), BODY);

    assertThat(response.statusCode()).isEqualTo(200);
    assertThat(header(response, "Content-Type")).isEqualTo(SSE);
    assertThat(header(response, "Cache-Control")).isEqualTo("no-cache, no-transform");
    assertThat(response.body()).contains("\"delta\":\"Hello\"").doesNotContain("\nid:");
    Conformance.assertConforms(response.body());
  }

  @Test
  void eachEventArrivesBeforeTheNextIsWritten() throws Exception {
    Semaphore received = new Semaphore(0);
    Agent waiting =
        run -> {
          received.acquire();
          run.custom("one", JsonObject.EMPTY);
          received.acquire();
        };
    URI url = serve(AgentEndpoint.of(waiting).withKeepAlive(Duration.ofHours(1)));

    try (EventStream events = AgentClient.of(url).open(INPUT)) {
      assertThat(events.read()).isInstanceOf(RunStartedEvent.class);
      received.release();
      assertThat(events.read()).isInstanceOf(CustomEvent.class);
      received.release();
      assertThat(events.read()).isInstanceOf(RunFinishedEvent.class);
      assertThat(events.read()).isNull();
    }
  }

  @Test
  void aSilentRunSendsKeepAlivesAndIsCancelledWhenItsClientLeaves() throws Exception {
    CountDownLatch cancelled = new CountDownLatch(1);
    Agent silent =
        run -> {
          run.onCancel(cancelled::countDown);
          run.keepOpen();
        };
    URI url = serve(AgentEndpoint.of(silent).withKeepAlive(Duration.ofMillis(5)));

    try (Stream<String> lines =
        HTTP.send(request("POST", url, BODY), HttpResponse.BodyHandlers.ofLines()).body()) {
      assertThat(lines.filter(line -> line.startsWith(":")).limit(3).toList()).hasSize(3);
      assertThat(cancelled.getCount()).isOne();
    }
    await(cancelled);
  }

  @Test
  void anAgentsExceptionIsARunErrorWithoutItsText() throws Exception {
    Agent failing =
        run -> {
          throw new IllegalStateException("table users is locked");
        };

    try (Logs runLogs = Logs.of(RunWriter.class)) {
      String body = post(serve(AgentEndpoint.of(failing)), BODY).body();

      assertThat(body).contains("RUN_ERROR").doesNotContain("locked");
      assertThat(runLogs.warnings()).hasSize(1);
    }
  }

  @Test
  void protobufIsSpokenOnlyWhereItIsTurnedOnAndAskedFor() throws Exception {
    URI off = serve(AgentEndpoint.of(HELLO));
    assertThat(header(post(off, BODY, "Accept", PROTOBUF), "Content-Type")).isEqualTo(SSE);
    assertThat(AgentClient.of(off).withProtobuf().run(INPUT).messages()).hasSize(2);

    URI on = serve(AgentEndpoint.of(HELLO).withProtobuf());
    assertThat(header(post(on, BODY), "Content-Type")).isEqualTo(SSE);
    assertThat(header(post(on, BODY, "Accept", "*/*"), "Content-Type")).isEqualTo(PROTOBUF);
    EventStream events = AgentClient.of(on).withProtobuf().open(INPUT);
    assertThat(events.format()).isEqualTo(WireFormat.PROTOBUF);
    assertThat(readAll(events)).hasSize(5);
    assertThat(AgentClient.of(on).withProtobuf().run(INPUT).outcome())
        .isEqualTo(RunOutcome.SUCCESS);
  }

  @Test
  void aMalformedRequestGetsAProblemDocumentWithThePointerAndNoRun() throws Exception {
    URI url = serve(counting);
    Map<String, String> pointers =
        Map.of(
            BODY.replace("\"Hi\"", "7"),
            "/messages/0/content",
            BODY.replace("\"r\"", "null"),
            "/runId",
            BODY.replace("\"threadId\"", "\"thread_id\""),
            "/threadId",
            "[]",
            "",
            "{\"threadId\":",
            "",
            "",
            "");

    for (Map.Entry<String, String> bad : pointers.entrySet()) {
      JsonValue problem = assertProblem(post(url, bad.getKey()), 400);
      assertThat(problem.find("/pointer")).as(bad.getKey()).contains(JsonString.of(bad.getValue()));
    }
    assertThat(runs).hasValue(0);
  }

  @Test
  void aPipelineDecidesWhetherANullInARequestReadsAsAbsent() throws Exception {
    String body = "{\"parentRunId\":null," + BODY.substring(1);
    assertProblem(post(serve(counting), body), 400);

    Pipeline tolerant = Pipeline.standard().withNullsAsAbsent(true);
    assertThat(post(serve(counting.withPipeline(tolerant)), body).statusCode()).isEqualTo(200);
    assertThat(runs).hasValue(1);
  }

  @Test
  void unknownMaterialAndAByteOrderMarkDoNotStopARun() throws Exception {
    URI url = serve(AgentEndpoint.of((Agent) run -> run.text("kept " + run.input().extensions())));

    assertThat(post(url, "\uFEFF{\"later\":1," + BODY.substring(1)).body()).contains("kept {}");
    assertThat(logs.warnings()).singleElement().asString().contains("later");
  }

  @Test
  void aRequestPastTheLimitIsRefusedWhetherOrNotItDeclaresItsLength() throws Exception {
    URI url = serve(counting.withLimits(Limits.defaults().withMaxRequestBytes(BODY.length())));
    byte[] large = (BODY + " ".repeat(1_000_000)).getBytes(UTF_8);
    HttpRequest chunked =
        HttpRequest.newBuilder(url)
            .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
            .build();

    assertProblem(post(url, BODY + " "), 413);
    assertProblem(post(url, new String(large, UTF_8)), 413);
    assertProblem(HTTP.send(chunked, HttpResponse.BodyHandlers.ofString()), 413);
    assertThat(runs).hasValue(0);
    assertThat(post(url, BODY).statusCode()).isEqualTo(200);
  }

  @Test
  void otherMethodsAndMediaTypesAreRefused() throws Exception {
    URI url = serve(counting);

    HttpResponse<String> get = send("GET", url, "");
    assertProblem(get, 405);
    assertThat(header(get, "Allow")).isEqualTo("POST, OPTIONS");
    assertThat(send("HEAD", url, "").statusCode()).isEqualTo(405);
    assertProblem(post(url, BODY, "Content-Type", "text/plain"), 415);
    assertProblem(post(url, BODY, "Content-Encoding", "gzip"), 415);
    assertThat(runs).hasValue(0);
    assertThat(post(url, BODY, "Content-Type", "Application/JSON; charset=utf-8").statusCode())
        .isEqualTo(200);
  }

  @Test
  void aPageOfAnotherOriginStartsNoRun() throws Exception {
    URI url = serve(counting);

    for (String origin : List.of(APP, "null")) {
      HttpResponse<String> response = post(url, BODY, "Origin", origin);
      assertProblem(response, 403);
      assertThat(header(response, "Access-Control-Allow-Origin")).isNull();
    }
    assertProblem(send("OPTIONS", url, "", "Origin", APP), 403);
    assertThat(runs).hasValue(0);
    assertThat(post(url, BODY, "Origin", "http://" + url.getAuthority()).statusCode())
        .isEqualTo(200);
    assertThat(post(url, BODY, "Origin", APP, "Sec-Fetch-Site", "same-origin").statusCode())
        .isEqualTo(200);
  }

  @Test
  void anAllowedOriginGetsItsPreflightWithoutCredentialsAndCanReadRefusals() throws Exception {
    URI url = serve(counting.withAllowedOrigins(APP + "/").withAuthenticator(request -> null));

    HttpResponse<String> preflight =
        send("OPTIONS", url, "", "Origin", APP, "Access-Control-Request-Headers", "authorization");
    assertThat(preflight.statusCode()).isEqualTo(204);
    assertThat(header(preflight, "Access-Control-Allow-Origin")).isEqualTo(APP);
    assertThat(header(preflight, "Access-Control-Allow-Headers")).isEqualTo("authorization");
    assertThat(header(post(url, BODY, "Origin", APP), "Access-Control-Allow-Origin"))
        .isEqualTo(APP);
    assertProblem(post(url, BODY, "Origin", APP + "0"), 403);
  }

  @Test
  void theWildcardOriginAdmitsNoCookies() throws Exception {
    HttpResponse<String> response =
        post(serve(counting.withAllowedOrigins("*")), BODY, "Origin", APP);

    assertThat(header(response, "Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(header(response, "Access-Control-Allow-Credentials")).isNull();
  }

  @Test
  void theAuthenticatorNamesThePrincipalOrRefuses() throws Exception {
    URI url =
        serve(
            AgentEndpoint.perPrincipal(name -> run -> run.text("Hello " + name))
                .withAuthenticator(
                    request -> request.bearerToken().map(Map.of("k1", "ann")::get).orElse(null)));

    assertThat(post(url, BODY, "Authorization", "bearer k1").body()).contains("Hello ann");
    assertProblem(post(url, BODY, "Authorization", "Bearer k2"), 401);
    assertProblem(post(url, "not even JSON"), 401);
  }

  @Test
  void anAuthenticatorThatThrowsAdmitsNobody() throws Exception {
    AgentEndpoint.Authenticator broken =
        request -> {
          throw new IOException("cannot verify k1");
        };

    JsonValue problem = assertProblem(post(serve(counting.withAuthenticator(broken)), BODY), 500);

    assertThat(problem.toString()).doesNotContain("k1");
    assertThat(runs).hasValue(0);
  }

  @Test
  void anErrorBeforeTheStreamStillGetsAStatus() throws Exception {
    URI url =
        serve(
            AgentEndpoint.perPrincipal(
                    name -> {
                      throw name.equals("ann") ? new OutOfMemoryError() : new StackOverflowError();
                    })
                .withAuthenticator(
                    request -> request.bearerToken().orElseThrow(NoClassDefFoundError::new)));

    assertProblem(post(url, BODY, "Authorization", "Bearer ann"), 503);
    assertProblem(post(url, BODY, "Authorization", "Bearer bob"), 500);
    assertProblem(post(url, BODY), 500);
  }

  @Test
  void requestsAreAdmittedByTheVersionThatRunsAreWrittenIn() throws Exception {
    String body =
        BODY.replace(
            "\"role\"", "\"encryptedValue\":\"v\",\"encryptedValueType\":\"acme\",\"role\"");
    RunOptions echoing = RunOptions.defaults().withInputEcho(true);
    RunOptions later = echoing.withProtocolVersion(ProtocolVersion.V1_1);

    assertThat(post(serve(counting.withRunOptions(later)), body).body()).contains("acme");
    assertThat(post(serve(counting.withRunOptions(echoing)), body).body())
        .contains("RUN_FINISHED")
        .doesNotContain("acme");
  }

  @Test
  void aFullExecutorIsStatus503() throws Exception {
    Executor full =
        task -> {
          throw new RejectedExecutionException();
        };

    assertProblem(
        post(serve(counting.withRunOptions(RunOptions.defaults().withExecutor(full))), BODY), 503);
  }

  @Test
  void aRelayReportsItsSourcesFailureAsAStatusBeforeTheStreamAndAnEventWithin() throws Exception {
    assertProblem(
        post(serve(AgentEndpoint.relaying(AgentClient.of(RawServer.closedUri()))), BODY), 502);

    try (RawServer source = RawServer.cuttingAfter(RawServer.STARTED + RawServer.HELLO)) {
      String body = post(serve(AgentEndpoint.relaying(AgentClient.of(source.uri()))), BODY).body();
      assertThat(body).contains("Hello", "RUN_ERROR");
      Conformance.assertConforms(body);
    }
  }

  static JsonValue assertProblem(HttpResponse<String> response, int status) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(header(response, "Content-Type")).isEqualTo("application/problem+json");
    JsonValue problem = JsonValue.parse(response.body());
    assertThat(problem.find("/status")).contains(JsonNumber.of(status));
    assertThat(problem.find("/detail")).containsInstanceOf(JsonString.class);
    return problem;
  }
}
