package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static dev.aguiwire.ProtocolVersion.V1_1;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_03;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_07;
import static dev.aguiwire.schema.SchemaDialect.DRAFT_2020_12;
import static dev.aguiwire.schema.SchemaDialect.OPENAPI;
import static dev.aguiwire.schema.SchemaVariant.CLOSED;
import static dev.aguiwire.schema.SchemaVariant.KOTLIN;
import static dev.aguiwire.schema.SchemaVariant.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonBoolean;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.Samples.Sample;
import dev.aguiwire.testing.SchemaValidator;
import dev.aguiwire.testing.Shared;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaVariantTest {
  @ParameterizedTest
  @CsvSource({"2020-12,open", "draft-07,open", "openapi,open", "openapi,kotlin"})
  void aConsumersSchemaAcceptsUnknownMembersAndNoOtherFault(String dialect, String variant) {
    var schema =
        new SchemaValidator(Schemas.of(SchemaDialect.of(dialect), SchemaVariant.of(variant), V1_0));
    List<Sample> invalid =
        Shared.jsonLines("official/documents/invalid.jsonl").stream()
            .map(JsonObject.class::cast)
            .map(l -> new Sample(((JsonString) l.get("definition")).value(), l.get("document")))
            .toList();

    assertThat(Samples.official()).allMatch(sample -> accepts(schema, sample));
    assertThat(Samples.withUnknownMembers())
        .allMatch(sample -> accepts(schema, sample))
        .noneMatch(sample -> accepts(SchemaValidator.ours(V1_0), sample));
    // Seven of them are invalid only for an unknown member.
    assertThat(invalid).filteredOn(sample -> accepts(schema, sample)).hasSize(7);
  }

  private static boolean accepts(SchemaValidator schema, Sample sample) {
    return schema.accepts(sample.definition(), SchemaValidator.node(sample.json()));
  }

  @Test
  void inEveryDialectTheOpenVariantDiffersOnlyInOpenObjectsAndDefaults() {
    for (SchemaDialect dialect : List.of(DRAFT_2020_12, DRAFT_07, DRAFT_03, OPENAPI)) {
      String opened =
          Schemas.of(dialect, CLOSED, V1_1)
              .without("description")
              .toString()
              .replace("\"additionalProperties\":false", "\"additionalProperties\":true")
              .replaceAll(",\"default\":[^,}]+", "");

      assertThat(Schemas.of(dialect, OPEN, V1_1).without("description")).hasToString(opened);
    }
  }

  @Test
  void theSchemaOfOneTypeHasTheVariantToo() {
    assertThat(
            Schemas.of(DRAFT_07, OPEN, V1_0, Tool.class)
                .find("/definitions/Tool/additionalProperties"))
        .contains(JsonBoolean.TRUE);
  }

  /** Without it, datamodel-code-generator's models turn 3 into 3.0 and round a large integer. */
  @Test
  void everyListOfTypesThatHasNumberHasInteger() {
    for (SchemaDialect dialect : List.of(DRAFT_2020_12, DRAFT_07)) {
      for (SchemaVariant variant : List.of(CLOSED, OPEN)) {
        String schema = Schemas.of(dialect, variant, V1_1).toString();

        assertThat(schema)
            .contains("\"integer\",\"number\"")
            .doesNotContainPattern("(?<!\"integer\",)\"number\"");
      }
    }
  }

  /** From this, datamodel-code-generator makes a union that pydantic picks from by its tag. */
  @Test
  void eachMemberOfAnOpenApiUnionRequiresItsOneTag() {
    JsonObject document = Schemas.of(OPENAPI, OPEN, V1_1);
    List<JsonValue> unions =
        ((JsonObject) document.find("/components/schemas").orElseThrow())
            .members().values().stream()
                .filter(schema -> schema.find("/oneOf").isPresent())
                .toList();

    assertThat(unions).hasSize(7);
    for (JsonValue union : unions) {
      var name = (JsonString) union.find("/discriminator/propertyName").orElseThrow();
      ((JsonObject) union.find("/discriminator/mapping").orElseThrow())
          .forEach(
              (tag, reference) -> {
                JsonValue member =
                    document.find(((JsonString) reference).value().substring(1)).orElseThrow();
                assertThat(member.find("/properties/" + name.value() + "/enum").orElseThrow())
                    .hasToString("[\"" + tag + "\"]");
                assertThat(member.find("/required").orElseThrow().toString())
                    .contains(name.toString());
              });
    }
  }

  @Test
  void aVariantIsRefusedInADialectThatItDoesNotHave() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schemas.of(DRAFT_07, KOTLIN, V1_0))
        .withMessage(
            "expected one of the dialects [openapi] for the variant kotlin but was draft-07");
  }
}
