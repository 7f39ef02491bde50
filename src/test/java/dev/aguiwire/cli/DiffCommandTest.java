package dev.aguiwire.cli;

import static dev.aguiwire.conformance.Conformance.assertEquivalent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Recording;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
  private static final String BEFORE =
      """
      {"type":"RUN_STARTED","threadId":"t","runId":"r","timestamp":1}
      {"type":"TEXT_MESSAGE_CHUNK","messageId":"m1","delta":"Checking both."}
      {"type":"TOOL_CALL_CHUNK","toolCallId":"c1","toolCallName":"weather","parentMessageId":"m1","delta":"{\\"city\\":\\"Oslo\\",\\"days\\":1}"}
      {"type":"TOOL_CALL_CHUNK","toolCallId":"c2","toolCallName":"weather","parentMessageId":"m1","delta":"{\\"city\\":\\"Lima\\"}"}
      {"type":"TOOL_CALL_RESULT","messageId":"m2","toolCallId":"c1","content":"cold"}
      {"type":"TOOL_CALL_RESULT","messageId":"m3","toolCallId":"c2","content":"warm"}
      {"type":"STATE_SNAPSHOT","snapshot":{"seen":{"c1":true},"last":"c2","cities":["Oslo","Lima"]}}
      {"type":"TEXT_MESSAGE_CHUNK","messageId":"m4","delta":"Go to Lima."}
      {"type":"RUN_FINISHED","threadId":"t","runId":"r"}
      """;

  private static final String SAME_TO_A_USER =
      """
      {"type":"RUN_STARTED","threadId":"other","runId":"other run","timestamp":2}
      {"type":"TEXT_MESSAGE_START","messageId":"a"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"a","delta":"Check"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"a","delta":"ing both."}
      {"type":"TEXT_MESSAGE_END","messageId":"a"}
      {"type":"TOOL_CALL_CHUNK","toolCallId":"x","toolCallName":"weather","delta":"{\\"days\\": 1.0, "}
      {"type":"TOOL_CALL_CHUNK","delta":"\\"city\\": \\"Oslo\\"}"}
      {"type":"TOOL_CALL_CHUNK","toolCallId":"y","toolCallName":"weather","delta":"{\\"city\\":\\"Lima\\"}"}
      {"type":"TOOL_CALL_RESULT","messageId":"b","toolCallId":"y","content":"warm"}
      {"type":"TOOL_CALL_RESULT","messageId":"c","toolCallId":"x","content":"cold"}
      {"type":"STATE_SNAPSHOT","snapshot":{"cities":["Oslo"],"last":"y","seen":{"x":true}}}
      {"type":"STATE_DELTA","delta":[{"op":"add","path":"/cities/-","value":"Lima"}]}
      {"type":"TEXT_MESSAGE_CHUNK","messageId":"d","delta":"Go to Lima."}
      {"type":"RUN_FINISHED","threadId":"other","runId":"other run","usage":[{"inputTokens":3}]}
      """;

  @TempDir Path folder;

  private Path before() throws IOException {
    return Files.writeString(folder.resolve("before.jsonl"), BEFORE);
  }

  private Agui diffWith(String after, String... flags) throws IOException {
    return flags.length == 0
        ? Agui.pipe(after, "diff", before().toString(), "-")
        : Agui.pipe(after, "diff", flags[0], before().toString(), "-");
  }

  @Test
  void idsTimesCutsAndTheOrderOfResultsDoNotCount() throws IOException {
    var result = diffWith(SAME_TO_A_USER);

    assertThat(result.out() + result.err()).isEmpty();
    assertThat(result.status()).isZero();
  }

  @Test
  void eachChangeIsShownWhereItIs() throws IOException {
    String after =
        SAME_TO_A_USER
            .replace("\\\"Oslo\\\"", "\\\"Bergen\\\"")
            .replace("\"warm\"", "\"hot\\u001b\"")
            .replace("[\"Oslo\"]", "[\"Rome\",\"Oslo\"]")
            .replace("Go to Lima.", "Stay.")
            .replaceFirst(
                "\\{\"type\":\"RUN_FINISHED.*", "{\"type\":\"RUN_ERROR\",\"message\":\"No key\"}");

    var result = diffWith(after);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .isEqualToIgnoringCase(
            """
            call 1 (weather) at /arguments/city
              - "Oslo"
              + "Bergen"
            call 2 (weather) at /result
              - "warm"
              + "hot\\u001b"
            message 6 (assistant) at /content
              - "Go to Lima."
              + "Stay."
            state at /cities/0
              + "Rome"
            run 1 at /outcome
              - "success"
              + "failed"
            run 1 at /error
              + {"message":"No key"}
            """);
  }

  @Test
  void aMissingMessageIsOneDifference() throws IOException {
    var result = diffWith(BEFORE.replaceFirst(".*Checking both.*\n", ""), "--format=json");

    assertThat(JsonValue.parse(result.out()))
        .isEqualTo(
            JsonValue.parse(
                """
                {"differences":[{"subject":"message 1 (assistant)","pointer":"",
                  "before":{"role":"assistant","content":"Checking both."}}]}
                """));
  }

  @Test
  void resultsThatAreSwappedDiffer() throws IOException {
    String swapped = BEFORE.replace("cold", "#").replace("warm", "cold").replace("#", "warm");

    assertThat(diffWith(swapped).out()).contains("call 1 (weather) at /result");
  }

  @Test
  void aChangeFarIntoALongTextIsInView() throws IOException {
    String start = "word ".repeat(100);
    Path first = Files.writeString(folder.resolve("a"), BEFORE.replace("Go to", start + "Go to"));

    var result = Agui.pipe(BEFORE.replace("Go to", start + "Avoid"), "diff", first.toString(), "-");

    assertThat(result.out()).contains("word Go to Lima.\"", "word Avoid Lima.\"");
  }

  @Test
  void whatCannotBeComparedIsNotCalledDifferent() throws IOException {
    assertThat(diffWith("Bad gateway").status()).isEqualTo(2);
    assertThat(Agui.run("diff", before(), "missing.sse").status()).isEqualTo(2);
  }

  @Test
  void aRejectedStreamIsSaidToBeComparedInPart() throws IOException {
    var result = diffWith(BEFORE.replace("\"m4\"", "4"));

    assertThat(result.err()).contains("compared only up to");
    assertThat(result.out()).contains("+ \"rejected\"");
  }

  @Test
  void aTestMakesTheSameComparisonInOneLine() throws IOException {
    Path expected = before();
    var changed = Recording.ofString(BEFORE.replace("Go to Lima.", "Stay.")).events();

    assertEquivalent(expected, Recording.ofString(SAME_TO_A_USER).events());
    assertThatThrownBy(() -> assertEquivalent(expected, changed))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("- \"Go to Lima.\"\n  + \"Stay.\"");
  }
}
