package dev.aguiwire.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Programs;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RedoclyIT {
  static Stream<String> documents() {
    return ProtocolVersion.known().stream()
        .flatMap(
            version ->
                SchemaVariant.all().stream()
                    .map(v -> CommittedSchemasTest.fileOf(SchemaDialect.OPENAPI, v, version)))
        .map(Object::toString);
  }

  @ParameterizedTest
  @MethodSource("documents")
  void theRecommendedRulesOnlyWarnOfOfficialDefinitionsThatNothingRefersTo(String file) {
    String report =
        Programs.run(SchemaTools.command("redocly", "lint", "--format=json", file))
            .successfulOutput();

    assertThat(((JsonArray) JsonValue.parse(report).find("/problems").orElseThrow()).elements())
        .map(problem -> problem.find("/location/0/pointer").orElseThrow().toString())
        .map(pointer -> pointer.replace("#/components/schemas/", "").replace("\"", ""))
        .containsExactly("BaseEvent", "Attributable", "BaseMessage", "Role");
  }
}
