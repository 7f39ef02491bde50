package dev.aguiwire.http.internal.server;

import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.Pipeline;
import java.security.Principal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of an endpoint. A copy is changed only before its endpoint is constructed. */
public final class EndpointSettings {
  /** Names the caller, or gives null for one who is refused. */
  public interface Authentication {
    @Nullable String principal(RequestHead request) throws Exception;
  }

  public Runs runs;
  public Authentication authentication =
      request -> request.principal().map(Principal::getName).orElse("anonymous");
  public OriginPolicy origins = OriginPolicy.allowing(List.of());
  public boolean protobuf;
  public boolean threadIdRequired;
  public Duration keepAlive = Duration.ofSeconds(5);
  public Duration stallTimeout = Duration.ofSeconds(60);
  public Duration requestTimeout = Duration.ofSeconds(60);
  public MemoryBudget memory = MemoryBudget.HALF_THE_HEAP;
  public Limits limits = Limits.defaults();
  public Pipeline pipeline = Pipeline.standard();
  public RunOptions runOptions = RunOptions.defaults();

  /** The endpoint's own route, with no slash at either end; or null to answer at every path. */
  public @Nullable String route;

  public @Nullable AgentCapabilities capabilities;

  public EndpointSettings(Runs runs) {
    this.runs = runs;
  }

  public EndpointSettings copy() {
    EndpointSettings copy = new EndpointSettings(runs);
    copy.authentication = authentication;
    copy.origins = origins;
    copy.protobuf = protobuf;
    copy.threadIdRequired = threadIdRequired;
    copy.keepAlive = keepAlive;
    copy.stallTimeout = stallTimeout;
    copy.requestTimeout = requestTimeout;
    copy.memory = memory;
    copy.limits = limits;
    copy.pipeline = pipeline;
    copy.runOptions = runOptions;
    copy.route = route;
    copy.capabilities = capabilities;
    return copy;
  }
}
