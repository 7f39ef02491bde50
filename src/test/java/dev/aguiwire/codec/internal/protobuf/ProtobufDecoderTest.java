package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonValue;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufDecoderTest {
  private static JsonValue decode(String hex) {
    return Wire.decode(HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          unknown fields      | 1a0b 0a020802 12016d 7801 7b7c f80301 | {"type":"TEXT_MESSAGE_END","messageId":"m"}
          wrong wire type     | 1a06 0a020802 1001                    | {"type":"TEXT_MESSAGE_END","messageId":""}
          event in two pieces | 1a04 0a020802 1a03 12016d             | {"type":"TEXT_MESSAGE_END","messageId":"m"}
          string twice        | 1a0a 0a020802 120161 120162           | {"type":"TEXT_MESSAGE_END","messageId":"b"}
          unknown event       | d20202 0801                           | {"type":"PROTOBUF_FIELD_42"}
          list in two pieces  | 3a14 0a020806 1206 3204 0a022001 1206 3204 0a022000 | {"type":"STATE_SNAPSHOT","snapshot":[true,false]}
          value of two kinds  | 3a0a 0a020806 1204 3200 2001          | {"type":"STATE_SNAPSHOT","snapshot":true}
          value of no kind    | 3a06 0a020806 1200                    | {"type":"STATE_SNAPSHOT"}
          not a number        | 3a0f 0a020806 1209 11000000000000f87f | {"type":"STATE_SNAPSHOT","snapshot":null}
          unknown operation   | 4208 0a020807 1202 0809               | {"type":"STATE_DELTA","delta":[{"op":"9","path":""}]}
          unknown part        | b20108 0a020815 3a02 4a00             | {"type":"TOOL_CALL_RESULT","messageId":"","toolCallId":"","content":[{"type":"unknown"}]}
          list but no outcome | 6a07 0a02080c 420163                  | {"type":"RUN_FINISHED","threadId":"","runId":"","pendingToolCallIds":["c"]}
          """)
  void whatProtobufAllowsIsPassedOnUnjudged(String name, String hex, String json) {
    assertThat(decode(hex)).isEqualTo(JsonValue.parse(json));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          empty envelope       | ''                                     | holds none
          only a number        | f80301                                 | holds none
          two events           | 0a020a00 1a040a020802                  | one event in a frame
          event as a number    | 0801                                   | another type
          no base              | 1a03 12016d                            | base_event
          contradicting base   | 1a04 0a020801                          | base_event type
          two kinds of part    | b2010a 0a020815 3a04 0a00 1200         | text and image
          two forms of content | b2010a 0a020815 2a00 3a02 0a00         | one form of content
          form of another role | 4a0e 0a020808 1208 120475736572 6a00   | the role user
          field number 0       | 0000                                   | divide into fields
          length past the end  | 1a7f 0a                                | divide into fields
          negative length      | 1affffffff0f                           | divide into fields
          wire type 6          | 7e                                     | divide into fields
          group left open      | 0a020a00 7b                            | divide into fields
          group never opened   | 0a020a00 7c                            | divide into fields
          broken unknown event | d20201 ff                              | divide into fields
          """)
  void whatIsNoEventIsRefused(String name, String hex, String message) {
    assertThatThrownBy(() -> decode(hex))
        .isInstanceOf(SyntaxException.class)
        .hasMessageContaining(message);
  }

  @Test
  void endlessGroupsDoNotOverflowTheStack() {
    assertThatThrownBy(() -> decode("7b".repeat(200_000))).isInstanceOf(SyntaxException.class);
  }

  @Test
  void theDepthLimitCountsTheLevelsOfTheJsonForm() {
    assertThat(Wire.decode(snapshotOfDepth(999)).depth()).isEqualTo(1000);
    assertThatThrownBy(() -> Wire.decode(snapshotOfDepth(1000)))
        .isInstanceOf(LimitExceededException.class);
  }

  @Test
  void aRaisedDepthLimitDoesNotOverflowTheStack() {
    byte[] message = snapshotOfDepth(50_000);
    assertThatThrownBy(() -> Wire.decode(message)).isInstanceOf(LimitExceededException.class);
    Limits raised = Limits.defaults().withMaxDepth(50_001);
    assertThat(ProtobufDecoder.decode(message, 0, message.length, raised).depth())
        .isEqualTo(50_001);
  }

  private static byte[] snapshotOfDepth(int depth) {
    JsonValue value = JsonArray.EMPTY;
    while (value.depth() < depth) {
      value = JsonArray.of(value);
    }
    return ProtobufEncoder.message(Wire.json(StateSnapshotEvent.of(value)));
  }
}
