package dev.aguiwire.springboot;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.http.AgentEndpoint;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.handler.AbstractHandlerMapping;

/**
 * Serves the endpoint beside the application's controllers, behind its filters and interceptors.
 */
@AutoConfiguration(after = AgentAutoConfiguration.class)
@ConditionalOnWebApplication
@ConditionalOnBean(AgUiProperties.class)
class MountAutoConfiguration {
  private static AgentEndpoint configured(
      AgentEndpoint given,
      AgUiProperties properties,
      ObjectProvider<AgentEndpointCustomizer> customizers) {
    AgentEndpoint endpoint = given.withThreadIdRequired();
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
    System.getLogger(MountAutoConfiguration.class.getPackageName())
        .log(Level.INFO, "Serving AG-UI at " + properties.path());
    return endpoint;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnClass(HandlerMapping.class)
  @ConditionalOnBean({AgentEndpoint.class, AgUiProperties.class})
  static class OnMvc {
    @Bean
    EndpointHandlerMapping aguiHandlerMapping(
        AgentEndpoint endpoint,
        AgUiProperties properties,
        ObjectProvider<AgentEndpointCustomizer> customizers,
        @Qualifier("requestMappingHandlerMapping") AbstractHandlerMapping controllers) {
      HandlerInterceptor[] interceptors = controllers.getAdaptedInterceptors();
      return new EndpointHandlerMapping(
          configured(endpoint.withThreadRoutes(properties.path()), properties, customizers),
          properties.path(),
          interceptors == null ? List.of() : List.of(interceptors));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  @ConditionalOnBean({AgentEndpoint.class, AgUiProperties.class})
  static class OnWebFlux {
    @Bean
    EndpointWebFilter aguiWebFilter(
        AgentEndpoint endpoint,
        AgUiProperties properties,
        ObjectProvider<AgentEndpointCustomizer> customizers,
        ApplicationContext context) {
      return new EndpointWebFilter(
          configured(endpoint.withThreadRoutes(), properties, customizers),
          properties.path(),
          context);
    }
  }
}
