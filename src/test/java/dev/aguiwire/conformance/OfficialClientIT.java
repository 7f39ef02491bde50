package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.sse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.internal.Text;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.testing.Programs;
import dev.aguiwire.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * On a stream that a conforming consumer gets through, a finding says that the official client
 * fails exactly if {@code @ag-ui/client} does.
 */
class OfficialClientIT {
  private static final String RAW = "{'type':'RAW','event':1}";

  /** Sets the fields that the valid fixtures leave out. */
  private static final String ECHO =
      "{'type':'RUN_STARTED','threadId':'t1','runId':'r1','protocolVersion':'1.0','input':{"
          + "'threadId':'t1','runId':'r1','messages':[],'state':{},'forwardedProps':{},"
          + "'context':[{'description':'a','value':'b'}],"
          + "'tools':[{'name':'a','description':'b','parameters':{}}],"
          + "'resume':[{'interruptId':'i1','status':'resolved','payload':1}]}}";

  @Test
  void onEveryFixture() throws IOException {
    assertAgrees(bodiesIn(Path.of("conformance-fixtures")), 2);
  }

  @Test
  void onTheRecordingsAndFieldCases() throws IOException {
    List<String> bodies = new ArrayList<>();
    for (String folder : List.of("recordings", "field-cases", "field-cases-2")) {
      bodies.addAll(bodiesIn(Shared.path(folder)));
    }
    assertAgrees(bodies, 2);
  }

  @Test
  void withEachFieldMadeNullEmptyOrUnknown() {
    List<List<JsonValue>> streams = new ArrayList<>();
    streams.add(Streams.lines(ECHO, FINISH).lines().map(JsonValue::parse).toList());
    for (Recording recording : Recording.find(Path.of("conformance-fixtures/valid"))) {
      if (!recording.isRequest()) {
        streams.add(recording.events().stream().map(Unbinder::toJson).toList());
      }
    }
    List<String> bodies = new ArrayList<>();
    for (List<JsonValue> stream : streams) {
      Set<String> kinds = new HashSet<>();
      for (int i = 0; i < stream.size(); i++) {
        JsonObject event = (JsonObject) stream.get(i);
        if (kinds.add(event.get("type") + " " + event.members().keySet())) {
          for (JsonValue damaged : damaged(event)) {
            List<JsonValue> copy = new ArrayList<>(stream);
            copy.set(i, damaged);
            bodies.add(copy.stream().map(each -> "data: " + each + "\n\n").collect(joining()));
          }
        }
      }
    }
    assertAgrees(bodies, 10);
  }

  @Test
  void withEachKindOfLineEnding() {
    String run = sse(START, RAW, FINISH);
    assertAgrees(
        List.of(
            run.replace("\n", "\r\n"),
            run.replace("\n", "\r"),
            run.replace("\n\n", "\r\n\n"),
            run.replace("data:", ": ping\r\n\r\ndata:"),
            ": ping\r\n\r\n" + sse(START) + sse(RAW, FINISH).replace("\n", "\r\n"),
            sse(START, RAW) + sse(FINISH).replace("\n", "\r\n"),
            sse("{'type':'RUN_ERROR','message':'no'}").replace("\n", "\r\n")),
        3);
  }

  @Test
  void onEitherSideOfItsLimits() {
    String state = "{'type':'STATE_SNAPSHOT','snapshot':%s}";
    String ids = FINISH.replace("}", ",'outcome':{'type':'success','pendingToolCallIds':[%s]}}");
    assertAgrees(
        List.of(
            sse(START, state.formatted("'" + "x".repeat(11 << 20) + "'"), FINISH),
            sse(START, state.formatted("'" + "é".repeat(6 << 20) + "'"), FINISH),
            sse(START, state.formatted("[" + "10,".repeat(1_000_001) + "1]"), FINISH),
            sse(START, ids.formatted(String.join(",", Collections.nCopies(999_994, "'c'")))),
            sse(START, ids.formatted(String.join(",", Collections.nCopies(999_995, "'c'"))))),
        2);
  }

  /** The value with one place in it changed, for each place and each change. */
  private static List<JsonValue> damaged(JsonValue value) {
    List<JsonValue> all = new ArrayList<>(List.of(JsonNull.INSTANCE));
    if (value instanceof JsonString) {
      all.addAll(List.of(JsonString.of(""), JsonString.of("Assistant")));
    } else if (value instanceof JsonObject object) {
      all.add(object.with("unknown", 1));
      object
          .members()
          .forEach((name, member) -> damaged(member).forEach(d -> all.add(object.with(name, d))));
    } else if (value instanceof JsonArray array) {
      for (int i = 0; i < array.elements().size(); i++) {
        for (JsonValue element : damaged(array.elements().get(i))) {
          List<JsonValue> copy = new ArrayList<>(array.elements());
          copy.set(i, element);
          all.add(JsonArray.of(copy));
        }
      }
    }
    return all;
  }

  /** The files that are a response body as it came. */
  private static List<String> bodiesIn(Path folder) throws IOException {
    List<String> bodies = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".sse")).sorted().toList()) {
        String text = new String(Files.readAllBytes(file), UTF_8);
        if (text.startsWith("data:")) {
          bodies.add(text);
        }
      }
    }
    return bodies;
  }

  private static void assertAgrees(List<String> bodies, int leastFailures) {
    List<String> accepted = new ArrayList<>();
    List<Report> reports = new ArrayList<>();
    for (String body : bodies) {
      Report report = Checker.consumer().checkText(body);
      if (report.conforms()) {
        accepted.add(body);
        reports.add(report);
      }
    }
    String input = accepted.stream().map(body -> JsonString.of(body) + "\n").collect(joining());
    List<String> endings =
        Programs.run(Programs.node("consume-streams.mjs"), input)
            .successfulOutput()
            .lines()
            .toList();
    assertThat(endings).hasSameSizeAs(accepted);

    List<String> disagreements = new ArrayList<>();
    int failures = 0;
    for (int i = 0; i < accepted.size(); i++) {
      boolean fails = !endings.get(i).startsWith("{\"error\":null");
      Report report = reports.get(i);
      failures += fails ? 1 : 0;
      if (fails != report.findings().stream().anyMatch(Finding::failsOfficialClient)
          || fails != report.toString().contains("the specification lets a client carry on")) {
        disagreements.add(
            String.join(
                "\n",
                report.findings().toString(),
                Text.shorten(endings.get(i), 300),
                Text.shorten(Text.safe(accepted.get(i)), 1000)));
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(failures).isGreaterThanOrEqualTo(leastFailures).isLessThan(accepted.size());
  }
}
