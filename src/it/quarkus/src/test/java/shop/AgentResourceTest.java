package shop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.http.AgentClient;
import dev.aguiwire.http.EventStream;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.junit.EndpointTests;
import dev.aguiwire.run.RunWriter;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusMock;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@QuarkusTest
class AgentResourceTest {
  @TestHTTPResource("/agent")
  URI url;

  @TestFactory
  Stream<DynamicNode> theEndpointPassesTheKit() {
    return EndpointTests.of(url).stream();
  }

  @Test
  void theAgentSeesARequestScopedBean() {
    var client = AgentClient.of(url).withHeader("Accept-Language", "nb");

    assertThat(client.conversation().send("Hi").lastReply()).isEqualTo("Hei.");
  }

  @Test
  void aClientThatLeavesCancelsItsRun() throws InterruptedException {
    var cancelled = new CountDownLatch(1);
    QuarkusMock.installMockForType(
        new ShopAgent(null) {
          @Override
          public void run(RunWriter run) throws InterruptedException {
            run.onCancel(cancelled::countDown);
            Thread.sleep(100_000);
          }
        },
        ShopAgent.class);

    try (EventStream events = AgentClient.of(url).open(RunAgentInput.of("t", "r", List.of()))) {
      events.read();
    }

    assertThat(cancelled.await(30, SECONDS)).isTrue();
  }
}
