package starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.http.AgentClient;
import dev.aguiwire.run.Agent;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** An application on loopback, with the beans and properties that a test gives it. */
record App(ConfigurableApplicationContext context, InMemorySpanExporter exporter)
    implements AutoCloseable {

  @SpringBootApplication
  static class Config {}

  static App serving(Agent agent, String... properties) {
    return start(beans -> beans.registerBean(Agent.class, () -> agent), properties);
  }

  static App start(Consumer<GenericApplicationContext> beans, String... properties) {
    var exporter = InMemorySpanExporter.create();
    return new App(
        new SpringApplicationBuilder(Config.class)
            .initializers(
                (GenericApplicationContext context) -> {
                  context.registerBean(
                      SpanProcessor.class, () -> SimpleSpanProcessor.create(exporter));
                  beans.accept(context);
                })
            .properties(
                "server.address=127.0.0.1",
                "server.port=0",
                "server.shutdown=immediate",
                "logging.level.root=error",
                "spring.main.banner-mode=off",
                "management.tracing.sampling.probability=1",
                "management.observations.enable.spring.security=false",
                "spring.security.user.name=ada",
                "spring.security.user.password=secret")
            .properties(properties)
            .run(),
        exporter);
  }

  URI url(String path) {
    return URI.create(
        "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
  }

  AgentClient client() {
    return AgentClient.of(url("/agent"));
  }

  static AgentClient asAda(AgentClient client) {
    return client.withHeader(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString("ada:secret".getBytes(UTF_8)));
  }

  List<SpanData> spans() {
    return exporter.getFinishedSpanItems();
  }

  @Override
  public void close() {
    context.close();
  }
}
