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
    Stream.Builder<Arguments> all = Stream.builder();
    for (ProtocolVersion version : ProtocolVersion.known()) {
      for (SchemaVariant variant : SchemaVariant.all()) {
        variant.dialects().forEach(dialect -> all.add(Arguments.of(dialect, variant, version)));
      }
    }
    return all.build();
  }

  static Path fileOf(SchemaDialect dialect, ProtocolVersion version) {
    return fileOf(dialect, SchemaVariant.CLOSED, version);
  }

  static Path fileOf(SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version) {
    String suffix = variant == SchemaVariant.CLOSED ? "" : "." + variant;
    return Path.of("schemas", version.value(), dialect + suffix + ".json");
  }

  @ParameterizedTest
  @MethodSource("documents")
  void theCommittedFileIsWhatTheRecordsGive(
      SchemaDialect dialect, SchemaVariant variant, ProtocolVersion version) throws IOException {
    Path file = fileOf(dialect, variant, version);
    String generated = Schemas.text(dialect, variant, version);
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
