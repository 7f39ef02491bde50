package dev.aguiwire.codec.internal.protobuf;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.JsonGenerators;
import dev.aguiwire.testing.Programs;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class OfficialProtobufIT {
  @Test
  void generatedEventsGoBothWaysThroughTheOfficialCodec() {
    Generators generators = Generators.of(ProtocolVersion.V1_0).with(JsonGenerators.PORTABLE);
    List<JsonObject> events =
        Generators.sample(generators.events(), 6, 5000).stream()
            .map(Wire::json)
            .map(OfficialProtobufIT::withoutWhatJavaScriptLoses)
            .toList();
    assertThat(events.stream().map(event -> event.get("type")).distinct()).hasSize(31);

    String requests = events.stream().map(OfficialProtobufIT::request).collect(joining("\n"));
    Programs.Result official = Programs.run(Programs.node("protobuf.mjs"), requests);
    List<String> answers = official.successfulOutput().lines().toList();

    assertThat(official.err()).isEmpty();
    assertThat(answers).hasSameSizeAs(events);
    for (int i = 0; i < events.size(); i++) {
      JsonObject answer = (JsonObject) JsonValue.parse(answers.get(i));
      JsonValue expected = Wire.asCarried(events.get(i));
      byte[] theirs = Base64.getDecoder().decode(JsonMapping.text(answer, "encoded"));
      assertThat(answer.get("decoded")).as("our bytes, read by them").isEqualTo(expected);
      assertThat(Wire.decode(theirs)).as("their bytes, read by us").isEqualTo(expected);
      assertThat(ProtobufEncoder.message((JsonObject) Wire.decode(theirs))).isEqualTo(theirs);
    }
  }

  /** The official codec drops a member named __proto__. */
  private static JsonObject withoutWhatJavaScriptLoses(JsonObject event) {
    return (JsonObject) JsonValue.parse(event.toString().replace("__proto__", "proto"));
  }

  private static String request(JsonObject event) {
    String ours = Base64.getEncoder().encodeToString(ProtobufEncoder.message(event));
    return JsonObject.EMPTY.with("event", event).with("base64", ours).toString();
  }
}
