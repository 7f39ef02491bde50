package shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.Schemas;
import java.net.http.HttpRequest;
import java.util.Comparator;
import org.junit.jupiter.api.Test;

class ShopTest extends ShopContract {
  @Test
  void springdocShowsTheExactSchemas() throws Exception {
    JsonValue shown = JsonValue.parse(send(HttpRequest.newBuilder(url("/v3/api-docs"))).body());
    JsonValue ours = Schemas.of(SchemaDialect.OPENAPI, ProtocolVersion.V1_0);

    assertThat(
            shown.find(
                "/paths/~1controller/post/requestBody/content/application~1json/schema/$ref"))
        .contains(JsonString.of("#/components/schemas/RunAgentInput"));
    JsonObject schemas = (JsonObject) shown.find("/components/schemas").orElseThrow();
    assertThat(schemas.members())
        .containsKeys("RunAgentInput", "Event", "RunFinishedEvent", "ImagePart");
    assertThat(schemas.members().keySet())
        .allSatisfy(
            name -> {
              JsonValue exact = ours.find("/components/schemas/" + name).orElseThrow();
              assertThat(JsonPatch.diff(sorted(exact), sorted(schemas.get(name))).operations())
                  .as(name)
                  .isEmpty();
            });
  }

  /** swagger-core sorts each list of required members, which changes no meaning. */
  private static JsonValue sorted(JsonValue schema) {
    if (schema instanceof JsonObject object && object.get("required") instanceof JsonArray names) {
      return object.with(
          "required",
          JsonArray.of(
              names.elements().stream()
                  .sorted(Comparator.comparing(JsonValue::toString))
                  .toList()));
    }
    return schema;
  }
}
