package dev.aguiwire.conformance;

import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import java.util.List;
import java.util.stream.Collectors;

/** Short ways to write a stream and to read a report. Single quotes stand for double ones. */
final class Streams {
  static final String START = start("r1");
  static final String FINISH = finish("r1");

  private Streams() {}

  static String start(String run) {
    return "{'type':'RUN_STARTED','threadId':'t1','runId':'" + run + "','protocolVersion':'1.0'}";
  }

  static String finish(String run) {
    return "{'type':'RUN_FINISHED','threadId':'t1','runId':'" + run + "'}";
  }

  static String lines(String... events) {
    return String.join("\n", events).replace('\'', '"') + "\n";
  }

  /** The events between a start and a finish, as JSON Lines. */
  static String run(String... events) {
    return lines(START) + lines(events) + lines(FINISH);
  }

  static String sse(String... events) {
    return lines(events)
        .lines()
        .map(line -> "data: " + line + "\n\n")
        .collect(Collectors.joining());
  }

  static List<Finding> findings(String text) {
    return Checker.producer().checkText(text).findings();
  }

  static List<Rule> rules(String text) {
    return rules(Checker.producer().checkText(text));
  }

  static List<Rule> rules(Report report) {
    return report.findings().stream().map(Finding::rule).toList();
  }

  static JsonValue at(JsonValue json, String pointer) {
    return json.find(pointer).orElseThrow(() -> new AssertionError("nothing at " + pointer));
  }

  static String textAt(JsonValue json, String pointer) {
    return ((JsonString) at(json, pointer)).value();
  }
}
