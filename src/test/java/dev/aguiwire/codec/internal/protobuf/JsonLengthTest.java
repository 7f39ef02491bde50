package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLengthTest {
  private static JsonValue decode(byte[] message, long limit) {
    return ProtobufDecoder.decode(
        message, 0, message.length, Limits.defaults().withMaxFrameBytes((int) limit));
  }

  @Test
  void anEventPassesExactlyIfItsJsonFormIsWithinTheFrameLimit() {
    for (Event event : Generators.sample(Generators.of(ProtocolVersion.V1_1).events(), 5, 500)) {
      byte[] message = ProtobufEncoder.message(Wire.json(event));
      JsonValue json = Wire.decode(message);

      assertThat(decode(message, json.textLength())).isEqualTo(json);
      assertThatThrownBy(() -> decode(message, json.textLength() - 1))
          .isInstanceOf(LimitExceededException.class);
    }
  }

  /** The path gives the field numbers from the envelope down to the message with the entries. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "messages,              9,     1200",
    "tool calls of one,     9 2,   2a00",
    "patch operations,      8,     1200",
    "tool call ids,         13,    4200",
    "elements of free JSON, 7 2 6, 0a00"
  })
  void tinyEntriesAreRefusedBeforeAllAreBuilt(String name, String path, String entry)
      throws IOException {
    // The last byte is no field, so a decoder that gets so far throws a SyntaxException instead.
    byte[] message = HexFormat.of().parseHex(entry.repeat(1000) + "ff");
    String[] numbers = path.split(" ", -1);
    for (int i = numbers.length - 1; i >= 0; i--) {
      message = asField(Integer.parseInt(numbers[i]), message);
    }
    byte[] frame = message;

    assertThatThrownBy(() -> decode(frame, frame.length))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("--max-frame-bytes");
  }

  private static byte[] asField(int number, byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeBytes(number, ByteString.copyFrom(content));
    out.flush();
    return bytes.toByteArray();
  }
}
