package dev.aguiwire.http;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.Pipeline;
import java.security.Principal;
import java.time.Duration;
import java.util.List;

/** The options of an endpoint. A copy is changed only before its endpoint is constructed. */
final class EndpointSettings {
  final Runs runs;
  AgentEndpoint.Authenticator authenticator =
      request -> request.userPrincipal().map(Principal::getName).orElse("anonymous");
  OriginPolicy origins = OriginPolicy.allowing(List.of());
  boolean protobuf;
  Duration keepAlive = Duration.ofSeconds(5);
  Duration stallTimeout = Duration.ofSeconds(60);
  Limits limits = Limits.defaults();
  Pipeline pipeline = Pipeline.standard();
  RunOptions runOptions = RunOptions.defaults();

  EndpointSettings(Runs runs) {
    this.runs = runs;
  }

  EndpointSettings copy() {
    EndpointSettings copy = new EndpointSettings(runs);
    copy.authenticator = authenticator;
    copy.origins = origins;
    copy.protobuf = protobuf;
    copy.keepAlive = keepAlive;
    copy.stallTimeout = stallTimeout;
    copy.limits = limits;
    copy.pipeline = pipeline;
    copy.runOptions = runOptions;
    return copy;
  }
}
