package dev.aguiwire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.event.Event;
import dev.aguiwire.testing.Generators;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class CodecPropertiesTest {
  private static final Generators KNOWN = Generators.of(ProtocolVersion.V1_1);
  private static final Generators ANY = KNOWN.withUnknownMaterial();

  @Provide
  Arbitrary<Object> known() {
    return KNOWN.documents();
  }

  @Provide
  Arbitrary<Object> any() {
    return ANY.documents();
  }

  @Provide
  Arbitrary<List<Event>> streams() {
    return ANY.events().list().ofMaxSize(5);
  }

  @Property(seed = "1", tries = 400)
  void strictDecodingUndoesEncoding(@ForAll("known") Object value) {
    AgUiJson json = AgUiJson.strict().withProtocolVersion(ProtocolVersion.V1_1);
    assertThat(json.decode(json.encode(value), value.getClass())).isEqualTo(value);
  }

  @Property(seed = "2", tries = 400)
  void tolerantDecodingUndoesEncodingOfUnknownMaterialToo(@ForAll("any") Object value) {
    AgUiJson json = AgUiJson.tolerant();
    assertThat(json.decode(json.encodeToBytes(value), value.getClass())).isEqualTo(value);
    assertThat(json.encode(value)).isEqualTo(json.toJson(value).toString());
  }

  @Property(seed = "3", tries = 80)
  void anySplitOfTheBytesGivesTheSameEvents(
      @ForAll("streams") List<Event> events, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    for (WireFormat format : List.of(WireFormat.SSE, WireFormat.JSON_LINES)) {
      String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      byte[] bytes =
          new String(Streams.write(format, events), UTF_8).replace("\n", lineEnd).getBytes(UTF_8);
      assertThat(Streams.read(format, AgUiJson.tolerant(), bytes, () -> pieceSize(random)))
          .isEqualTo(events);
    }
  }

  @Property(seed = "4", tries = 80)
  void anySplitOfDamagedBytesGivesTheSameEventsAndTheSameError(
      @ForAll("streams") List<Event> events, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    for (WireFormat format : WireFormat.all()) {
      byte[] bytes = Streams.write(format, events);
      for (int i = 0; i < 2 && bytes.length > 0; i++) {
        bytes[random.nextInt(bytes.length)] = (byte) "\n\r:\"\0\u00ff".charAt(random.nextInt(6));
      }
      assertThat(Streams.read(format, AgUiJson.tolerant(), bytes, () -> pieceSize(random)))
          .isEqualTo(Streams.read(format, AgUiJson.tolerant(), bytes));
    }
  }

  private static int pieceSize(Random random) {
    return random.nextInt(1 << (1 + random.nextInt(8)));
  }
}
