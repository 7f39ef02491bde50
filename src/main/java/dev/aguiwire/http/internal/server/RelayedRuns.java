package dev.aguiwire.http.internal.server;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.RemoteAgent;
import dev.aguiwire.stream.Middleware;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.BiFunction;

/** The runs of another source, passed on through the endpoint's middleware. */
public final class RelayedRuns implements Runs {
  private final BiFunction<String, RequestHead, RemoteAgent> sources;

  public RelayedRuns(BiFunction<String, RequestHead, RemoteAgent> sources) {
    this.sources = sources;
  }

  @Override
  public EventFeed start(
      String principal, RequestHead request, RunAgentInput input, EndpointSettings settings) {
    List<Middleware> stages =
        settings
            .pipeline
            .withLimits(settings.limits)
            .relayStages(
                warning -> Responder.log().log(Level.DEBUG, () -> "In a relay: " + warning));
    PublisherFeed feed = PublisherFeed.of(sources.apply(principal, request).publish(input));
    return stages.isEmpty() ? feed : new MiddlewareFeed(feed, stages);
  }
}
