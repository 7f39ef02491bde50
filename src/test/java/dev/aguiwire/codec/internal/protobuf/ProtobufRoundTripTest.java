package dev.aguiwire.codec.internal.protobuf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.StateSnapshotEvent;
import dev.aguiwire.event.UnknownEvent;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.JsonGenerators;
import dev.aguiwire.testing.Shared;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ProtobufRoundTripTest {
  @TestFactory
  Stream<DynamicTest> everyVectorDecodesAsTheOfficialCodecDoesAndEncodesToTheSameBytes() {
    List<JsonObject> vectors =
        Stream.of("vectors.jsonl", "extra-vectors.jsonl")
            .flatMap(file -> Shared.jsonLines("official/protobuf/" + file).stream())
            .map(JsonObject.class::cast)
            .toList();
    assertThat(vectors).hasSize(141);
    return vectors.stream().map(v -> dynamicTest(JsonMapping.text(v, "name"), () -> check(v)));
  }

  private static void check(JsonObject vector) {
    byte[] message = Base64.getDecoder().decode(JsonMapping.text(vector, "base64"));
    assertThat(Wire.decode(message))
        .isEqualTo(vector.get(vector.has("decoded") ? "decoded" : "event"));
    Event event = AgUiJson.strict().decode(vector.get("event"), Event.class);
    assertThat(EventEncoder.of(WireFormat.PROTOBUF).encode(event))
        .isEqualTo(
            ByteBuffer.allocate(4 + message.length).putInt(message.length).put(message).array());
  }

  @Test
  void everyFieldOfEveryEventOfTheNewestVersionIsCarried() {
    Generators generators = Generators.of(ProtocolVersion.V1_1).with(JsonGenerators.PORTABLE);
    List<Event> events = Generators.sample(generators.events(), 4, 2000);
    assertThat(events.stream().map(Event::type).distinct()).hasSize(31);
    for (Event event : events) {
      assertThat(Wire.carry(List.of(event)))
          .<JsonValue>map(Wire::json)
          .containsExactly(Wire.asCarried(Wire.json(event)));
    }
  }

  @Test
  void noUnknownMaterialMakesAStreamThatCannotBeRead() {
    Generators generators = Generators.of(ProtocolVersion.V1_0).withUnknownMaterial();
    for (Event event : Generators.sample(generators.events(), 5, 2000)) {
      assertThat(Wire.carry(List.of(event))).singleElement().hasSameClassAs(event);
    }
  }

  @Test
  void anUnknownEventArrivesAsOneThoughWithoutItsContent() {
    Event unknown = AgUiJson.tolerant().decodeEvent("{\"type\":\"LATER\",\"a\":1}");
    assertThat(Wire.carry(List.of(unknown))).singleElement().isInstanceOf(UnknownEvent.class);
  }

  @Test
  void anUnknownOutcomeOrRoleKeepsItsName() {
    for (String json :
        List.of(
            """
            {"type":"RUN_FINISHED","threadId":"t","runId":"r","outcome":{"type":"paused"}}\
            """,
            """
            {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"m","role":"critic","content":{}}]}\
            """)) {
      List<Event> events = List.of(AgUiJson.tolerant().decodeEvent(json));
      assertThat(Wire.carry(events)).isEqualTo(events);
    }
  }

  @Test
  void freeJsonArrivesAsTheNearestThatDoublesAndUtf8CanHold() {
    JsonValue sent = JsonValue.parse("[1.0,9007199254740993,2e23,-1e999,\"a\\ud83d😀\"]");
    Event received = Wire.carry(List.of(StateSnapshotEvent.of(sent))).get(0);
    assertThat(((StateSnapshotEvent) received).snapshot())
        .hasToString("[1,9007199254740992,2.0E23,-1.7976931348623157E308,\"a\ufffd😀\"]");
  }
}
