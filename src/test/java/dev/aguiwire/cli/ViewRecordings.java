package dev.aguiwire.cli;

import dev.aguiwire.json.JsonString;

/** Recordings for the tests of {@code agui view}, as JSON Lines. */
final class ViewRecordings {
  /** A step with a message, a tool call, a subagent and an unknown member at event 14. */
  static final String RUN =
      """
      {"type":"RUN_STARTED","threadId":"t","runId":"r","protocolVersion":"1.0","timestamp":1000,\
      "input":{"threadId":"t","runId":"r","messages":[{"id":"u","role":"user","content":"Hello"}]}}
      {"type":"STEP_STARTED","stepName":"plan"}
      {"type":"TEXT_MESSAGE_START","messageId":"m1"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"m1","delta":"Looking"}
      {"type":"TEXT_MESSAGE_END","messageId":"m1"}
      {"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":"search","parentMessageId":"m1"}
      {"type":"TOOL_CALL_CHUNK","delta":"{\\"id\\":12345678901234567890}"}
      {"type":"STEP_FINISHED","stepName":"plan"}
      {"type":"SUBAGENT_STARTED","subagentRunId":"s","name":"scout"}
      {"type":"TEXT_MESSAGE_START","messageId":"m2","subagentRunId":"s"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"m2","delta":"Found it"}
      {"type":"TEXT_MESSAGE_END","messageId":"m2"}
      {"type":"SUBAGENT_FINISHED","subagentRunId":"s"}
      {"type":"STATE_SNAPSHOT","snapshot":{"found":0}}
      {"type":"CUSTOM","name":"app.ping","value":1,"mood":"fine"}
      {"type":"STATE_DELTA","delta":[{"op":"replace","path":"/found","value":1}]}
      {"type":"RUN_FINISHED","threadId":"t","runId":"r","timestamp":1250,\
      "usage":[{"model":"m","inputTokens":1000,"outputTokens":30},{"model":"m","inputTokens":200}]}
      """;

  /** Every operation, one patch that fails half way, and names that JavaScript treats specially. */
  static final String STATES =
      """
      {"type":"RUN_STARTED","threadId":"t","runId":"r","input":{"threadId":"t","runId":"r","messages":[],"state":{"list":[1,2,3]}}}
      {"type":"STATE_DELTA","delta":[{"op":"add","path":"/list/-","value":{"a":null}},{"op":"add","path":"/list/0","value":0}]}
      {"type":"STATE_DELTA","delta":[{"op":"copy","from":"/list/4","path":"/a~1b~0"},{"op":"replace","path":"/a~1b~0/a","value":"\\"\\\\"}]}
      {"type":"STATE_DELTA","delta":[{"op":"remove","path":"/list/1"},{"op":"remove","path":"/missing"}]}
      {"type":"STATE_DELTA","delta":[{"op":"move","from":"/list/0","path":"/list/2"},{"op":"test","path":"/list/2","value":0}]}
      {"type":"STATE_DELTA","delta":[{"op":"add","path":"/__proto__","value":{"":[]}},{"op":"add","path":"/__proto__//0","value":true}]}
      {"type":"STATE_DELTA","delta":[{"op":"later","path":"/list"},{"op":"remove","path":"/list/0"},{"op":"replace","path":"/list/1","value":9}]}
      {"type":"STATE_DELTA","delta":[{"op":"move","from":"/list","path":""}]}
      {"type":"STATE_SNAPSHOT","snapshot":null}
      {"type":"STATE_DELTA","delta":[{"op":"replace","path":"","value":{"done":true}}]}
      {"type":"STEP_FINISHED","stepName":"never started"}
      {"type":"STATE_SNAPSHOT","snapshot":"too late for a consumer"}
      """;

  static final String REQUEST =
      """
      {"threadId":"t","runId":"r","messages":[{"id":"u","role":"user","content":"Asked beside"}]}
      """;

  /** A name twice in event 1, and a word that is split and escaped. */
  static final String REPEATED_NAME =
      """
      {"type":"RUN_STARTED","threadId":"t","runId":"r"}
      {"type":"TEXT_MESSAGE_START","messageId":"first","messageId":"m"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"ca"}
      {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"f\\u00e9"}
      """;

  static final String MARKUP =
      "</script><!--<script>window.planted=1</script><img id=planted src=x.png"
          + " onerror=alert(1)>'\"&lt;%s";

  private ViewRecordings() {}

  /** Returns a recording with {@link #MARKUP} in every place that the page shows. */
  static String markup() {
    return """
    {"type":"RUN_STARTED","threadId":@,"runId":@,"input":{"threadId":@,"runId":@,"messages":[\
    {"id":"u","role":"user","name":@,"content":[{"type":"text","text":@},\
    {"type":"image","source":{"type":"url","value":"picture.png"}},\
    {"type":"image","source":{"type":"data","mimeType":"image/svg+xml","value":"PHN2Zy8+"}},\
    {"type":"image","source":{"type":"data","mimeType":"image/png","value":\
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="}}]}]}}
    {"type":"SUBAGENT_STARTED","subagentRunId":@,"name":@}
    {"type":"STEP_STARTED","stepName":@,"subagentRunId":@}
    {"type":"TEXT_MESSAGE_CHUNK","messageId":@,"delta":@,"name":@,"subagentRunId":@}
    {"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":@,"delta":@}
    {"type":"TOOL_CALL_RESULT","messageId":"t","toolCallId":"c","content":@}
    {"type":"ACTIVITY_SNAPSHOT","messageId":"a","activityType":@,"content":{@:@}}
    {"type":"STATE_SNAPSHOT","snapshot":{@:@},@:1}
    {"type":@}
    {"type":"RUN_ERROR","message":@,"usage":[{"provider":@,"model":@}]}
    @
    {@ is no JSON
    """
        .replace("@", JsonString.of(MARKUP).toString());
  }

  /** Returns a delta that writes far past what the page draws of a state at first. */
  static String largeState() {
    return """
    {"type":"RUN_STARTED","threadId":"t","runId":"r"}
    {"type":"STATE_SNAPSHOT","snapshot":[#0]}
    {"type":"STATE_DELTA","delta":[{"op":"replace","path":"/4000","value":"far"}]}
    """
        .replace("#", "0,".repeat(5000));
  }

  /** Returns runs of ten events, each of which adds a message and sets the state's turn. */
  static String turns(int count) {
    String turn =
        """
        {"type":"RUN_STARTED","threadId":"t","runId":"r#","protocolVersion":"1.0"}
        {"type":"TEXT_MESSAGE_START","messageId":"m#"}
        {"type":"TEXT_MESSAGE_CONTENT","messageId":"m#","delta":"Turn "}
        {"type":"TEXT_MESSAGE_CONTENT","messageId":"m#","delta":"#"}
        {"type":"TEXT_MESSAGE_END","messageId":"m#"}
        {"type":"TOOL_CALL_START","toolCallId":"c#","toolCallName":"count","parentMessageId":"m#"}
        {"type":"TOOL_CALL_END","toolCallId":"c#"}
        {"type":"TOOL_CALL_RESULT","messageId":"t#","toolCallId":"c#","content":"#"}
        {"type":"STATE_DELTA","delta":[{"op":"add","path":"/turn","value":#}]}
        {"type":"RUN_FINISHED","threadId":"t","runId":"r#"}
        """;
    var text = new StringBuilder();
    for (int i = 1; i <= count; i++) {
      text.append(turn.replace("#", Integer.toString(i)));
    }
    return text.toString();
  }
}
