package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static dev.aguiwire.ProtocolVersion.V1_1;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_03;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_07;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_2020_12;
import static dev.aguiwire.schema.SchemaDialect.OPENAPI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.event.Event;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.SchemaValidator;
import dev.aguiwire.testing.Shared;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SchemasTest {
  private static Map<String, JsonValue> membersAt(JsonValue document, String pointer) {
    return ((JsonObject) document.find(pointer).orElseThrow()).members();
  }

  @Provide
  Arbitrary<Object> version10() {
    return Generators.of(V1_0).documents();
  }

  @Provide
  Arbitrary<Object> version11() {
    return Generators.of(V1_1).documents();
  }

  @Property(tries = 400, seed = "10")
  void whateverIsEncodedIsValidIn10(@ForAll("version10") Object value) {
    assertValid(value, V1_0);
  }

  @Property(tries = 400, seed = "11")
  void whateverIsEncodedIsValidIn11(@ForAll("version11") Object value) {
    assertValid(value, V1_1);
  }

  private static void assertValid(Object value, ProtocolVersion version) {
    String definition = value instanceof Event ? "Event" : value.getClass().getSimpleName();
    JsonValue encoded = JsonValue.parse(AgUiJson.tolerant().encode(value));

    assertThat(SchemaValidator.ours(version).accepts(definition, SchemaValidator.node(encoded)))
        .isTrue();
  }

  @Test
  void theDefinitionsAreExactlyTheOfficialOnes() {
    for (ProtocolVersion version : ProtocolVersion.known()) {
      var official =
          membersAt(Shared.json("official/schema/" + version + ".json"), "/$defs").keySet();

      assertThat(membersAt(Schemas.of(DRAFT_2020_12, version), "/$defs"))
          .hasSize(98)
          .containsOnlyKeys(official);
      assertThat(membersAt(Schemas.of(DRAFT_07, version), "/definitions"))
          .containsOnlyKeys(official);
      assertThat(membersAt(Schemas.of(OPENAPI, version), "/components/schemas"))
          .containsOnlyKeys(official);
    }
  }

  @Test
  void theDefinitionsThatNoRecordStandsForGiveTheOfficialVerdicts() {
    var official = new SchemaValidator((JsonObject) Shared.json("official/schema/1.1.json"));
    var seed =
        JsonValue.parse(
            "{\"type\":\"RAW\",\"id\":\"m\",\"role\":\"user\",\"subagentRunId\":\"s\",\"rawEvent\":1,\"encryptedValue\":\"e\"}");

    for (String name : List.of("BaseEvent", "BaseMessage", "Attributable", "Metadata", "State")) {
      assertThat(OneFieldChanges.of(seed))
          .map(SchemaValidator::node)
          .allMatch(
              node ->
                  SchemaValidator.ours(V1_1).accepts(name, node) == official.accepts(name, node),
              name);
    }
  }

  @Test
  void everyDefinitionHasADescription() {
    assertThat(membersAt(Schemas.of(DRAFT_2020_12, V1_1), "/$defs"))
        .allSatisfy(
            (name, schema) ->
                assertThat(((JsonString) schema.find("/description").orElseThrow()).value())
                    .endsWith("."));
  }

  @Test
  void eachJsonSchemaIsValidAgainstItsMetaSchema() {
    var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    for (SchemaDialect dialect : List.of(DRAFT_2020_12, DRAFT_07)) {
      JsonObject schema = Schemas.of(dialect, V1_1);
      var meta =
          registry.getSchema(SchemaLocation.of(((JsonString) schema.get("$schema")).value()));

      assertThat(meta.validate(SchemaValidator.node(schema))).isEmpty();
    }
  }

  @Test
  void swaggerParserHasNothingToSayOfTheOpenApiDocument() {
    for (ProtocolVersion version : ProtocolVersion.known()) {
      var result = new OpenAPIV3Parser().readContents(Schemas.text(OPENAPI, version));

      assertThat(result.getMessages()).isEmpty();
      assertThat(
              result
                  .getOpenAPI()
                  .getPaths()
                  .get("/")
                  .getPost()
                  .getResponses()
                  .get("200")
                  .getContent())
          .containsKey("text/event-stream");
      assertThat(
              result
                  .getOpenAPI()
                  .getComponents()
                  .getSchemas()
                  .get("Event")
                  .getDiscriminator()
                  .getMapping())
          .hasSize(31)
          .containsEntry("RUN_STARTED", "#/components/schemas/RunStartedEvent");
    }
  }

  @Test
  void aSchemaOfOneTypeHasThatRootAndOnlyWhatItNeeds() {
    var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    var input =
        (JsonObject) JsonValue.parse("{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}");
    for (SchemaDialect dialect : List.of(DRAFT_2020_12, DRAFT_07)) {
      JsonObject document = Schemas.of(dialect, V1_0, RunAgentInput.class);
      var schema = registry.getSchema(document.toString());

      assertThat(schema.validate(SchemaValidator.node(input))).isEmpty();
      assertThat(schema.validate(SchemaValidator.node(input.without("runId")))).hasSize(1);
      assertThat(document.toString()).contains("ImagePart").doesNotContain("RunStartedEvent");
    }
  }

  @Test
  void draft03HasEveryRecordWithTheSameMembersAndRequirements() {
    for (ProtocolVersion version : ProtocolVersion.known()) {
      var modern = membersAt(Schemas.of(DRAFT_2020_12, version), "/$defs");
      var old = membersAt(Schemas.of(DRAFT_03, version), "/definitions");

      assertThat(old).hasSize(86);
      old.forEach((name, schema) -> assertSameMembers(schema, modern.get(name)));
    }
  }

  private static void assertSameMembers(JsonValue old, JsonValue modern) {
    if (modern.find("/oneOf").isPresent()) {
      assertThat(old.find("/type").orElseThrow().toString().replace("definitions", "$defs"))
          .isEqualTo(modern.find("/oneOf").orElseThrow().toString());
      return;
    }
    var required = ((JsonArray) modern.find("/required").orElse(JsonArray.EMPTY)).elements();
    assertThat(membersAt(old, "/properties"))
        .containsOnlyKeys(membersAt(modern, "/properties").keySet());
    membersAt(old, "/properties")
        .forEach(
            (name, member) -> {
              assertThat(member.find("/required").orElse(JsonBoolean.FALSE))
                  .isEqualTo(JsonBoolean.of(required.contains(JsonString.of(name))));
              assertThat(member.toString()).doesNotContain("urn:");
              modern
                  .find("/properties/" + name + "/const")
                  .ifPresent(tag -> assertThat(member.find("/enum")).contains(JsonArray.of(tag)));
            });
  }

  @Test
  void whatCannotBeDescribedIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schemas.of(DRAFT_07, ProtocolVersion.of("1.2")))
        .withMessageContaining("[1.0, 1.1]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schemas.of(DRAFT_07, V1_0, RunId.class))
        .withMessageContaining("RunId");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schemas.of(OPENAPI, V1_0, Event.class))
        .withMessageContaining("no root");
  }
}
