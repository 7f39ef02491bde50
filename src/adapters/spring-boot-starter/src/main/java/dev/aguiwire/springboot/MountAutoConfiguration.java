package dev.aguiwire.springboot;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServlet;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;

/** Serves the endpoint beside the application's controllers, behind its filters. */
@AutoConfiguration(after = AgentAutoConfiguration.class)
@ConditionalOnWebApplication
@ConditionalOnBean(AgentEndpoint.class)
class MountAutoConfiguration {
  private static AgentEndpoint configured(
      AgentEndpoint given,
      AgUiProperties properties,
      ObjectProvider<AgentEndpointCustomizer> customizers) {
    AgentEndpoint endpoint = given.withThreadRoutes().withThreadIdRequired();
    if (!properties.allowedOrigins().isEmpty()) {
      endpoint = endpoint.withAllowedOrigins(properties.allowedOrigins().toArray(String[]::new));
    }
    Duration keepAlive = properties.keepAlive();
    if (keepAlive != null) {
      endpoint = endpoint.withKeepAlive(keepAlive);
    }
    DataSize size = properties.maxRequestSize();
    if (size != null) {
      endpoint =
          endpoint.withLimits(
              Limits.defaults().withMaxRequestBytes(Math.toIntExact(size.toBytes())));
    }
    for (AgentEndpointCustomizer customizer : customizers.orderedStream().toList()) {
      endpoint = customizer.customize(endpoint);
    }
    return endpoint;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnBean(AgentEndpoint.class)
  static class OnServlets {
    @Bean
    ServletRegistrationBean<AgentServlet> aguiServlet(
        AgentEndpoint endpoint,
        AgUiProperties properties,
        ObjectProvider<AgentEndpointCustomizer> customizers) {
      var servlet =
          new ObservedServlet(configured(endpoint, properties, customizers), properties.path());
      return new ServletRegistrationBean<>(servlet, properties.path() + "/*");
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  @ConditionalOnBean(AgentEndpoint.class)
  static class OnWebFlux {
    @Bean
    EndpointWebFilter aguiWebFilter(
        AgentEndpoint endpoint,
        AgUiProperties properties,
        ObjectProvider<AgentEndpointCustomizer> customizers) {
      return new EndpointWebFilter(
          configured(endpoint, properties, customizers), properties.path());
    }
  }
}
