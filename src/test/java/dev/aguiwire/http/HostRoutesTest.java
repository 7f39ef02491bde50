package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static dev.aguiwire.http.Calls.send;
import static dev.aguiwire.http.EndpointContract.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.Event;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.id.MessageId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.stream.TranscriptListener;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The routes of a host's endpoint, as any HTTP client sees them. */
@Timeout(60)
class HostRoutesTest {
  private final AtomicInteger runs = new AtomicInteger();
  private final CountDownLatch goOn = new CountDownLatch(1);
  private final Agent agent =
      run -> {
        runs.incrementAndGet();
        run.text("One");
        goOn.await();
        run.text(" two");
      };

  @AutoClose
  private final AgentServer server =
      AgentEndpoint.of(AgentHost.of(agent))
          .withKeepAlive(Duration.ofMillis(5))
          .withAuthenticator(request -> request.header("X-User").orElse("ann"))
          .serve(0);

  private final URI url = server.uri();
  private final URI runUrl = url.resolve("?threadId=t&runId=r");
  private final AgentClient client = AgentClient.of(url);

  HostRoutesTest() throws IOException {}

  @AfterEach
  void release() {
    goOn.countDown();
  }

  private static List<String> ids(HttpResponse<String> response) {
    return response
        .body()
        .lines()
        .filter(line -> line.startsWith("id:"))
        .map(line -> line.substring(3).strip())
        .toList();
  }

  @Test
  void sequenceNumbersAreTheIdsAndAGetFollowsAfterOne() throws Exception {
    goOn.countDown();

    assertThat(ids(post(url, BODY))).containsExactly("1", "2", "3", "4", "5", "6");
    assertThat(ids(send("GET", runUrl, ""))).hasSize(6);
    assertThat(ids(send("GET", runUrl, "", "Last-Event-ID", "4"))).containsExactly("5", "6");
    assertThat(send("GET", runUrl, "", "Last-Event-ID", "6").statusCode()).isEqualTo(204);
    assertThat(runs).hasValue(1);
  }

  @Test
  void theRunGoesOnAfterADisconnectAndBothPartsMakeOneStream() throws Exception {
    List<Event> events = new ArrayList<>();
    long after;
    try (EventStream first = client.open(INPUT)) {
      events.add(first.read());
      events.add(first.read());
      after = Long.parseLong(first.lastEventId());
    }
    goOn.countDown();
    events.addAll(readAll(client.follow(INPUT.threadId(), INPUT.runId(), after)));

    Conformance.assertConforms(events);
    assertThat(Pipeline.standard().replay(events).outcome()).isEqualTo(RunOutcome.SUCCESS);
    assertThat(events).hasSize(6);
  }

  @Test
  void aRepeatedPostNeverStartsASecondRun() throws Exception {
    assertProblem(post(url, BODY, "Last-Event-ID", "2"), 404);
    assertThat(runs).hasValue(0);

    try (EventStream first = client.open(INPUT)) {
      assertProblem(post(url, BODY), 409);
      assertProblem(post(url, BODY.replace("\"r\"", "\"r2\"")), 409);
      goOn.countDown();
      readAll(first);
    }
    assertProblem(post(url, BODY), 409);
    assertThat(ids(post(url, BODY, "Last-Event-ID", "5"))).containsExactly("6");
    assertThat(runs).hasValue(1);
  }

  @Test
  void aDeleteCancelsTheRunForItsFollowers() throws Exception {
    try (EventStream events = client.open(INPUT)) {
      client.cancel(INPUT.threadId(), INPUT.runId());

      assertThat(Pipeline.standard().replay(events).outcome()).isEqualTo(RunOutcome.CANCELLED);
    }
  }

  @Test
  void aConversationCanCancelItsHostedRun() {
    Conversation conversation = client.conversation();
    conversation.setListener(
        new TranscriptListener() {
          @Override
          public void onTextAppended(int index, MessageId id, String delta) {
            conversation.cancelRun();
          }
        });

    assertThat(conversation.send("Hi").outcome()).isEqualTo(RunOutcome.CANCELLED);
  }

  @Test
  void anotherPrincipalCanNeitherFollowNorCancel() throws Exception {
    try (EventStream events = client.open(INPUT)) {
      assertProblem(send("GET", runUrl, "", "X-User", "bob"), 404);
      assertProblem(send("DELETE", runUrl, "", "X-User", "bob"), 404);
      assertProblem(post(url, BODY, "X-User", "bob", "Last-Event-ID", "0"), 404);
      goOn.countDown();

      assertThat(Pipeline.standard().replay(events).outcome()).isEqualTo(RunOutcome.SUCCESS);
    }
  }

  @Test
  void aRequestWithNoThreadIdGetsANewThread() throws Exception {
    goOn.countDown();

    String body = post(url, "{\"runId\":\"r\",\"messages\":[]}").body();

    assertThat(body).containsPattern("\"threadId\":\"[^\"]+\"");
  }

  @Test
  void idsOfAnyTextSurviveTheQuery() {
    goOn.countDown();
    RunAgentInput input = INPUT.withThreadId("a/b &c=+%é").withRunId("#?..");

    List<Event> events = readAll(client.open(input));

    assertThat(readAll(client.follow(input.threadId(), input.runId(), 0))).isEqualTo(events);
  }

  @Test
  void aMissingIdOrABadSequenceNumberIsABadRequest() throws Exception {
    assertProblem(send("GET", url, ""), 400);
    assertProblem(send("DELETE", url.resolve("?threadId=t"), ""), 400);
    assertProblem(send("GET", runUrl, "", "Last-Event-ID", "-1"), 400);
    assertProblem(post(url, BODY, "Last-Event-ID", "latest"), 400);
    assertThat(runs).hasValue(0);
  }
}
