package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.internal.protobuf.FieldCursor.Slice;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Postcard;
import dev.aguiwire.internal.shape.Union;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.TextPart;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class WireMessagesTest {
  private static final WireMessage POSTCARD = WireMessages.of(Postcard.class);
  private static final AgUiJson JSON =
      AgUiJson.strict().withProtocolVersion(ProtocolVersion.of("1.99"));

  private static byte[] write(Postcard card) {
    var json = (JsonObject) JSON.toJson(card);
    return FieldWriter.write(out -> ProtobufEncoder.write(1, POSTCARD, json, out));
  }

  private static Postcard read(byte[] bytes) {
    var field = new FieldCursor(List.of(new Slice(bytes, 0, bytes.length)));
    assertThat(field.next()).isTrue();
    var allowance = new Allowance(Limits.defaults());
    return JSON.decode(
        ProtobufDecoder.read(POSTCARD, List.of(field.slice()), allowance), Postcard.class);
  }

  @Test
  void everyEventHasAnArmAndEveryFieldANumber() {
    assertThat(Union.of(Event.class).tags())
        .allSatisfy(type -> assertThat(EventArm.ofType(type).message().fields()).isNotEmpty());
  }

  @Test
  void aLaterFieldTravelsUnderTheNumberThatItDeclares() {
    Postcard card =
        Postcard.of("Hi").withLocale("").withStamps(0L).withPictures(List.of(TextPart.of("A")));
    assertThat(HexFormat.of().formatHex(write(card)))
        .isEqualTo("0a0f" + "0a024869" + "1200" + "1800" + "3a05" + "0a03" + "0a0141");
    assertThat(read(write(card))).isEqualTo(card);
  }

  @Test
  void aLaterFieldThatIsAbsentOrOfAnotherTypeIsLeftOut() {
    Postcard bare = Postcard.of("Hi");
    assertThat(read(write(bare))).isEqualTo(bare);
    var wrong = (JsonObject) JsonValue.parse("{\"locale\":7,\"stamps\":0.5,\"pictures\":{}}");
    assertThat(write(bare.withExtensions(wrong))).isEqualTo(write(bare));
  }
}
