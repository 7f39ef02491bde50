package dev.aguiwire.cli;

import static dev.aguiwire.cli.RawCall.INPUT;
import static dev.aguiwire.http.RawServer.FINISHED;
import static dev.aguiwire.http.RawServer.HELLO;
import static dev.aguiwire.http.RawServer.STARTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.http.RawServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ProxyCommandTest {
  private static final String RUN = STARTED + HELLO + FINISHED;
  private static final String STRAY_END =
      "data: {\"type\":\"STEP_FINISHED\",\"stepName\":\"s\"}\n\n";

  @TempDir Path folder;
  @AutoClose private RawServer agent;
  @AutoClose private Listening proxy;

  private void start(RawServer server, String... more) throws InterruptedException {
    agent = server;
    proxy =
        new Listening(
            "proxy",
            agent.uri() + "?key=in-the-url",
            "-o",
            folder,
            more.length == 0 ? "--protocol=1.0" : more[0]);
  }

  private String post(String body, String... headers) throws IOException {
    return RawCall.post(proxy.uri(), body, headers).rest();
  }

  @Test
  void bytesPassUnchangedBothWaysAndAreSavedAsARecording() throws Exception {
    String chunks =
        "5;a=b\r\n: é\n\r\n%X\r\n%s\r\n0\r\nX-End: 1\r\n\r\n".formatted(RUN.length(), RUN);
    String head =
        "HTTP/1.1 200 Fine\r\ncontent-TYPE: text/event-stream\r\nTransfer-Encoding: chunked\r\n";
    Files.writeString(folder.resolve("0007.sse"), RUN);
    start(new RawServer(peer -> peer.write(head + "\r\n" + chunks)));

    String answer = post(INPUT, "x-ODD: 1", "x-ODD: 2");

    assertThat(new String(answer.getBytes(ISO_8859_1), UTF_8))
        .isEqualTo(head + "Connection: close\r\n\r\n" + chunks);
    assertThat(agent.requests().get(0).body()).isEqualTo(INPUT);
    assertThat(agent.requests().get(0).head()).contains("x-ODD: 1\r\nx-ODD: 2\r\n");
    proxy.await("0008.sse: conforms: no findings in 5 events");
    assertThat(folder.resolve("0008.sse")).content(UTF_8).isEqualTo(": é\n" + RUN);
    assertThat(folder.resolve("0008.input.json")).hasContent(INPUT);
    assertThat(Agui.run("check", folder).out()).contains("2 of 2 recordings passed");
  }

  @Test
  void bytesAndFindingsOfBothSidesComeWhileTheAgentWaits() throws Exception {
    CountDownLatch goOn = new CountDownLatch(1);
    start(
        new RawServer(
            peer -> {
              peer.beginStream();
              peer.chunk(STARTED + STRAY_END + "data: {\"ty");
              goOn.await();
              peer.chunk(FINISHED.substring("data: {\"ty".length()));
              peer.chunk("");
            }));

    RawCall call = RawCall.post(proxy.uri(), INPUT.replace("[]", "[],\"extra\":1"));
    call.readThrough("\"s\"}\n\ndata: {\"ty");

    assertThat(proxy.await("error[step-finish-needs-open-step]"))
        .contains("in the front end's request", "0001.input.json:1 (at /extra)", "0001.sse:3");
    goOn.countDown();
    assertThat(call.rest()).endsWith("0\r\n\r\n");
    proxy.await("0001.sse: does not conform: 1 error in 3 events");
  }

  @Test
  void aHangUpReachesASilentAgentAndIsNoFaultOfIts() throws Exception {
    CountDownLatch heard = new CountDownLatch(1);
    start(
        new RawServer(
            peer -> {
              peer.beginStream();
              peer.chunk(STARTED);
              peer.awaitDisconnect();
              heard.countDown();
            }));

    try (RawCall call = RawCall.post(proxy.uri(), INPUT)) {
      call.readThrough(STARTED);
    }

    heard.await();
    assertThat(proxy.await("no findings in 1 event")).contains("the front end hung up");
    assertThat(folder.resolve("0001.sse.partial")).content().isEqualTo(STARTED);
    assertThat(folder.resolve("0001.sse")).doesNotExist();
  }

  @Test
  void aCutReachesTheFrontEndAsACutAndIsTheAgentsFault() throws Exception {
    start(RawServer.cuttingAfter(STARTED));

    assertThat(post(INPUT)).endsWith(STARTED + "\r\n");

    assertThat(proxy.await("does not conform")).contains("run-ends-with-terminal-event");
    assertThat(folder.resolve("0001.sse.partial")).content().isEqualTo(STARTED);
  }

  @Test
  void credentialsReachTheAgentAndNeitherTheFolderNorTheTerminal() throws Exception {
    String secrets = "sesame-1 biscuit-2 in-the-url";
    String echo = STARTED + STRAY_END.replace("\"s\"", "\"system " + secrets + "\"") + FINISHED;
    start(RawServer.streaming(echo));

    String answer =
        post(
            INPUT.replace("[]", "[],\"forwardedProps\":\"" + secrets + "\""),
            "Authorization: Bearer sesame-1",
            "Cookie: theme=system; id=biscuit-2");

    assertThat(answer).endsWith(echo);
    assertThat(agent.requests().get(0).head()).contains(secrets.split(" ", -1));
    String kept =
        proxy.await("does not conform")
            + Files.readString(folder.resolve("0001.sse"))
            + Files.readString(folder.resolve("0001.input.json"));
    assertThat(kept).contains("system ******** ").doesNotContain(secrets.split(" ", -1));
  }

  @Test
  void onlyTheOneUrlIsCalledWhateverTheTargetTheHostOrARedirectSays() throws Exception {
    try (RawServer other = RawServer.streaming(RUN)) {
      String elsewhere = other.uri().getAuthority();
      start(new RawServer(peer -> peer.respond(307, "text/plain", "", "Location: " + other.uri())));

      for (String target : new String[] {other.uri() + "", "//" + elsewhere, "/../x?key=1"}) {
        String request = RawCall.request("POST " + target, INPUT, "Host: " + elsewhere);
        assertThat(new RawCall(proxy.uri(), request + request).rest())
            .startsWith("HTTP/1.1 307")
            .contains("Location: " + other.uri());
      }
      assertThat(new RawCall(proxy.uri(), RawCall.request("CONNECT " + elsewhere, "")).rest())
          .startsWith("HTTP/1.1 501");

      proxy.await("follows no redirect");
      assertThat(other.requests()).isEmpty();
      assertThat(agent.requests())
          .hasSize(3)
          .allSatisfy(
              peer ->
                  assertThat(peer.head())
                      .startsWith("POST /agent?key=in-the-url HTTP/1.1\r\n")
                      .contains("Host: " + agent.uri().getAuthority() + "\r\n")
                      .doesNotContain(elsewhere + "\r\n"));
    }
  }

  @Test
  void aRequestIsCheckedAgainstTheLastRunOfItsThread() throws Exception {
    String outcome =
        ",\"outcome\":{\"type\":\"interrupt\",\"interrupts\":[{\"id\":\"i\",\"reason\":\"input_required\"}]}}";
    start(
        new RawServer(
            peer -> {
              boolean first = peer.body().contains("\"r\"");
              peer.respond(
                  first ? 200 : 400,
                  "text/event-stream",
                  first ? STARTED + FINISHED.replace("}", outcome) : "");
            }));
    String next = INPUT.replace("\"r\"", "\"r2\"");

    post(INPUT);
    proxy.await("0001.sse: conforms");
    post(next.replace("\"t\"", "\"another\""));
    assertThat(proxy.await("0002.input.json: no run was started")).doesNotContain("error");
    post(next);
    assertThat(proxy.await("0003.input.json: no run was started"))
        .contains("error[resume-covers-every-interrupt]");
    post(next);

    proxy.await("0004.input.json: does not conform");
  }

  @Test
  void aCompressedAnswerPassesAsItIsAndIsCheckedAndSavedPlain() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(RUN.getBytes(UTF_8));
    }
    start(
        new RawServer(
            peer -> {
              peer.write(
                  "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Encoding: gzip\r\n\r\n");
              packed.writeTo(peer.socket().getOutputStream());
            }));

    assertThat(post(INPUT, "Accept-Encoding: gzip, deflate, br, zstd"))
        .endsWith(packed.toString(ISO_8859_1));

    assertThat(agent.requests().get(0).head()).contains("Accept-Encoding: gzip, deflate\r\n");
    assertThat(proxy.await("1 error in 5 events")).contains("sse-response-shape");
    assertThat(folder.resolve("0001.sse")).content().isEqualTo(RUN);
  }

  @Test
  void corsIsTheAgentsBusinessButForThePagesThatAreLetIn() throws Exception {
    start(RawServer.streaming(RUN), "--allow-origin=http://localhost:5173");
    String asks = "Access-Control-Request-Method: POST";
    String mine = "Origin: http://localhost:5173";
    String grant = "Access-Control-Allow-Origin: http://localhost:5173";

    assertThat(new RawCall(proxy.uri(), RawCall.request("OPTIONS /", "", mine, asks)).rest())
        .contains("204", grant);
    assertThat(post(INPUT, "Host: rebound.test", "Origin: http://rebound.test")).contains("403");
    assertThat(agent.requests()).isEmpty();
    assertThat(post(INPUT, mine)).contains(grant);
    String another = RawCall.request("OPTIONS /", "", "Origin: http://localhost:1", asks);
    assertThat(new RawCall(proxy.uri(), another).rest()).doesNotContain("Access-Control");

    assertThat(agent.requests().get(1).head()).contains("OPTIONS /agent", "localhost:1");
    proxy.await("give --allow-origin http://localhost:1");
  }

  @Test
  void aRequestPastTheLimitIsStillPassedOn() throws Exception {
    start(RawServer.streaming(RUN), "--max-request-bytes=10");

    assertThat(post(INPUT)).endsWith(RUN);

    assertThat(agent.requests().get(0).body()).isEqualTo(INPUT);
    assertThat(proxy.await("not checked or saved")).contains("--max-request-bytes");
  }

  @Test
  void whatIsNotHttpIsRefusedAndAnAgentThatIsDownIsABadGateway() throws Exception {
    start(new RawServer(peer -> {}));

    assertThat(new RawCall(proxy.uri(), "hello\r\n\r\n").rest()).startsWith("HTTP/1.1 400");
    assertThat(post(INPUT, "Transfer-Encoding: chunked")).startsWith("HTTP/1.1 400");
    assertThat(agent.requests()).isEmpty();

    assertThat(post(INPUT)).startsWith("HTTP/1.1 502").doesNotContain("in-the-url");
    proxy.await("no answer from " + agent.uri() + ": ");
  }

  @Test
  void whatCannotBeProxiedIsSaidAtOnce() throws IOException {
    agent = RawServer.streaming(RUN);
    Path file = Files.createFile(folder.resolve("file"));

    assertThat(Agui.run("proxy", "agent", "-o", folder).toString())
        .contains("exit 2", "http or https");
    assertThat(Agui.run("proxy", agent.uri(), "-o", file).toString())
        .contains("exit 2", "not a folder");
    assertThat(
            Agui.run("proxy", agent.uri(), "-o", folder, "--port", agent.uri().getPort())
                .toString())
        .contains("exit 2", "--port");
  }
}
