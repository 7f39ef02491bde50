package dev.aguiwire.codec;

import static dev.aguiwire.codec.AgUiJsonTest.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodingErrorsTest {
  @Test
  void anErrorInAStreamSaysWhatWhereAndWhy() {
    String sse =
        """
        : hello

        data: {'type':'STEP_STARTED','stepName':'a'}

        data: {'type':'RUN_ERROR','message':'m','usage':[{'inputTokens':'12'}]}

        """;
    EventDecoder decoder = EventDecoder.of(WireFormat.SSE, event -> {});
    ShapeException fault =
        catchThrowableOfType(ShapeException.class, () -> decoder.feed(json(sse).getBytes(UTF_8)));
    assertThat(fault.pointer()).isEqualTo("/usage/0/inputTokens");
    assertThat(fault.expected()).isEqualTo("an integer");
    assertThat(fault.found()).isEqualTo("the string \"12\"");
    assertThat(fault.eventIndex()).hasValue(1);
    assertThat(fault.line()).hasValue(5);
    assertThat(fault)
        .hasMessage(
            "expected an integer but was the string \"12\" at /usage/0/inputTokens"
                + " (event 1, line 5); "
                + fault.likelyCause().orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'RUN_STARTED','thread_id':'t','runId':'r'} | /threadId | thread_id
          '{\\'type\\':\\'RAW\\'}'                           | ``        | encoded twice
          'data: {}'                                         | ``        | encoded twice
          {'type':'STEP_STARTD','stepName':'a'}              | /type     | STEP_STARTED
          {'type':'stepStarted','stepName':'a'}              | /type     | STEP_STARTED
          {'type':'RAW','type':'RAW','event':1}              | /type     | already has one
          """)
  void aWrongShapeNamesItsLikelyCause(String text, String pointer, String cause) {
    ShapeException fault = faultIn(json(text), ShapeException.class);
    assertThat(fault.pointer()).isEqualTo(pointer);
    assertThat(fault.likelyCause().orElseThrow()).contains(cause);
    assertThat(fault.eventIndex()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                 | keep-alive
          [DONE]                             | no end marker
          data: {"type":"RAW","event":1}     | framed twice
          {"type":"RAW","event":1}{"a":1}    | one event
          {"type":"RAW","event":             | line break
          {'type': 'RAW'}                    | dictionary
          <html>                             | HTML
          """)
  void badSyntaxNamesItsLikelyCause(String text, String cause) {
    SyntaxException fault = faultIn(text, SyntaxException.class);
    assertThat(fault.likelyCause().orElseThrow()).contains(cause);
    assertThat(fault.isCutOff()).isFalse();
  }

  @Test
  void inputInAMessageIsEscapedAndCutShort() {
    String noise = "\\u001b[2J\\n\\u202e" + "x".repeat(5000);
    String[] documents = {
      json("{'type':'RAW','event':1,'" + noise + "':1}"),
      json("{'type':'RAW','event':1,'timestamp':'" + noise + "'}"),
      json("{'type':'" + noise + "'}"),
      "\u001b[2J\n\u202e" + noise
    };
    for (String document : documents) {
      assertThat(faultIn(document, DecodingException.class).getMessage())
          .hasSizeLessThan(600)
          .doesNotContain("\u001b", "\n", "\u202e");
    }
  }

  private static <T extends DecodingException> T faultIn(String text, Class<T> type) {
    return catchThrowableOfType(type, () -> AgUiJson.strict().decodeEvent(text));
  }
}
