package dev.aguiwire.codec.internal.fast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.json.JsonValue;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class NameCacheTest {
  private static void assertReadAsWritten(String name) {
    String json = "{\"a\":1,\"b\":2,\"z\":0,\"" + name + "\":3}";
    assertThat(AgUiJson.strict().decode(json.getBytes(StandardCharsets.UTF_8), JsonValue.class))
        .isEqualTo(JsonValue.parse(json));
  }

  @Test
  void aRememberedNameNeverStandsInForANameThatDiffersAnywhere() {
    for (int length = 1; length < 40; length++) {
      String learnt = "n".repeat(length);
      for (int i = 0; i < length; i++) {
        assertReadAsWritten(learnt);
        assertReadAsWritten(learnt);
        assertReadAsWritten(learnt.substring(0, i) + "x" + learnt.substring(i + 1));
      }
    }
  }

  @Test
  void aNameThatNeedsAnEscapeIsNeverRemembered() {
    assertReadAsWritten("c\\\":0,\\\"d");
    assertReadAsWritten("c\\\":0,\\\"d");
    assertReadAsWritten("c\":0,\"d");
  }
}
