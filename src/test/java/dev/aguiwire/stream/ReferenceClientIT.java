package dev.aguiwire.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.event.Event;
import dev.aguiwire.event.MessagesSnapshotEvent;
import dev.aguiwire.event.ToolCallStartEvent;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonNull;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.Messages;
import dev.aguiwire.testing.LegalRuns;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Generated runs, whole and with one fault, end as they do in {@code @ag-ui/client}. */
class ReferenceClientIT {
  private static final int SEEDS = Integer.getInteger("agui.seeds", 250);

  /** How we ended on a stream, and how the reference client did. */
  private record Ending(List<JsonValue> stream, Transcript ours, Observer seen, JsonObject theirs) {
    boolean agrees() {
      return ours.rejection().isEmpty() == (theirs.get("error") instanceof JsonNull)
          && Unbinder.toJson(seen.endings).equals(theirs.get("endings"))
          && Unbinder.toJson(ours.messages()).equals(theirs.get("messages"))
          && ours.state().equals(theirs.get("state"));
    }

    boolean rejectedFor(Rule rule) {
      return ours.rejection().filter(finding -> finding.rule().equals(rule)).isPresent();
    }

    boolean theirErrorHas(String text) {
      return theirs.get("error") instanceof JsonString error && error.value().contains(text);
    }

    /** The rule under which docs/departures.md lists the difference, or null. */
    String departure() {
      if (rejectedFor(Rule.SUBAGENT_TAG_NOT_NULL)) {
        return "subagent-tag-not-null";
      } else if (rejectedFor(Rule.CHUNK_FORMS_NOT_MIXED)) {
        return "chunk-forms-not-mixed";
      } else if (theirErrorHas("Invalid option")
          && ours.warnings().stream()
              .anyMatch(warning -> warning.pointer().matches("/role|/subtype"))) {
        return "unknown-enum-value-stripped";
      } else if (ours.warnings().stream()
          .anyMatch(warning -> warning.rule().equals(Rule.ACTIVITY_CONTENT_STAYS_OBJECT))) {
        return "activity-content-stays-object";
      }
      return reopensCall() && agreesButForArguments() ? "tool-reopen-appends" : null;
    }

    private boolean reopensCall() {
      Set<ToolCallId> started = new HashSet<>();
      for (Event event : seen.events) {
        if (event instanceof MessagesSnapshotEvent snapshot) {
          snapshot
              .messages()
              .forEach(
                  message -> Messages.callsOf(message).forEach(call -> started.add(call.id())));
        } else if (event instanceof ToolCallStartEvent start && !started.add(start.toolCallId())) {
          return true;
        }
      }
      return false;
    }

    private boolean agreesButForArguments() {
      JsonValue ourMessages = Unbinder.toJson(ours.messages());
      return withoutArguments(ourMessages).equals(withoutArguments(theirs.get("messages")))
          && new Ending(stream, ours, seen, theirs.with("messages", ourMessages)).agrees();
    }

    private static JsonValue withoutArguments(JsonValue messages) {
      return JsonValue.parse(
          messages
              .toString()
              .replaceAll("\"arguments\":\"(\\\\.|[^\"\\\\])*\"", "\"arguments\":0"));
    }

    @Override
    public String toString() {
      return "%n%s%nours: %s %s %s %s%ntheirs: %s"
          .formatted(
              stream, ours, seen.endings, Unbinder.toJson(ours.messages()), ours.state(), theirs);
    }
  }

  /** Notes the runs' endings in the script's words. */
  private static final class Observer extends Streams.Recorder {
    final List<String> endings = new ArrayList<>();

    @Override
    public void onRunEnded(RunSummary run) {
      switch (run.outcome().id()) {
        case "awaiting-tools" ->
            endings.add(
                run.pendingToolCallIds().stream()
                    .map(ToolCallId::value)
                    .collect(Collectors.joining(",", "awaiting ", "")));
        case "interrupted" -> endings.add("interrupt");
        case "rejected", "truncated" -> {}
        default -> endings.add(run.outcome().id());
      }
    }
  }

  @Test
  void wholeRunsEndAlike() {
    List<Ending> endings =
        endings(
            LongStream.range(0, SEEDS)
                .mapToObj(seed -> Streams.untyped(LegalRuns.of(seed)))
                .toList());

    assertThat(endings).allMatch(ending -> ending.ours().rejection().isEmpty());
    assertThat(endings.stream().filter(ending -> !ending.agrees()).limit(3)).isEmpty();
  }

  @Test
  void runsWithOneFaultEndAlikeButForTheListedDepartures() throws IOException {
    List<List<JsonValue>> streams = new ArrayList<>();
    Random random = new Random(1);
    for (int seed = 0; seed < SEEDS; seed++) {
      List<JsonValue> whole = Streams.untyped(LegalRuns.of(seed));
      for (Fault fault :
          List.of(
              Fault.DROPPED,
              Fault.DOUBLED,
              Fault.SWAPPED,
              Fault.DAMAGED,
              Fault.DAMAGED,
              Fault.DAMAGED)) {
        streams.add(fault.applyTo(whole, random));
      }
    }
    List<Ending> endings = endings(streams);
    List<Ending> different = endings.stream().filter(ending -> !ending.agrees()).toList();
    long rejected =
        endings.stream().filter(ending -> ending.ours().rejection().isPresent()).count();

    assertThat(
            different.stream()
                .filter(ending -> ending.departure() == null)
                .sorted(Comparator.comparing(ending -> ending.stream().size()))
                .limit(3))
        .isEmpty();
    Map<String, Long> departures =
        different.stream()
            .collect(Collectors.groupingBy(Ending::departure, TreeMap::new, Collectors.counting()));
    System.out.printf(
        "%d streams, %d rejected, departures %s%n", streams.size(), rejected, departures);
    assertThat(rejected).isBetween(streams.size() / 5L, streams.size() * 4L / 5);
    assertThat(different).hasSizeLessThan(streams.size() / 20);
    assertThat(Files.readString(Path.of("docs/departures.md"))).contains(departures.keySet());
  }

  private static List<Ending> endings(List<List<JsonValue>> streams) {
    String lines =
        streams.stream().map(stream -> JsonArray.of(stream) + "\n").collect(Collectors.joining());
    List<String> theirs =
        Programs.run(Programs.node("consume-streams.mjs"), lines)
            .successfulOutput()
            .lines()
            .toList();
    assertThat(theirs).hasSameSizeAs(streams);
    List<Ending> endings = new ArrayList<>();
    for (List<JsonValue> stream : streams) {
      Observer seen = new Observer();
      Transcript ours = Streams.consume(Pipeline.standard().open(Transcript.empty(), seen), stream);
      endings.add(
          new Ending(stream, ours, seen, (JsonObject) JsonValue.parse(theirs.get(endings.size()))));
    }
    return endings;
  }
}
