package dev.aguiwire.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.RunOutcome;
import dev.aguiwire.testing.LegalRuns;
import dev.aguiwire.testing.Shared;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What a repairer promises of any stream, shown on legal runs with random faults put in. */
class RepairPropertiesTest {
  /** Every piece of content in a generated stream has a mark of its own. */
  private static final Pattern MARK = Pattern.compile("<\\d+>");

  private static final List<RunOutcome> GOOD_ENDS =
      List.of(RunOutcome.SUCCESS, RunOutcome.AWAITING_TOOLS);

  @Property(tries = 700, seed = "8")
  void repairingTwiceEqualsRepairingOnce(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String faulty = new Runs(random).damaged();
    Repairer repairer = random.nextBoolean() ? Repairer.all() : someRepairs(random);
    String once = repair(repairer, faulty, new ArrayList<>());
    List<Repairer.Change> further = new ArrayList<>();
    assertThat(repair(repairer, once, further)).as(faulty).isEqualTo(once);
    assertThat(further).isEmpty();
  }

  @Property(tries = 300, seed = "8")
  void noContentIsLostAndNoChangeGoesUnreported(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String faulty = new Runs(random).damaged();
    List<Repairer.Change> changes = new ArrayList<>();
    String mended =
        repair(random.nextBoolean() ? Repairer.all() : someRepairs(random), faulty, changes);
    assertThat(marks(mended)).as(faulty).containsAll(marks(faulty));
    assertThat(changes.isEmpty()).as(faulty).isEqualTo(mended.equals(faulty));
  }

  @Property(tries = 200, seed = "8")
  void aStreamThatConformsIsUnchanged(@ForAll long seed) throws IOException {
    Runs runs = new Runs(new Random(seed));
    String legal = runs.text();
    assertThat(Checker.producer().checkText(legal).conforms()).as(legal).isTrue();
    assertThat(repair(Repairer.all(), legal, new ArrayList<>())).isEqualTo(legal);
    String damaged = runs.damaged();
    if (Checker.producer().checkText(damaged).conforms()) {
      assertThat(repair(Repairer.all(), damaged, new ArrayList<>())).isEqualTo(damaged);
    }
  }

  @Property(tries = 60, seed = "8")
  void aLegalStreamOfAnyEventsIsUnchanged(@ForAll long seed) throws IOException {
    String legal =
        LegalRuns.of(seed).stream().map(AgUiJson.strict()::encode).collect(joining("\n"));
    assertThat(repair(Repairer.all(), legal, new ArrayList<>())).isEqualTo(legal);
  }

  @Property(tries = 400, seed = "8")
  void aRunThatFailedOrWasCutOffNeverEndsWell(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> all = new Runs(random).damaged().lines().toList();
    List<String> lines = all.subList(0, 1 + random.nextInt(all.size()));
    boolean failed = false;
    boolean finished = false;
    for (String line : lines) {
      failed = line.contains("RUN_ERROR") || (failed && !line.contains("RUN_STARTED"));
      boolean mayTrail = line.matches(".*(_END|_FINISHED|SUBAGENT_ERROR|LATER|DONE).*");
      finished = line.contains("RUN_FINISHED") || (finished && mayTrail);
    }
    if (failed || !finished) {
      String faulty = String.join("\n", lines) + "\n";
      String mended = repair(Repairer.all(), faulty, new ArrayList<>());
      assertThat(Recording.ofString(mended).replay().outcome()).as(faulty).isNotIn(GOOD_ENDS);
    }
  }

  @Property(tries = 400, seed = "8")
  void whatAConsumerAcceptedItStillAcceptsWithTheSameText(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Runs runs = new Runs(random);
    runs.addIgnoredMaterial();
    String source = random.nextInt(3) == 0 ? runs.damaged() : runs.text();
    if (Checker.consumer().checkText(source).conforms()) {
      Repairer repairer = random.nextInt(3) == 0 ? someRepairs(random) : Repairer.all();
      String repaired = repair(repairer, source, new ArrayList<>());
      Report after = Checker.consumer().checkText(repaired);
      assertThat(after.conforms()).as("%s%s", source, after).isTrue();
      assertThat(texts(repaired)).as(source).isEqualTo(texts(source));
    }
  }

