package dev.aguiwire.schema.internal.swagger;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.EventBase;
import dev.aguiwire.event.StepStartedEvent;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.Schemas;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.jackson.TypeNameResolver;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProtocolModelConverterTest {
  record Envelope(
      List<Event> events, RunAgentInput input, RunId run, JsonValue extra, JsonObject tags) {}

  record Peer(ProtocolVersion version, EventBase base) {}

  private static JsonObject definitionsFor(Class<?> type) {
    return (JsonObject)
        JsonValue.parse(Json31.pretty(ModelConverters.getInstance(true).readAll(type)));
  }

  @Test
  void swaggerCoreFindsTheConverterByItselfAndShowsOurExactSchemas() {
    JsonObject ours = Schemas.of(SchemaDialect.OPENAPI, V1_0);
    JsonObject shown = definitionsFor(Event.class);

    assertThat(shown.members()).containsKeys("Event", "RunStartedEvent", "FileSource", "State");
    shown.forEach(
        (name, schema) ->
            assertSame(schema, ours.find("/components/schemas/" + name).orElseThrow()));
  }

  // swagger-core sorts the required names.
  private static void assertSame(JsonValue shown, JsonValue ours) {
    assertThat(((JsonObject) shown).without("required"))
        .isEqualTo(((JsonObject) ours).without("required"));
    assertThat(requiredIn(shown)).containsExactlyInAnyOrderElementsOf(requiredIn(ours));
  }

  private static List<JsonValue> requiredIn(JsonValue schema) {
    return ((JsonArray) schema.find("/required").orElse(JsonArray.EMPTY)).elements();
  }

  @Test
  void aUsersClassRefersToOurDefinitions() {
    JsonObject shown = definitionsFor(Envelope.class);

    assertThat(shown.find("/Envelope/properties"))
        .contains(
            JsonValue.parse(
                """
                {"events": {"type": "array", "items": {"$ref": "#/components/schemas/Event"}},
                 "input": {"$ref": "#/components/schemas/RunAgentInput"},
                 "run": {"type": "string"},
                 "extra": {},
                 "tags": {"type": "object", "additionalProperties": true}}
                """));
    assertThat(shown.get("RunAgentInput"))
        .isEqualTo(definitionsFor(RunAgentInput.class).get("RunAgentInput"));
  }

  @Test
  void aVersionAndABaseAreShownAsAMapperWritesThem() {
    JsonObject shown = definitionsFor(Peer.class);

    assertThat(shown.find("/Peer/properties/version"))
        .contains(JsonObject.EMPTY.with("type", "string"));
    assertThat(((JsonObject) shown.find("/EventBase/properties").orElseThrow()).members())
        .containsOnlyKeys("timestamp", "rawEvent", "metadata");
  }

  @Test
  void aRequestBodyIsAReference() {
    var body = new AnnotatedType(RunAgentInput.class).resolveAsRef(true);

    assertThat(ModelConverters.getInstance(true).resolveAsResolvedSchema(body).schema.get$ref())
        .isEqualTo("#/components/schemas/RunAgentInput");
  }

  @Test
  void anApplicationOnOpenApi30GetsAValidDocumentToo() {
    String schemas = Json.pretty(ModelConverters.getInstance(false).readAll(Envelope.class));
    String document =
        """
        {"openapi": "3.0.1", "info": {"title": "t", "version": "1"}, "paths": {}, "components": {"schemas": %s}}
        """
            .formatted(schemas);

    assertThat(new OpenAPIV3Parser().readContents(document).getMessages()).isEmpty();
    assertThat(JsonValue.parse(schemas).find("/StepStartedEvent/properties/type/enum"))
        .contains(JsonValue.parse("[\"STEP_STARTED\"]"));
  }

  @Test
  void qualifiedNamesKeepOurDefinitionsApartFromAnApplicationsOwn() {
    TypeNameResolver.std.setUseFqn(true);
    try {
      assertThat(definitionsFor(StepStartedEvent.class).members())
          .containsOnlyKeys(
              "dev.aguiwire.StepStartedEvent",
              "dev.aguiwire.SubagentRunId",
              "dev.aguiwire.Metadata");
    } finally {
      TypeNameResolver.std.setUseFqn(false);
    }
  }
}
