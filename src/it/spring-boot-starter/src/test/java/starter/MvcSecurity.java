package starter;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

/** Stateless, and with no rule for the ASYNC dispatch. */
@Configuration(proxyBeanMethods = false)
class MvcSecurity {
  @Bean
  SecurityFilterChain chain(HttpSecurity http, @Value("${secured:/nothing}") String secured)
      throws Exception {
    return http.csrf(csrf -> csrf.disable())
        .sessionManagement(
            sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .authorizeHttpRequests(
            rules -> rules.requestMatchers(secured).authenticated().anyRequest().permitAll())
        .httpBasic(Customizer.withDefaults())
        .build();
  }
}