  @Test
  void anIgnoredMemberIsRenamedOnlyWhereItFitsTheField() throws IOException {
    String source =
        Streams.run(
            "{'type':'STEP_STARTED','stepName':'a','Timestamp':1.5}",
            "{'type':'STEP_FINISHED','stepName':'a','_timestamp':2,'raw_event':3}");

    assertThat(repair(Repairer.all(), source, new ArrayList<>()).strip().replace("\n\n", "\n"))
        .isEqualTo(source.replace("raw_event", "rawEvent").strip());
  }

  private static List<JsonValue> texts(String stream) {
    return Recording.ofString(stream).replay().messages().stream()
        .flatMap(message -> Unbinder.toJson(message).find("/content").stream())
        .filter(content -> !content.equals(JsonString.of("")))
        .toList();
  }

  @Test
  void realStreamsThatConformAreUnchangedAndOnlyTheKnownOnesStayFaulty() throws IOException {
    List<String> stillFaultyAsProducer = new ArrayList<>();
    List<String> stillFaultyAsConsumer = new ArrayList<>();
    int faultyAsProducer = 0;
    int faultyAsConsumer = 0;
    Path folder = Shared.path("recordings");
    for (Recording recording : Recording.find(folder)) {
      Path file = recording.path().orElseThrow();
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Repairer.all().repair(recording, out, change -> {});
      faultyAsConsumer += Checker.consumer().check(recording).conforms() ? 0 : 1;
      if (!Checker.producer().check(recording).conforms()) {
        faultyAsProducer++;
      } else {
        assertThat(out.toByteArray()).as(recording.name()).isEqualTo(Files.readAllBytes(file));
      }
      Recording bare = Recording.ofBytes("mended", out.toByteArray());
      Recording mended = recording.input().map(bare::withInput).orElse(bare);
      String name = folder.relativize(file).toString();
      if (!Checker.producer().check(mended).conforms()) {
        stillFaultyAsProducer.add(name);
      }
      if (!Checker.consumer().check(mended).conforms()) {
        stillFaultyAsConsumer.add(name);
      }
    }
    assertThat(faultyAsConsumer).isEqualTo(6);
    assertThat(faultyAsProducer).isEqualTo(11);
    assertThat(stillFaultyAsConsumer)
        .containsExactly("mastra-1.0/model-cut-off.sse", "tanstack-ai-0.5/parallel-tools.sse");
    assertThat(stillFaultyAsProducer)
        .containsExactly(
            "aimock-1.44/state-and-activity.sse",
            "aimock-1.44/tool-call.sse",
            "mastra-1.0/model-cut-off.sse",
            "tanstack-ai-0.5/parallel-tools.sse",
            "tanstack-ai-0.5/text.sse",
            "tanstack-ai-1.11/tool-error.jsonl");
  }

  private static Repairer someRepairs(Random random) {
    return Repairer.of(Repair.all().stream().filter(repair -> random.nextBoolean()).toList());
  }

