package dev.aguiwire.fuzz;

import static dev.aguiwire.fuzz.Claims.holds;
import static dev.aguiwire.fuzz.Claims.same;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Report;
import dev.aguiwire.event.Event;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The checker on well-formed events in any order, which damaged bytes seldom give. Each pair of
 * bytes picks an event, its id and its owner. Both transports must get the same findings.
 */
public final class SequenceFuzzer {
  /** A # stands for the id. */
  private static final List<String> TEMPLATES =
      """
      RUN_STARTED "threadId":"t","runId":"#","protocolVersion":"1.0"
      RUN_FINISHED "threadId":"t","runId":"#"
      RUN_FINISHED "threadId":"t","runId":"a","outcome":{"type":"success","pendingToolCallIds":["#"]}
      RUN_FINISHED "threadId":"t","runId":"a","outcome":{"type":"interrupt","interrupts":[{"id":"#","reason":"tool_call","toolCallId":"#"}]}
      RUN_FINISHED "threadId":"t","runId":"a","outcome":{"type":"cancelled"}
      RUN_ERROR "message":"#"
      MESSAGES_SNAPSHOT "messages":[{"id":"#","role":"assistant","toolCalls":[{"id":"#","type":"function","function":{"name":"f","arguments":"{}"}}]}]
      MESSAGES_SNAPSHOT "messages":[{"id":"a","role":"tool","toolCallId":"#","content":""},{"id":"#","role":"activity","activityType":"x","content":{}}]
      SUBAGENT_STARTED "subagentRunId":"#","name":"n"
      SUBAGENT_STARTED "subagentRunId":"#","name":"n","parentSubagentRunId":"a","parentToolCallId":"a"
      SUBAGENT_FINISHED "subagentRunId":"#"
      SUBAGENT_FINISHED "subagentRunId":"#","outcome":{"type":"suspended","interruptIds":["a"]}
      SUBAGENT_ERROR "subagentRunId":"#","message":"m"
      STEP_STARTED "stepName":"#"
      STEP_FINISHED "stepName":"#"
      TEXT_MESSAGE_START "messageId":"#"
      TEXT_MESSAGE_START "messageId":"#","role":"user"
      TEXT_MESSAGE_CONTENT "messageId":"#","delta":"x"
      TEXT_MESSAGE_END "messageId":"#"
      TEXT_MESSAGE_CHUNK "messageId":"#","delta":"x"
      TEXT_MESSAGE_CHUNK "name":"#"
      TOOL_CALL_START "toolCallId":"#","toolCallName":"f"
      TOOL_CALL_START "toolCallId":"#","toolCallName":"g","parentMessageId":"a"
      TOOL_CALL_ARGS "toolCallId":"#","delta":"{}"
      TOOL_CALL_END "toolCallId":"#"
      TOOL_CALL_CHUNK "toolCallId":"#","toolCallName":"f","delta":"{"
      TOOL_CALL_CHUNK "delta":"}"
      TOOL_CALL_RESULT "toolCallId":"#","messageId":"b","content":"x"
      REASONING_START "messageId":"#"
      REASONING_END "messageId":"#"
      REASONING_MESSAGE_START "messageId":"#","role":"reasoning"
      REASONING_MESSAGE_CONTENT "messageId":"#","delta":"x"
      REASONING_MESSAGE_END "messageId":"#"
      REASONING_MESSAGE_CHUNK "messageId":"#","delta":"x"
      REASONING_MESSAGE_CHUNK "delta":"x"
      REASONING_ENCRYPTED_VALUE "subtype":"message","entityId":"#","encryptedValue":"x"
      REASONING_ENCRYPTED_VALUE "subtype":"tool-call","entityId":"#","encryptedValue":"x"
      STATE_SNAPSHOT "snapshot":{"#":[]}
      STATE_DELTA "delta":[{"op":"move","from":"/a","path":"/#"}]
      ACTIVITY_SNAPSHOT "messageId":"#","activityType":"x","content":{"a":1}
      ACTIVITY_DELTA "messageId":"#","activityType":"y","patch":[{"op":"move","from":"/a","path":""}]
      CUSTOM "name":"#","value":null
      RAW "event":"#"
      """
          .lines()
          .map(line -> "{\"type\":\"" + line.replaceFirst(" ", "\",") + "}")
          .toList();

  private static final List<String> IDS = List.of("a", "b", "c");
  private static final int MOST_EVENTS = 60;

  private SequenceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<Event> events = new ArrayList<>(List.of(event(0, 0)));
    for (int i = 0; i + 1 < input.length && events.size() < MOST_EVENTS; i += 2) {
      events.add(event(input[i] & 0xFF, input[i + 1] & 0xFF));
    }
    Report producer = Checker.producer().check(recording(events, WireFormat.SSE));
    Report binary = Checker.producer().check(recording(events, WireFormat.PROTOBUF));
    same(findings(producer), findings(binary), "the findings over protobuf");
    holds(
        !producer.conforms() || Checker.consumer().check(events).conforms(),
        "a consumer fails on a conforming producer");
  }

  static List<byte[]> seeds() {
    Random random = new Random(1);
    return Stream.generate(() -> new byte[2 + random.nextInt(30)])
        .limit(100)
        .peek(random::nextBytes)
        .toList();
  }

  private static Event event(int kind, int names) {
    String template = TEMPLATES.get(kind % TEMPLATES.size());
    JsonObject json = (JsonObject) JsonValue.parse(template.replace("#", IDS.get(names % 3)));
    int owner = names / 3 % 4;
    boolean ownable = Stream.of("RUN_", "MESSAGES_", "SUBAGENT_").noneMatch(template::contains);
    return AgUiJson.strict()
        .decode(
            ownable && owner >= 2 ? json.with("subagentRunId", IDS.get(owner - 2)) : json,
            Event.class);
  }

  private static Recording recording(List<Event> events, WireFormat format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    EventEncoder encoder = EventEncoder.of(format);
    events.forEach(event -> bytes.writeBytes(encoder.encode(event)));
    return Recording.ofBytes("fuzz", bytes.toByteArray());
  }

  private static List<String> findings(Report report) {
    return report.findings().stream()
        .map(f -> f.event() + " " + f.rule() + " " + f.pointer())
        .toList();
  }
}
