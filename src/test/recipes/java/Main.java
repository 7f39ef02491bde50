import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.openapitools.client.JSON;
import org.openapitools.client.model.Event;
import org.openapitools.client.model.RunFinishedEvent;
import org.openapitools.client.model.RunFinishedInterruptOutcome;
import org.openapitools.client.model.TextMessageContentEvent;

class Main {
  private static final ObjectMapper MAPPER = JSON.getDefault().getMapper();

  private static String pick(Object event) {
    if (event instanceof TextMessageContentEvent e) {
      return e.getDelta();
    } else if (event instanceof RunFinishedEvent e
        && e.getOutcome() != null
        && e.getOutcome().getActualInstance() instanceof RunFinishedInterruptOutcome outcome) {
      return outcome.getInterrupts().get(0).getId();
    }
    return null;
  }

  private static Map<String, Object> answer(String definition, String document) throws Exception {
    Map<String, Object> answer = new HashMap<>();
    try {
      Object model =
          MAPPER.readValue(document, Class.forName("org.openapitools.client.model." + definition));
      answer.put("json", model);
      if (model instanceof Event event) {
        answer.put("member", event.getActualInstance().getClass().getSimpleName());
        answer.put("picked", pick(event.getActualInstance()));
      }
    } catch (IOException e) {
      answer.put("error", e.getMessage());
    }
    return answer;
  }

  public static void main(String[] arguments) throws Exception {
    for (String line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
      String[] parts = line.split("\t", 2);
      System.out.write(MAPPER.writeValueAsBytes(answer(parts[0], parts[1])));
      System.out.println();
    }
  }
}
