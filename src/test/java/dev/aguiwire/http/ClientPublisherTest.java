package dev.aguiwire.http;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.testing.PublisherTck;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ClientPublisherTest {
  private static final String EVENT =
      "data: {\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\"}\n\n";

  /** Sends as many events as the run's id says, for as long as the client stays. */
  @AutoClose private final RawServer server = new RawServer(ClientPublisherTest::count);

  ClientPublisherTest() throws IOException {}

  private static void count(RawServer.Peer peer) throws IOException {
    RunAgentInput input = AgUiJson.tolerant().decode(peer.body(), RunAgentInput.class);
    peer.beginStream();
    for (long left = Long.parseLong(input.runId().value()); left > 0; left--) {
      peer.chunk(EVENT);
    }
    peer.chunk("");
  }

  @TestFactory
  Stream<DynamicTest> thePublisherPassesTheTck() throws IOException {
    AgentClient client = AgentClient.of(server.uri());
    AgentClient unreachable = AgentClient.of(RawServer.closedUri());
    return PublisherTck.tests(
        count -> client.publish(Calls.INPUT.withRunId(Long.toString(count))),
        () -> unreachable.publish(Calls.INPUT));
  }
}
