package dev.aguiwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SchemaCommandTest {
  @Test
  void theDefaultIsDialect202012OfVersion10() {
    assertThat(Path.of("schemas/1.0/2020-12.json")).content().isEqualTo(Agui.run("schema").out());
  }

  @Test
  void theDialectAndVersionCanBeChosen() {
    var result = Agui.run("schema", "--dialect", "openapi", "--protocol", "1.1");

    assertThat(Path.of("schemas/1.1/openapi.json")).content().isEqualTo(result.out());
  }

  @Test
  void aVariantComesInItsUsualDialectUnlessOneIsChosen() {
    assertThat(Path.of("schemas/1.0/2020-12.open.json"))
        .content()
        .isEqualTo(Agui.run("schema", "--variant", "open").out());
    assertThat(Path.of("schemas/1.0/openapi.kotlin.json"))
        .content()
        .isEqualTo(Agui.run("schema", "--variant", "kotlin").out());
    assertThat(Path.of("schemas/1.0/draft-07.open.json"))
        .content()
        .isEqualTo(Agui.run("schema", "--variant", "open", "--dialect", "draft-07").out());
  }

  @Test
  void aVariantThatIsUnknownOrLacksTheDialectIsAUsageError() {
    var unknown = Agui.run("schema", "--variant", "loose");
    var mismatched = Agui.run("schema", "--variant", "kotlin", "--dialect", "draft-07");

    assertThat(unknown.status()).isEqualTo(2);
    assertThat(unknown.err()).contains("loose", "closed, open, kotlin");
    assertThat(mismatched.status()).isEqualTo(2);
    assertThat(mismatched.err()).contains("[openapi]", "draft-07").doesNotContain("internal error");
  }

  @Test
  void anUnknownDialectIsAUsageErrorThatListsTheKnownOnes() {
    var result = Agui.run("schema", "--dialect", "draft-04");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("draft-04", "2020-12, draft-07, draft-03, openapi");
  }
}
