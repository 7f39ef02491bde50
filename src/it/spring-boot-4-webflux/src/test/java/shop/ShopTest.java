package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;

class ShopTest extends ShopContract {
  private static final InMemorySpanExporter EXPORTED = InMemorySpanExporter.create();

  @TestConfiguration
  static class Exporting {
    @Bean
    SpanProcessor exporting() {
      return SimpleSpanProcessor.create(EXPORTED);
    }
  }

  @Test
  void theModelsAndTheToolsSpansAreInsideTheRuns() throws Exception {
    EXPORTED.reset();

    converse();

    await()
        .untilAsserted(
            () -> {
              List<SpanData> spans = EXPORTED.getFinishedSpanItems();
              assertThat(spans)
                  .filteredOn(span -> span.getName().matches("chat .*|execute_tool .*"))
                  .map(span -> span.getName() + (isInRun(span, spans) ? "" : " outside its run"))
                  .containsExactlyInAnyOrder(
                      "chat gpt-5-mini",
                      "chat gpt-5-mini",
                      "chat gpt-5-mini",
                      "execute_tool price",
                      "execute_tool placeOrder");
            });
  }

  private static boolean isInRun(SpanData span, List<SpanData> all) {
    return span.getName().equals("invoke_agent shop")
        || all.stream()
            .anyMatch(p -> p.getSpanId().equals(span.getParentSpanId()) && isInRun(p, all));
  }
}
