package dev.aguiwire.http;

import static dev.aguiwire.http.Calls.BODY;
import static dev.aguiwire.http.Calls.INPUT;
import static dev.aguiwire.http.Calls.header;
import static dev.aguiwire.http.Calls.post;
import static dev.aguiwire.http.Calls.readAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.conformance.Conformance;
import dev.aguiwire.event.Event;
import dev.aguiwire.run.RunOptions;
import jakarta.servlet.Filter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authorization.AuthenticatedAuthorizationManager;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutor;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.access.ExceptionTranslationFilter;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.authentication.Http403ForbiddenEntryPoint;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;
import org.springframework.security.web.context.NullSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.CacheControlHeadersWriter;
import org.springframework.security.web.savedrequest.NullRequestCache;
import org.springframework.security.web.servletapi.SecurityContextHolderAwareRequestFilter;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

/** The servlet behind Spring Security with no session, which refuses any second dispatch. */
@Timeout(120)
class SpringSecurityIT {
  private static final String ANN = "Basic YW5uOng=";

  @AutoClose private final Servers servers = new Servers();

  private static Filter statelessSecurity() throws Exception {
    AuthenticationManager anyPassword =
        login -> UsernamePasswordAuthenticationToken.authenticated(login.getName(), "", List.of());
    var wrapper = new SecurityContextHolderAwareRequestFilter();
    wrapper.afterPropertiesSet();
    return new FilterChainProxy(
        new DefaultSecurityFilterChain(
            AnyRequestMatcher.INSTANCE,
            new SecurityContextHolderFilter(new NullSecurityContextRepository()),
            new HeaderWriterFilter(List.of(new CacheControlHeadersWriter())),
            new BasicAuthenticationFilter(anyPassword),
            wrapper,
            new ExceptionTranslationFilter(
                new Http403ForbiddenEntryPoint(), new NullRequestCache()),
            new AuthorizationFilter(AuthenticatedAuthorizationManager.authenticated())));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void runsKnowTheirUserAndEndCleanly(boolean async) throws Exception {
    CountDownLatch allOpen = new CountDownLatch(1);
    var carryingContext = new DelegatingSecurityContextExecutor(task -> new Thread(task).start());
    AgentEndpoint endpoint =
        AgentEndpoint.perPrincipal(
                name ->
                    run -> {
                      allOpen.await();
                      var login = SecurityContextHolder.getContext().getAuthentication();
                      run.text(name + " is " + login.getName());
                    })
            .withRunOptions(RunOptions.defaults().withExecutor(carryingContext));
    URI url = servers.tomcat(endpoint, async, statelessSecurity());
    AgentClient client = AgentClient.of(url).withHeader("Authorization", ANN);

    List<EventStream> streams = new ArrayList<>();
    while (streams.size() < (async ? 3 * Servers.TOMCAT_THREADS : 2)) {
      streams.add(client.open(INPUT));
    }
    allOpen.countDown();

    for (EventStream stream : streams) {
      List<Event> events = readAll(stream);
      Conformance.assertConforms(events);
      assertThat(events.toString()).contains("ann is ann");
    }
    assertThat(header(post(url, BODY, "Authorization", ANN), "Cache-Control"))
        .isEqualTo("no-cache, no-transform");
    assertThat(post(url, BODY).statusCode()).isEqualTo(403);
  }
}
