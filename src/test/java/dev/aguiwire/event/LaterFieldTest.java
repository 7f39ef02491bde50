package dev.aguiwire.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.ShapeException;
import dev.aguiwire.codec.internal.fast.FastReader;
import dev.aguiwire.internal.shape.Binder;
import dev.aguiwire.internal.shape.Problem;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.internal.shape.UnknownMaterial;
import dev.aguiwire.internal.shape.ValueType;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ImagePart;
import dev.aguiwire.message.TextPart;
import dev.aguiwire.message.UrlSource;
import dev.aguiwire.schema.SchemaDialect;
import dev.aguiwire.schema.SchemaVariant;
import dev.aguiwire.schema.internal.Definitions;
import dev.aguiwire.schema.internal.Draft03;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the fields that {@link Postcard} gained reach. Protobuf has a test of its own. */
class LaterFieldTest {
  private static final ProtocolVersion BEFORE = ProtocolVersion.V1_1;
  private static final ProtocolVersion FIRST = ProtocolVersion.of("1.98");
  private static final ProtocolVersion SECOND = ProtocolVersion.of("1.99");
  private static final ValueType TYPE = ValueType.of(Postcard.class);

  private static final Postcard FULL =
      Postcard.of("Hi")
          .withLocale("de")
          .withStamps(2L)
          .withPictures(List.of(TextPart.of("Alps"), ImagePart.of(UrlSource.of("a.png"))));
  private static final String FULL_JSON =
      card(
          "'locale':'de','stamps':2,'pictures':[{'type':'text','text':'Alps'},"
              + "{'type':'image','source':{'type':'url','value':'a.png'}}]");

  private static String card(String members) {
    return ("{'text':'Hi'," + members + "}").replace('\'', '"');
  }

  private static Postcard strict(String json, ProtocolVersion version) {
    return AgUiJson.strict().withProtocolVersion(version).decode(json, Postcard.class);
  }

  private static Postcard tolerant(String json, ProtocolVersion version) {
    return AgUiJson.tolerant().withProtocolVersion(version).decode(json, Postcard.class);
  }

  private static Object fast(String json, ProtocolVersion version, boolean tolerant) {
    byte[] bytes = json.getBytes(UTF_8);
    return new FastReader(Limits.defaults(), version, tolerant, false)
        .read(bytes, 0, bytes.length, TYPE);
  }

  public record Parcel(@Schema(description = "Its weight.") Long grams, JsonObject extensions) {}

  @Test
  void anIntegerThatDeclaresNoBoundsHasTheProtocolsRange() {
    var grams = Shape.of(Parcel.class).field("grams");
    assertThat(grams.minimum()).isEqualTo(-9_007_199_254_740_991L);
    assertThat(grams.maximum()).isEqualTo(9_007_199_254_740_991L);
  }

  @Test
  void itIsAbsentUntilSetAndOmittedWhenAbsent() {
    assertThat(Postcard.of("Hi").locale()).isNull();
    assertThat(FULL.locale()).isEqualTo("de");
    assertThat(FULL.stamps()).isEqualTo(2);
    assertThat(FULL.pictures())
        .containsExactly(TextPart.of("Alps"), ImagePart.of(UrlSource.of("a.png")));
    Postcard emptied = FULL.withLocale(null).withStamps(null).withPictures(null);
    assertThat(emptied).isEqualTo(Postcard.of("Hi"));
    assertThat(AgUiJson.strict().encode(emptied)).isEqualTo("{\"text\":\"Hi\"}");
    assertThat(AgUiJson.strict().encode(FULL)).isEqualTo(FULL_JSON);
    assertThat(AgUiJson.strict().toJson(FULL)).hasToString(FULL_JSON);
  }

  @Test
  void theStrictCodecKnowsItFromItsVersionOn() {
    assertThat(strict(FULL_JSON, SECOND)).isEqualTo(FULL);
    assertThat(strict(card("'locale':'de'"), FIRST).locale()).isEqualTo("de");
    assertThatThrownBy(() -> strict(FULL_JSON, FIRST))
        .hasMessageContainingAll("/pictures", "a version after 1.98");
    assertThatThrownBy(() -> strict(card("'locale':'de'"), BEFORE)).hasMessageContaining("/locale");
  }

  @Test
  void theTolerantCodecKeepsItInEveryVersionBesideAnUnknownMember() {
    String json = card("'other':1,'locale':'de'");
    for (ProtocolVersion version : List.of(BEFORE, FIRST)) {
      assertThat(tolerant(json, version).locale()).isEqualTo("de");
      assertThat(AgUiJson.tolerant().encode(tolerant(json, version))).isEqualTo(json);
    }
  }

