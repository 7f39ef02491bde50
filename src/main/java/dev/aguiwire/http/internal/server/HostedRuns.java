package dev.aguiwire.http.internal.server;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.host.AgentHost;
import dev.aguiwire.host.DuplicateRunException;
import dev.aguiwire.host.Follower;
import dev.aguiwire.host.LoggedEvent;
import dev.aguiwire.host.NoSuchRunException;
import dev.aguiwire.host.ThreadBusyException;
import dev.aguiwire.id.RunId;
import dev.aguiwire.id.ThreadId;
import dev.aguiwire.input.RunAgentInput;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The runs of a host, with its refusals put into HTTP's terms. */
public final class HostedRuns implements Runs {
  private final AgentHost host;

  public HostedRuns(AgentHost host) {
    this.host = host;
  }

  public AgentHost host() {
    return host;
  }

  @Override
  public ProtocolVersion version(EndpointSettings settings) {
    return host.runOptions().protocolVersion();
  }

  @Override
  public EventFeed start(
      String principal, RequestHead request, RunAgentInput input, EndpointSettings settings) {
    return ask(() -> new FollowerFeed(host.start(principal, input)));
  }

  EventFeed follow(String principal, ThreadId thread, RunId run, long after) {
    return ask(() -> new FollowerFeed(host.follow(principal, thread, run, after)));
  }

  EventFeed connect(String principal, RunAgentInput input) {
    if (input.threadId().value().isEmpty()) {
      throw Refusal.at("/threadId", "a connect needs the id of its thread");
    }
    return new FollowerFeed(host.connect(principal, input.threadId(), input.runId()));
  }

  void cancel(String principal, ThreadId thread) {
    host.cancel(principal, thread);
  }

  void cancel(String principal, ThreadId thread, RunId run) {
    ask(() -> host.cancel(principal, thread, run));
  }

  private static <T> T ask(Supplier<T> call) {
    try {
      return call.get();
    } catch (NoSuchRunException e) {
      throw refusal(404, e);
    } catch (ThreadBusyException | DuplicateRunException e) {
      throw refusal(409, e);
    }
  }

  private static Refusal refusal(int status, AgUiException cause) {
    return new Refusal(status, String.valueOf(cause.getMessage()));
  }

  private record FollowerFeed(Follower follower) implements EventFeed {
    @Override
    public void onAvailable(Runnable wake) {
      follower.onAvailable(wake);
    }

    @Override
    public @Nullable Item poll() {
      try {
        LoggedEvent logged = follower.poll(Duration.ZERO);
        if (logged == null) {
          return null;
        }
        long sequence = logged.sequence();
        return new Item(logged.event(), sequence == 0 ? null : Long.toString(sequence));
      } catch (InterruptedException e) {
        throw new AssertionError("a poll that does not wait was interrupted", e);
      }
    }

    @Override
    public boolean isDone() {
      return follower.isDone();
    }

    @Override
    public void close() {
      follower.close();
    }
  }
}
