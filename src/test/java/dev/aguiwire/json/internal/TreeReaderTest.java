package dev.aguiwire.json.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.MalformedJsonException.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeReaderTest {
  private final TreeReader reader = new TreeReader(3, 5);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '       | EMPTY
          {"a":     | TRUNCATED
          ["a       | TRUNCATED
          [1,]      | SYNTAX
          [NaN]     | SYNTAX
          [+1]      | SYNTAX
          /* */ 1   | SYNTAX
          [1}       | SYNTAX
          {} {}     | TRAILING_CONTENT
          {} x      | TRAILING_CONTENT
          [[[[]]]]  | TOO_DEEP
          123456    | NUMBER_TOO_LONG
          [1.2e+10] | NUMBER_TOO_LONG
          """)
  void aRefusalHasAKindAndNoWordOfJacksonsSettings(String text, Kind kind) {
    assertThatThrownBy(() -> reader.read(text))
        .hasMessageNotContainingAny("Feature", "Source")
        .isInstanceOfSatisfying(
            MalformedJsonException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  @Test
  void inputAtTheLimitsIsRead() {
    assertThat(reader.read("[[[12345]]]")).hasToString("[[[12345]]]");
  }

  @Test
  void aRepeatedNameIsReportedAndHasItsLastValue() {
    List<String> places = new ArrayList<>();
    JsonValue value = reader.read("[0,{\"a/\":1,\"b\":2,\"a/\":3}]", at -> places.add(at.value()));
    assertThat(value).hasToString("[0,{\"a/\":3,\"b\":2}]");
    assertThat(places).containsExactly("/1/a~1");
  }

  @Test
  void manyRepeatsBelowALongNameAreNotAllReported() {
    String json = "{\"" + "n".repeat(600_000) + "\":{" + "\"a\":1,".repeat(1000) + "\"a\":1}}";
    List<Integer> lengths = new ArrayList<>();
    reader.read(json, at -> lengths.add(at.value().length()));
    assertThat(lengths).containsExactly(600_003, 600_003);
  }

  @Test
  void indentedTextHasOnePartToALine() {
    assertThat(PrettyJson.text(reader.read("{\"a\":[1,{}],\"b\":[]}")))
        .isEqualTo("{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
  }
}
