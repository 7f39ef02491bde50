// This library's client: agui test client -- java -cp agui.jar Harness.java
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.http.*;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.*;
import dev.aguiwire.stream.Transcript;
import java.io.*;

class Harness {
  public static void main(String[] args) throws IOException {
    var json = AgUiJson.tolerant();
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    var out = new PrintStream(System.out, true, UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      var turn = (JsonObject) JsonValue.parse(line);
      var input = json.decode(turn.get("input"), RunAgentInput.class);
      Transcript end;
      try {
        end = AgentClient.of(((JsonString) turn.get("url")).value()).withProtobuf().run(input);
      } catch (TransportException e) {
        end = e.transcript().orElse(Transcript.of(input));
      }
      String outcome = end.outcome().id();
      out.println(
          JsonObject.EMPTY
              .with("ok", !outcome.matches("failed|rejected|truncated"))
              .with("messages", JsonArray.of(end.messages().stream().map(json::toJson).toList()))
              .with("state", end.state())
              .with("outcome", outcome)
              .with("warnings", end.warnings().size()));
    }
  }
}
