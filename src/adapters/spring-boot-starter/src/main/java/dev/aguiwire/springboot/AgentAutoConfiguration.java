package dev.aguiwire.springboot;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.RunLog;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunListener;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.springboot.AgUiProperties.HostType;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.Base64;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.util.ClassUtils;

/** Makes the endpoint of the application's agent. Each bean gives way to the application's own. */
@AutoConfiguration
@ConditionalOnWebApplication
@ConditionalOnProperty(name = "agui.enabled", matchIfMissing = true)
@EnableConfigurationProperties(AgUiProperties.class)
class AgentAutoConfiguration {
  private static final long MEMORY_LOG_BYTES = 64L << 20;
  private static final Duration LEASE = Duration.ofSeconds(15);

  private final AgUiProperties properties;
  private final ApplicationContext context;

  AgentAutoConfiguration(AgUiProperties properties, ApplicationContext context) {
    this.properties = properties;
    this.context = context;
  }

  @Bean
  @ConditionalOnMissingBean(name = "aguiObservations")
  RunListener aguiObservations(ObjectProvider<ObservationRegistry> registry) {
    String application = context.getEnvironment().getProperty("spring.application.name", "agent");
    return new ObservingListener(
        registry.getIfUnique(() -> ObservationRegistry.NOOP),
        requireNonNullElse(properties.name(), application));
  }

  @Bean
  AgentClients aguiClients() {
    boolean traces = ClassUtils.isPresent("io.micrometer.tracing.Tracer", context.getClassLoader());
    return new AgentClients(client -> traces ? TraceHeaders.addTo(client, context) : client);
  }

  @Bean
  @ConditionalOnBean(Agent.class)
  @ConditionalOnMissingBean
  @ConditionalOnExpression("!('${agui.host.type:}' matches '(?i)\\s*(none)?\\s*')")
  AgentHost aguiHost(Agent theOnlyAgent, ObjectProvider<RunLog> log) {
    return AgentHost.of(theOnlyAgent)
        .withLog(log.getIfAvailable(this::runLog))
        .withRunOptions(runOptions())
        .withExecutor(ContextThreads.named("agui-run-"))
        .withWholeHistory()
        .withCancelOnDisconnect(properties.host().disconnectGrace());
  }

  @Bean
  @ConditionalOnBean(AgentHost.class)
  @ConditionalOnMissingBean
  AgentEndpoint aguiHostEndpoint(AgentHost host) {
    return AgentEndpoint.of(host);
  }

  @Bean
  @ConditionalOnBean(Agent.class)
  @ConditionalOnMissingBean
  AgentEndpoint aguiEndpoint(Agent theOnlyAgent) {
    return AgentEndpoint.of(theOnlyAgent)
        .withRunOptions(runOptions().withExecutor(ContextThreads.named("agui-run-")));
  }

  /** The event comes before the server and the database's pool are stopped. */
  @Bean
  @ConditionalOnBean(AgentHost.class)
  ApplicationListener<ContextClosedEvent> aguiDrain(AgentHost host) {
    return closing -> {
      if (closing.getApplicationContext().equals(context)) {
        host.shutdown(properties.host().shutdownGrace());
      }
    };
  }

  private RunOptions runOptions() {
    RunOptions options =
        context.getBeanProvider(RunOptions.class).getIfAvailable(RunOptions::defaults);
    for (RunListener listener :
        context.getBeanProvider(RunListener.class).orderedStream().toList()) {
      options = options.withListener(listener);
    }
    String key = properties.approvalKey();
    if (key != null && !key.isBlank()) {
      try {
        options =
            options.withApprovalKey(
                Base64.getDecoder().decode(key),
                properties.earlierApprovalKeys().stream()
                    .map(Base64.getDecoder()::decode)
                    .toArray(byte[][]::new));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "agui.approval-key must be 32 or more bytes in Base64, as must the earlier keys", e);
      }
    }
    Duration timeout = properties.approvalTimeout();
    return timeout == null ? options : options.withApprovalTimeout(timeout);
  }

  private RunLog runLog() {
    Duration retention = properties.host().retention();
    if (properties.host().type() == HostType.MEMORY) {
      return retention == null ? RunLog.inMemory() : RunLog.inMemory(retention, MEMORY_LOG_BYTES);
    }
    DataSource database = context.getBeanProvider(DataSource.class).getIfAvailable();
    if (database == null) {
      throw new IllegalStateException(
          "agui.host.type=postgres needs a DataSource bean, as spring-boot-starter-jdbc makes one");
    }
    return retention == null
        ? RunLog.postgres(database)
        : RunLog.postgres(database, retention, LEASE);
  }
}
