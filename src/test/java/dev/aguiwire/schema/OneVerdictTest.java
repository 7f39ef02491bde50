package dev.aguiwire.schema;

import static dev.aguiwire.ProtocolVersion.V1_0;
import static dev.aguiwire.ProtocolVersion.V1_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonPointer;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.schema.internal.Catalogue;
import dev.aguiwire.testing.SchemaValidator;
import dev.aguiwire.testing.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Our schemas, the official schema and the strict codec accept the same documents. */
class OneVerdictTest {
  private static final Map<String, Class<?>> TYPES =
      new HashMap<>(Map.of("JsonPatch", JsonPatch.class, "JsonPointer", JsonPointer.class));

  static {
    Catalogue.all().forEach(type -> TYPES.put(type.javaType().getSimpleName(), type.javaType()));
  }

  private record Document(String definition, JsonValue json) {}

  @Test
  void everyDialectAcceptsTheValidOfficialDocumentsAndNoInvalidOne() {
    for (ProtocolVersion version : ProtocolVersion.known()) {
      var judges =
          new Judges(
              version, SchemaDialect.DRAFT_2020_12, SchemaDialect.DRAFT_07, SchemaDialect.OPENAPI);

      assertThat(documents("valid")).hasSize(132).allMatch(judges::agreeToAccept);
      assertThat(documents("invalid")).hasSize(76).noneMatch(judges::agreeToAccept);
      assertThat(judges.disputes).isEmpty();
    }
  }

  @Test
  void everyOneFieldChangeOfThemGetsOneVerdict() {
    var judges = new Judges(V1_0, SchemaDialect.DRAFT_2020_12);
    Set<Document> changes = changes();

    long accepted = changes.stream().filter(judges::agreeToAccept).count();

    assertThat(judges.disputes).isEmpty();
    assertThat(accepted).isEqualTo(4_424);
    assertThat(changes).hasSize(23_335);
  }

  @Test
  void soDoesEachChangeThatTheVersionsDisagreeOn() {
    var judges =
        new Judges(
            V1_1, SchemaDialect.DRAFT_2020_12, SchemaDialect.DRAFT_07, SchemaDialect.OPENAPI);

    long accepted =
        changes().stream()
            .filter(change -> change.json.toString().contains("encryptedValueType"))
            .filter(judges::agreeToAccept)
            .count();

    assertThat(judges.disputes).isEmpty();
    assertThat(accepted).isPositive();
  }

  private static Set<Document> changes() {
    Set<Document> changes = new LinkedHashSet<>();
    for (String verdict : List.of("valid", "invalid")) {
      for (Document original : documents(verdict)) {
        OneFieldChanges.of(original.json)
            .forEach(json -> changes.add(new Document(original.definition, json)));
      }
    }
    return changes;
  }

  private static List<Document> documents(String verdict) {
    return Shared.jsonLines("official/documents/" + verdict + ".jsonl").stream()
        .map(JsonObject.class::cast)
        .map(
            line ->
                new Document(((JsonString) line.get("definition")).value(), line.get("document")))
        .toList();
  }

  private static final class Judges {
    final List<String> disputes = new ArrayList<>();
    private final SchemaValidator official;
    private final Map<SchemaDialect, SchemaValidator> ours = new HashMap<>();
    private final AgUiJson codec;

    Judges(ProtocolVersion version, SchemaDialect... dialects) {
      official =
          new SchemaValidator((JsonObject) Shared.json("official/schema/" + version + ".json"));
      codec = AgUiJson.strict().withProtocolVersion(version);
      for (SchemaDialect dialect : dialects) {
        ours.put(dialect, new SchemaValidator(Schemas.of(dialect, version)));
      }
    }

    boolean agreeToAccept(Document document) {
      JsonNode node = SchemaValidator.node(document.json);
      boolean verdict = official.accepts(document.definition, node);
      ours.forEach(
          (dialect, schema) -> {
            if (schema.accepts(document.definition, node) != verdict) {
              disputes.add(dialect + " on " + document);
            }
          });
      if (decodes(document) != verdict) {
        disputes.add("the codec on " + document);
      }
      return verdict;
    }

    private boolean decodes(Document document) {
      assertThat(TYPES).containsKey(document.definition);
      try {
        return codec.decode(document.json.toString(), TYPES.get(document.definition)) != null;
      } catch (DecodingException refused) {
        return false;
      }
    }
  }
}
