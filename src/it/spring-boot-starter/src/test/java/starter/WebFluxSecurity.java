package starter;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.context.NoOpServerSecurityContextRepository;

/** Stateless. */
@Configuration(proxyBeanMethods = false)
class WebFluxSecurity {
  @Bean
  SecurityWebFilterChain chain(
      ServerHttpSecurity http, @Value("${secured:/nothing}") String secured) {
    return http.csrf(csrf -> csrf.disable())
        .securityContextRepository(NoOpServerSecurityContextRepository.getInstance())
        .authorizeExchange(
            rules -> rules.pathMatchers(secured).authenticated().anyExchange().permitAll())
        .httpBasic(Customizer.withDefaults())
        .build();
  }
}
