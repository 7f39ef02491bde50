package dev.aguiwire.codec.internal.fast;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.OfficialDocument;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.testing.Generators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

public class FastPathsTest {
  /** Pieces to splice in, with one character for each byte. */
  public static final String[] PIECES =
      ("|\"|\\|,|:|{|}|[|]| |\n"
              + "|\0|\u001f|\u007f|0|1|-|.|e|+|null|true|\\u0061|\\ud800|\\u12|\\x|\\/"
              + "|\u0080|\u00c3|\u00c3\u00a9|\u00c0\u00af|\u00e0\u0080\u0080|\u00ed\u00a0\u0080"
              + "|\u00f0\u009f\u0098\u0080|\u00f4\u0090\u0080\u0080|\u00ff|\u00ef\u00bb\u00bf"
              + "|\"type\":\"RAW\",|\"delta\":\"\",|\"d\\u0065lta\":1,|\"subagentRunId\":null,|\"x\":1,")
          .split("\\|");

  private static final List<JsonValue> VALUES =
      ((JsonArray)
              JsonValue.parse(
                  "[null,true,-1,-0,1.0e3,0.5,9007199254740991,9007199254740992,1e400,"
                      + "\"\",\"user\",\"~\",[],{},[null],[{}]]"))
          .elements();

  private final FastPaths paths = new FastPaths();

  @Provide
  Arbitrary<Object> documents() {
    return Generators.of(ProtocolVersion.V1_1).withUnknownMaterial().documents();
  }

  @Example
  void everyValidOfficialDocumentTakesTheFastPathInAnyOrderAndSpacing() {
    Random random = new Random(1);
    assertThat(OfficialDocument.valid())
        .allMatch(document -> check(document.json().toString(), document.type()))
        .allMatch(document -> check(shuffled(document.json(), random), document.type()));
  }

  @Example
  void aTolerantReaderTakesRetiredNullsAndUnknownMaterial() {
    assertThat(
            List.of(
                "{'type':'TOOL_CALL_ARGS','toolCallId':'c','delta':'','rawEvent':null}",
                "{'type':'RUN_FINISHED','threadId':'t','runId':'r','outcome':null}",
                "{'type':'RUN_FINISHED','threadId':'t','runId':'r','outcome': {'type':'later'}}",
                "{'type':'TEXT_MESSAGE_START','messageId':'m','role':'narrator'}",
                "{'type':'LATER','rawEvent':null}",
                "{'a':[{'type':'RAW'}], 'type':'LATER'}"))
        .map(event -> event.replace('\'', '"').getBytes(UTF_8))
        .allMatch(event -> paths.takesTolerantly(event, Event.class))
        .noneMatch(event -> paths.check(event, Event.class));
  }

  @Example
  void noInvalidOfficialDocumentTakesIt() {
    assertThat(OfficialDocument.invalid())
        .noneMatch(document -> check(document.json().toString(), document.type()));
  }

  @Example
  void theyAgreeWithTheBinderOnEveryChangeOfOneValueInTheOfficialDocuments() {
    int taken = 0;
    for (OfficialDocument document : OfficialDocument.valid()) {
      for (JsonValue changed : changesOf(document.json())) {
        taken += check(changed.toString(), document.type()) ? 1 : 0;
      }
    }
    assertThat(taken).isGreaterThan(1000);
  }

  @Example
  void theyAgreeWithTheBinderOnEveryCutAndSpliceOfSmallEvents() {
    for (String event :
        List.of(
            "{\"type\":\"TEXT_MESSAGE_CONTENT\",\"messageId\":\"m\",\"delta\":\"a\\nb\"}",
            "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"m\",\"delta\":\"0123456789\"}",
            "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"m\",\"delta\":\"\",\"rawEvent\":{\"a\":1}}",
            "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"m\",\"delta\":\"\",\"subagentRunId\":\"s\"}",
            "{\"stepName\":\"type\",\"type\": \"STEP_STARTED\"}",
            "{\"event\":[-10,{\"x\":false}],\"type\":\"RAW\",\"timestamp\":10}")) {
      assertThat(check(event, Event.class)).isTrue();
      for (int at = 0; at < event.length(); at++) {
        String head = event.substring(0, at);
        assertThat(check(head, Event.class)).isFalse();
        for (String piece : PIECES) {
          paths.check((head + piece + event.substring(at)).getBytes(ISO_8859_1), Event.class);
          paths.check((head + piece + event.substring(at + 1)).getBytes(ISO_8859_1), Event.class);
        }
      }
    }
  }

  @Example
  void aRepeatedNameIsLeftToTheReferenceInAnObjectOfAnySize() {
    for (int size = 1; size < 70; size++) {
      String members =
          IntStream.range(0, size)
              .mapToObj(i -> "\"n" + i + "\":[0],")
              .collect(Collectors.joining());
      assertThat(check("{" + members + "\"other\":0}", JsonValue.class)).isTrue();
      for (int repeated : List.of(0, size / 2, size - 1)) {
        assertThat(check("{" + members + "\"n" + repeated + "\":0}", JsonValue.class)).isFalse();
      }
    }
  }

  @Example
  void aDeltaEventCountsAsALevelOfNesting() {
    String head = "{\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"m\",\"delta\":\"\",\"rawEvent\":";
    assertThat(check(head + "[".repeat(11) + "]".repeat(11) + "}", Event.class)).isTrue();
    assertThat(check(head + "[".repeat(12) + "]".repeat(12) + "}", Event.class)).isFalse();
  }

  @Property(seed = "5", tries = 300, edgeCases = EdgeCasesMode.NONE)
  void theyAgreeWithTheBinderOnAnyDocumentWholeOrDamaged(
      @ForAll("documents") Object value, @ForAll long seed) {
    Random random = new Random(seed);
    byte[] whole = shuffled(AgUiJson.tolerant().toJson(value), random).getBytes(UTF_8);
    paths.check(whole, value.getClass());
    for (int i = 0; i < 10; i++) {
      StringBuilder bytes = new StringBuilder(new String(whole, ISO_8859_1));
      int at = random.nextInt(whole.length);
      bytes.replace(at, at + random.nextInt(3), PIECES[random.nextInt(PIECES.length)]);
      paths.check(bytes.toString().getBytes(ISO_8859_1), value.getClass());
    }
  }

  private boolean check(String json, Class<?> type) {
    return paths.check(json.getBytes(UTF_8), type);
  }

  private static String shuffled(JsonValue value, Random random) {
    if (value instanceof JsonArray array) {
      return array.elements().stream()
          .map(element -> shuffled(element, random))
          .collect(Collectors.joining(" , ", "[ ", " ]"));
    }
    if (!(value instanceof JsonObject object)) {
      return value.toString();
    }
    List<String> members = new ArrayList<>();
    object.forEach(
        (name, member) ->
            members.add(AgUiJson.tolerant().encode(name) + " :\t" + shuffled(member, random)));
    Collections.shuffle(members, random);
    return "{\r\n" + String.join(", ", members) + " }";
  }

  private static List<JsonValue> changesOf(JsonValue value) {
    List<JsonValue> changes = new ArrayList<>(VALUES);
    if (value instanceof JsonObject object) {
      changes.add(object.with("other", 1));
      object.forEach(
          (name, member) -> {
            changes.add(object.without(name));
            changesOf(member).forEach(changed -> changes.add(object.with(name, changed)));
          });
    } else if (value instanceof JsonArray array && !array.isEmpty()) {
      changesOf(array.get(0)).forEach(changed -> changes.add(array.with(0, changed)));
    }
    return changes;
  }
}