  @Test
  void aWrongValueIsUnknownMaterialBeforeItsVersionAndMalformedAfter() {
    for (String member :
        List.of(
            "'locale':7",
            "'loc\\u0061le':7",
            "'locale':null",
            "'stamps':'2'",
            "'pictures':[{'type':'text'}]")) {
      Postcard kept = tolerant(card(member), BEFORE);
      assertThat(kept.locale()).isNull();
      assertThat(kept.stamps()).isNull();
      assertThat(kept.pictures()).isNull();
      assertThat(AgUiJson.tolerant().toJson(kept)).isEqualTo(JsonValue.parse(card(member)));
      assertThat(UnknownMaterial.isIn(kept, SECOND)).isTrue();
      assertThatThrownBy(() -> tolerant(card(member), SECOND)).isInstanceOf(ShapeException.class);
    }
    assertThatThrownBy(() -> tolerant(card("'stamps':-1"), FIRST)).hasMessageContaining("from 0");
    AgUiJson withoutNulls = AgUiJson.strict().withProtocolVersion(FIRST).withNullsAsAbsent(true);
    assertThat(withoutNulls.decode(card("'locale':null"), Postcard.class))
        .isEqualTo(Postcard.of("Hi"));
  }

  @Test
  void theFastPathTakesItAndAgreesWithTheBinder() {
    assertThat(fast(FULL_JSON, FIRST, false)).isNull();
    assertThat(fast(FULL_JSON, SECOND, false)).isEqualTo(FULL);
    String json = FULL_JSON.replace("\"stamps", "\"other\":1,\"stamps");
    for (ProtocolVersion version : List.of(BEFORE, FIRST, SECOND)) {
      Postcard bound =
          Binder.DEFAULT.withVersion(version).bind(JsonValue.parse(json), Postcard.class, p -> {});
      assertThat(fast(json, version, true)).hasToString(bound.toString());
    }
  }

  @Test
  void aConsumerStripsItOnlyBeforeItsVersion() {
    assertThat(UnknownMaterial.isIn(FULL, FIRST)).isTrue();
    assertThat(UnknownMaterial.isIn(FULL, SECOND)).isFalse();
    List<Problem> problems = new ArrayList<>();
    Binder binder = Binder.DEFAULT.withVersion(FIRST).withUnknownStripped();
    assertThat(binder.bind(JsonValue.parse(FULL_JSON), Postcard.class, problems::add))
        .isEqualTo(FULL.withPictures(null));
    assertThat(problems).map(Problem::kind).containsExactly(Problem.Kind.UNKNOWN_MEMBER);
  }

  @Test
  void usersMappersReadWriteAndCheckIt() throws Exception {
    var two = new com.fasterxml.jackson.databind.ObjectMapper();
    var three = new tools.jackson.databind.ObjectMapper();
    assertThat(List.of(two.writeValueAsString(FULL), three.writeValueAsString(FULL)))
        .containsOnly(FULL_JSON);
    assertThat(two.readValue(FULL_JSON, Postcard.class)).isEqualTo(FULL);
    assertThat(three.readValue(FULL_JSON, Postcard.class)).isEqualTo(FULL);
    String wrong = card("'locale':7");
    assertThatThrownBy(() -> two.readValue(wrong, Postcard.class)).hasMessageContaining("/locale");
    assertThatThrownBy(() -> three.readValue(wrong, Postcard.class))
        .hasMessageContaining("/locale");
  }

  @Test
  void everySchemaHasItFromItsVersionOn() {
    Map<ProtocolVersion, List<String>> expected =
        Map.of(
            BEFORE, List.of("text"),
            FIRST, List.of("text", "locale", "stamps"),
            SECOND, List.of("text", "locale", "stamps", "pictures"));
    expected.forEach(
        (version, names) -> {
          for (JsonValue schema : schemas(version)) {
            var properties = (JsonObject) schema.find("/properties").orElseThrow();
            assertThat(properties.members().keySet()).containsExactlyInAnyOrderElementsOf(names);
            assertThat(schema.find("/required").map(Object::toString).orElse("[\"text\"]"))
                .isEqualTo("[\"text\"]");
          }
        });
    for (JsonValue schema : schemas(FIRST)) {
      assertThat(schema.find("/properties/stamps").orElseThrow().toString())
          .contains("\"integer\"", "\"minimum\":0", "The postage.");
    }
  }

  private static List<JsonValue> schemas(ProtocolVersion version) {
    List<JsonValue> schemas = new ArrayList<>();
    for (SchemaVariant variant : SchemaVariant.all()) {
      for (SchemaDialect dialect : variant.dialects()) {
        schemas.add(
            dialect == SchemaDialect.DRAFT_03
                ? new Draft03(variant, version).definitions(List.of(TYPE)).get("Postcard")
                : definition(new Definitions(dialect, variant, version)));
      }
    }
    schemas.add(definition(new Definitions(/* openApi30= */ true, version, "")));
    return schemas;
  }

  private static JsonValue definition(Definitions definitions) {
    definitions.schemaOf(TYPE);
    return definitions.byName().get("Postcard");
  }
}
