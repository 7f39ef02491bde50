package shop;

import static org.springframework.http.MediaType.TEXT_EVENT_STREAM_VALUE;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

/** An agent behind a controller, as in an application that has no starter. */
@RestController
class AgentController {
  private final Agent agent = run -> run.text("Hello.");

  /** The writer gives events, and Spring frames them. A disconnect cancels the run. */
  @PostMapping(path = "/controller", produces = TEXT_EVENT_STREAM_VALUE)
  Flux<Event> run(@RequestBody RunAgentInput input) {
    return JdkFlowAdapter.flowPublisherToFlux(RunWriter.publish(input, agent));
  }
}
