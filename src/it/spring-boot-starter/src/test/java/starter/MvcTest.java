package starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.run.Agent;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.web.filter.ShallowEtagHeaderFilter;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.ContentCachingResponseWrapper;

@Timeout(120)
class MvcTest {
  private static final Agent GREETER = run -> run.text("Hello");

  static class KeyCheck implements WebMvcConfigurer, HandlerInterceptor {
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
      registry.addInterceptor(this).addPathPatterns("/agent/**");
    }

    @Override
    public boolean preHandle(
        HttpServletRequest request, HttpServletResponse response, Object handler) {
      if (request.getHeader("X-Key") == null) {
        response.setStatus(401);
        return false;
      }
      return true;
    }
  }

  @Test
  void theApplicationsInterceptorsGuardTheAgentAndItsCachingFiltersLetTheStreamThrough() {
    Filter logging =
        (request, response, chain) -> {
          var cached = new ContentCachingResponseWrapper((HttpServletResponse) response);
          chain.doFilter(request, cached);
          cached.copyBodyToResponse();
        };
    try (App app =
        App.start(
            beans -> {
              beans.registerBean(Agent.class, () -> GREETER);
              beans.registerBean(KeyCheck.class);
              beans.registerBean(ShallowEtagHeaderFilter.class);
              beans.registerBean("logging", Filter.class, () -> logging);
            })) {
      assertThat(app.client().withHeader("X-Key", "k").conversation().send("Hi").lastReply())
          .isEqualTo("Hello");
      assertThatThrownBy(() -> app.client().conversation().send("Hi")).hasMessageContaining("401");
    }
  }
}