  private static String repair(Repairer repairer, String source, List<Repairer.Change> changes)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    repairer.repair(Recording.ofString(source), out, changes::add);
    return out.toString(UTF_8);
  }

  private static List<String> marks(String text) {
    return MARK.matcher(text).results().map(MatchResult::group).toList();
  }

  /** One or two legal runs as JSON Lines, and the same with the faults that producers make. */
  private static final class Runs {
    private final Random random;
    private final List<String> events = new ArrayList<>();
    private int serial;

    Runs(Random random) {
      this.random = random;
      for (int run = random.nextInt(2); run < 2; run++) {
        String ids = "'threadId':'t','runId':'r" + run + "'";
        events.add("{'type':'RUN_STARTED'," + ids + "}");
        List<List<String>> items = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
          items.add(new ArrayList<>(item("'i" + serial++ + "'")));
        }
        while (!items.isEmpty()) {
          events.add(items.get(random.nextInt(items.size())).remove(0));
          items.removeIf(List::isEmpty);
        }
        events.add(terminal(ids));
      }
    }

    String text() {
      return String.join("\n", events).replace('\'', '"') + "\n";
    }

    /** Adds members and events that a consumer ignores, and that look like misspelt ones. */
    void addIgnoredMaterial() {
      List<String> names =
          List.of(
              "_timestamp",
              "Timestamp",
              "_name",
              "Name",
              "Role",
              "Delta",
              "message_id",
              "subagent_run_id",
              "parent_message_id",
              "Outcome",
              "Usage",
              "Metadata");
      List<String> values = List.of("1", "1.5", "'user'", "'i0'", "null", "{}", "[1]");
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        int at = random.nextInt(events.size());
        String member =
            ",'"
                + names.get(random.nextInt(names.size()))
                + "':"
                + values.get(random.nextInt(values.size()))
                + "}";
        if (random.nextInt(4) > 0) {
          events.set(at, events.get(at).replaceFirst("}$", member));
        } else {
          String type = random.nextBoolean() ? "text_message_content" : "TextMessageChunk";
          events.add(at, "{'type':'" + type + "','messageId':'i0','delta':" + mark() + "}");
        }
      }
    }

    String damaged() {
      for (int faults = 1 + random.nextInt(4); faults > 0; faults--) {
        int at = random.nextInt(events.size());
        int to = random.nextInt(events.size());
        String event = events.get(at);
        switch (random.nextInt(9)) {
          case 0 -> events.remove(events.size() > 2 ? event : "");
          case 1 -> events.add(to, event);
          case 2 -> events.add(at, event);
          case 3 -> Collections.swap(events, at, to);
          case 4 -> events.set(at, event.replace("Id'", "_id'"));
          case 5 -> events.set(at, event.replaceFirst("}$", ",'timestamp':null}"));
          case 6 -> events.add(at + 1, random.nextBoolean() ? "[DONE]" : "{'type':'LATER'}");
          default -> events.add(at + 1, terminal("'threadId':'t','runId':'r1'"));
        }
      }
      return text();
    }

    private List<String> item(String id) {
      return switch (random.nextInt(6)) {
        case 0 ->
            List.of(
                "{'type':'TEXT_MESSAGE_START','messageId':" + id + "}",
                "{'type':'TEXT_MESSAGE_CONTENT','messageId':" + id + ",'delta':" + mark() + "}",
                "{'type':'TEXT_MESSAGE_END','messageId':" + id + ",'metadata':{" + mark() + ":1}}");
        case 1 ->
            List.of(
                "{'type':'TOOL_CALL_START','toolCallId':" + id + ",'toolCallName':" + mark() + "}",
                "{'type':'TOOL_CALL_END','toolCallId':" + id + "}");
        case 2 ->
            List.of(
                "{'type':'STEP_STARTED','stepName':" + id + "}",
                "{'type':'STEP_FINISHED','stepName':" + id + "}");
        case 3 ->
            List.of(
                "{'type':'SUBAGENT_STARTED','subagentRunId':" + id + ",'name':'n'}",
                "{'type':'SUBAGENT_FINISHED','subagentRunId':" + id + ",'result':" + mark() + "}");
        case 4 ->
            List.of("{'type':'TEXT_MESSAGE_CHUNK','messageId':" + id + ",'delta':" + mark() + "}");
        default ->
            List.of("{'type':'STATE_SNAPSHOT','snapshot':{'user_id':" + mark() + ",'a':null}}");
      };
    }

    private String terminal(String ids) {
      String finished = "{'type':'RUN_FINISHED'," + ids;
      return switch (random.nextInt(5)) {
        case 0 -> "{'type':'RUN_ERROR','message':" + mark() + "}";
        case 1 -> finished + ",'result':" + mark() + ",'usage':[{'model':" + mark() + "}]}";
        case 2 ->
            finished
                + ",'outcome':{'type':'interrupt','interrupts':[{'id':'i','reason':"
                + mark()
                + "}]}}";
        default -> finished + "}";
      };
    }

    private String mark() {
      return "'<" + serial++ + ">'";
    }
  }
}
