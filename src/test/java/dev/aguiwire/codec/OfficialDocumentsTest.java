package dev.aguiwire.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;

class OfficialDocumentsTest {
  @Test
  void all132ValidDocumentsRoundTripUnchangedInEveryMode() {
    List<AgUiJson> codecs =
        List.of(
            AgUiJson.strict(),
            AgUiJson.tolerant(),
            AgUiJson.strict().withProtocolVersion(ProtocolVersion.V1_1));
    assertThat(OfficialDocument.valid())
        .hasSize(132)
        .allSatisfy(
            document -> {
              for (AgUiJson json : codecs) {
                Object value = json.decode(document.json().toString(), document.type());
                assertThat(JsonValue.parse(json.encode(value))).isEqualTo(document.json());
                assertThat(json.decode(document.json(), document.type())).isEqualTo(value);
              }
            });
  }

  @Test
  void strictModeRefusesAll76InvalidDocuments() {
    assertThat(OfficialDocument.invalid())
        .hasSize(76)
        .allSatisfy(
            document ->
                assertThatExceptionOfType(ShapeException.class)
                    .isThrownBy(
                        () ->
                            AgUiJson.strict().decode(document.json().toString(), document.type())));
  }

  @Test
  void whatTolerantModeTakesOfTheInvalidDocumentsLosesNothingButNulls() {
    AgUiJson json = AgUiJson.tolerant();
    List<OfficialDocument> taken =
        OfficialDocument.invalid().stream()
            .filter(document -> !document.json().toString().contains("null"))
            .filter(d -> catchThrowable(() -> json.decode(d.json().toString(), d.type())) == null)
            .toList();
    assertThat(taken)
        .hasSizeGreaterThanOrEqualTo(7)
        .allSatisfy(
            document ->
                assertThat(json.toJson(json.decode(document.json().toString(), document.type())))
                    .isEqualTo(document.json()));
  }
}
