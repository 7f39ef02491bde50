package dev.aguiwire.kit.endpoint;

import dev.aguiwire.AgUiException;
import dev.aguiwire.capability.AgentCapabilities;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.List;

/** What an endpoint declares at {@code GET {url}/capabilities}, where the official client looks. */
final class CapabilityScenarios {
  private static final Rule SHAPE = Rule.of("capabilities-use-schema-shape");
  private static final Rule TRUTHFUL = Rule.of("capabilities-truthful");
  private static final Rule DEFINITIONS = Rule.of("capabilities-lists-are-definitions");

  private CapabilityScenarios() {}

  static void addTo(EndpointScenarios list) {
    list.add("capabilities-shape", "the capabilities route", 0, CapabilityScenarios::shape, SHAPE);
    list.add(
        "capabilities-protobuf",
        "what the capabilities say of protobuf",
        1,
        CapabilityScenarios::protobuf,
        TRUTHFUL);
    list.add(
        "capabilities-tools",
        "the capabilities after a run with a front-end tool",
        1,
        CapabilityScenarios::tools,
        DEFINITIONS);
  }

  private static Endpoint.Page fetch(Trial trial) throws IOException {
    Endpoint.Page page = trial.endpoint().get("capabilities");
    if (page.body() == null) {
      throw new Skip("there is no capabilities route: " + page.got());
    }
    return page;
  }

  private static JsonValue json(Endpoint.Page page) {
    try {
      return AgUiJson.tolerant().decode(String.valueOf(page.body()), JsonValue.class);
    } catch (AgUiException e) {
      throw new Skip("the capabilities are not JSON");
    }
  }

  private static void shape(Trial trial) throws IOException {
    Endpoint.Page page = fetch(trial);
    try {
      AgUiJson.strict().decode(String.valueOf(page.body()), AgentCapabilities.class);
    } catch (AgUiException e) {
      if (trial.endpoint().get("agui-kit-no-such-route").body() != null) {
        throw new Skip("there is no capabilities route: any path answers with JSON");
      }
      String got = String.valueOf(e.getMessage());
      trial.fault(
          page, SHAPE, "the capabilities do not fit the schema", "an AgentCapabilities", got);
    }
  }

  private static void protobuf(Trial trial) throws IOException {
    Endpoint.Page page = fetch(trial);
    if (!(json(page).find("/transport/httpBinary").orElse(null) instanceof JsonBoolean declared)) {
      throw new Skip("the capabilities do not say whether there is protobuf");
    }
    Answer answer =
        trial.readable(trial.send(trial.request().accepting(NegotiationScenarios.BOTH)));
    if (declared.equals(JsonBoolean.TRUE) != answer.isProtobuf()) {
      String message = "transport.httpBinary is not what a request for protobuf shows";
      trial.fault(
          page, TRUTHFUL, message, String.valueOf(answer.isProtobuf()), declared.toString());
    }
  }

  private static void tools(Trial trial) throws IOException {
    if (json(fetch(trial)).find("/tools/items").isEmpty()) {
      throw new Skip("the capabilities list no tools");
    }
    trial.readable(trial.send(ToolScenarios.withTools(trial.request())));
    Endpoint.Page page = fetch(trial);
    List<String> names =
        Json.list(json(page), "/tools/items").stream()
            .map(tool -> Json.text(tool, "/name"))
            .toList();
    if (names.contains(ToolScenarios.TOOL)) {
      String message = "a request's tool is listed among the agent's own";
      trial.fault(page, DEFINITIONS, message, "no " + ToolScenarios.TOOL, names.toString());
    }
  }
}
