package dev.aguiwire.springboot;

import dev.aguiwire.http.AgentClient;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** Puts the current span into a client's requests. Only this class needs Micrometer Tracing. */
record TraceHeaders(Tracer tracer, Propagator propagator) {
  static AgentClient addTo(AgentClient client, BeanFactory beans) {
    var headers =
        new TraceHeaders(
            beans.getBeanProvider(Tracer.class).getIfUnique(() -> Tracer.NOOP),
            beans.getBeanProvider(Propagator.class).getIfUnique(() -> Propagator.NOOP));
    AgentClient traced = client.withExecutor(ContextThreads.named("agui-client-"));
    for (String name : headers.propagator.fields()) {
      traced = traced.withHeader(name, () -> headers.valueOf(name));
    }
    return traced;
  }

  private @Nullable String valueOf(String name) {
    Map<String, String> values = new HashMap<>();
    Span span = tracer.currentSpan();
    if (span != null) {
      propagator.inject(span.context(), values, (carrier, key, value) -> values.put(key, value));
    }
    return values.get(name);
  }
}
