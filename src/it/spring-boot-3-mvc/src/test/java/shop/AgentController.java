package shop;

import static org.springframework.http.MediaType.TEXT_EVENT_STREAM;
import static org.springframework.http.MediaType.TEXT_EVENT_STREAM_VALUE;

import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunWriter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

/** An agent behind a controller, as in an application that has no starter. */
@RestController
class AgentController {
  private final Agent agent = run -> run.text("Hello.");

  /** The writer frames the events, and Spring passes its bytes through. */
  @PostMapping("/controller")
  @ApiResponse(
      responseCode = "200",
      content =
          @Content(
              mediaType = TEXT_EVENT_STREAM_VALUE,
              schema = @Schema(implementation = Event.class)))
  ResponseEntity<StreamingResponseBody> run(@RequestBody RunAgentInput input) {
    return ResponseEntity.ok()
        .contentType(TEXT_EVENT_STREAM)
        .body(out -> RunWriter.open(input, out).execute(agent));
  }
}
