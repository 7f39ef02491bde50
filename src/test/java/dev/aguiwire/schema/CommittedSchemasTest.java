package dev.aguiwire.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CommittedSchemasTest {
  static Stream<Arguments> documents() {
    return ProtocolVersion.known().stream()
        .flatMap(
            version -> SchemaDialect.all().stream().map(dialect -> Arguments.of(dialect, version)));
  }

  static Path fileOf(SchemaDialect dialect, ProtocolVersion version) {
    return Path.of("schemas", version.value(), dialect + ".json");
  }

  @ParameterizedTest
  @MethodSource("documents")
  void theCommittedFileIsWhatTheRecordsGive(SchemaDialect dialect, ProtocolVersion version)
      throws IOException {
    Path file = fileOf(dialect, version);
    String generated = Schemas.text(dialect, version);
    if (Boolean.getBoolean("regenerate")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, generated);
    }

    assertThat(Files.exists(file) && Files.readString(file).equals(generated))
        .withFailMessage(
            "%s is stale. Regenerate it with: mvn test -Dtest=CommittedSchemasTest"
                + " -Dregenerate=true",
            file)
        .isTrue();
  }
}
