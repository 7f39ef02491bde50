package dev.aguiwire.cli;

import dev.aguiwire.json.JsonValue;

/** Small streams for the commands' tests. */
final class Samples {
  static final String STARTED =
      frame("{'type':'RUN_STARTED','threadId':'t','runId':'r','protocolVersion':'1.0'}");
  static final String FINISHED = frame("{'type':'RUN_FINISHED','threadId':'t','runId':'r'}");
  static final String GREETING =
      frame("{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'Grüß'}");
  static final String GOOD = STARTED + GREETING + FINISHED;

  /** Breaks step-finish-needs-open-step at event 1, on line 3. */
  static final String BAD = STARTED + frame("{'type':'STEP_FINISHED','stepName':'a'}") + FINISHED;

  private Samples() {}

  static String frame(String singleQuoted) {
    return "data: " + singleQuoted.replace('\'', '"') + "\n\n";
  }

  /** Returns, as JSON text, what a command's JSON output holds at a pointer. */
  static String at(Agui run, String pointer) {
    return run.json().find(pointer).map(JsonValue::toString).orElse("(absent)");
  }
}
