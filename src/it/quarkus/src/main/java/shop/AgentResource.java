package shop;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.run.RunWriter;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.context.ManagedExecutor;
import org.jboss.resteasy.reactive.RestStreamElementType;

@Path("/agent")
public class AgentResource {
  private final Agent agent;
  private final RunOptions options;

  /** Only on the managed executor does the agent see request-scoped beans. */
  AgentResource(Agent agent, ManagedExecutor executor) {
    this.agent = agent;
    this.options = RunOptions.defaults().withExecutor(executor);
  }

  /** Without the element type, Quarkus would send each event's {@code toString()}. */
  @POST
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  public Multi<Event> run(RunAgentInput input) {
    return Multi.createFrom().publisher(RunWriter.publish(input, agent, options));
  }
}
