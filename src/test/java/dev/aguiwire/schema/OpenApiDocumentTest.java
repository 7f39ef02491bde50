package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.host.AgentHost;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.SchemaValidator;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The OpenAPI document says what the real endpoint does. */
class OpenApiDocumentTest {
  private static final JsonObject DOCUMENT = Schemas.of(SchemaDialect.OPENAPI, V1_0);
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private static JsonObject at(String pointer) {
    return (JsonObject) DOCUMENT.find(pointer).orElseThrow(() -> new AssertionError(pointer));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  @Test
  void everyStatusInTheManualsTableOfRefusalsIsDescribed() throws IOException {
    List<String> statuses =
        Pattern.compile("(?m)^\\| [45]\\d\\d(, \\d{3})* \\|")
            .matcher(Files.readString(Path.of("docs", "http.md")))
            .results()
            .flatMap(row -> Pattern.compile("\\d{3}").matcher(row.group()).results())
            .map(MatchResult::group)
            .toList();

    assertThat(statuses).contains("400", "503");
    assertThat(at("/paths/~1/post/responses").members().keySet()).containsAll(statuses);
  }

  @Test
  void refusalsHaveTheDescribedMediaTypeAndMembers() throws Exception {
    var endpoint =
        AgentEndpoint.of(run -> run.text("Hi"))
            .withAuthenticator(request -> request.header("X-User").orElse(null));
    try (AgentServer server = endpoint.serve(0)) {
      var anonymous = HttpRequest.newBuilder(server.uri()).POST(BodyPublishers.ofString("{}"));
      var known = anonymous.copy().header("X-User", "u");

      assertRefusal(400, send(known));
      assertRefusal(401, send(anonymous));
      assertRefusal(403, send(known.copy().header("Origin", "https://elsewhere.example")));
      assertRefusal(405, send(known.copy().PUT(BodyPublishers.noBody())));
      assertRefusal(415, send(known.copy().header("Content-Type", "text/xml")));
    }
  }

  @Test
  void everyDescribedRouteAnswersAsDescribed() throws Exception {
    var input = BodyPublishers.ofString("{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}");
    var endpoint = AgentEndpoint.of(AgentHost.of(run -> run.text("Hi"))).withThreadRoutes();
    List<String> answers = new ArrayList<>();
    try (AgentServer server = endpoint.serve(0)) {
      for (String path : at("/paths").members().keySet()) {
        String place = "/paths/" + path.replace("/", "~1");
        for (String method : at(place).members().keySet()) {
          JsonObject operation = at(place + "/" + method);
          String query = operation.has("parameters") ? "?threadId=t&runId=r" : "";
          var body = operation.has("requestBody") ? input : BodyPublishers.noBody();
          var response =
              send(
                  HttpRequest.newBuilder(server.uri().resolve(path + query))
                      .method(method.toUpperCase(Locale.ROOT), body));

          String described = place + "/" + method + "/responses/" + response.statusCode();
          String mediaType =
              response.headers().firstValue("Content-Type").orElse("").split(";", 2)[0];
          assertThat(at(described).has("content")).isEqualTo(!response.body().isEmpty());
          if (!response.body().isEmpty()) {
            assertThat(at(described + "/content").members()).containsKey(mediaType);
          }
          answers.add(method + " " + path + " " + response.statusCode());
        }
      }
    }

    assertThat(answers)
        .containsExactly(
            "post / 200",
            "get / 200",
            "delete / 202",
            "post /connect 200",
            "get /capabilities 200");
  }

  private static void assertRefusal(int status, HttpResponse<String> response) {
    String mediaType = response.headers().firstValue("Content-Type").orElseThrow();
    JsonObject problem =
        at("/components/responses/Refusal/content/" + mediaType.replace("/", "~1") + "/schema");
    JsonObject closed =
        JsonObject.EMPTY.with("Problem", problem.with("additionalProperties", false));
    var validator = new SchemaValidator(JsonObject.EMPTY.with("$defs", closed));

    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(at("/paths/~1/post/responses/" + status).toString())
        .contains("#/components/responses/Refusal");
    assertThat(validator.faults("Problem", JsonValue.parse(response.body()))).isEmpty();
  }
}
