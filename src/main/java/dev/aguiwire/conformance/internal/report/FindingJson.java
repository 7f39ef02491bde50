package dev.aguiwire.conformance.internal.report;

import dev.aguiwire.json.JsonObject;
import dev.aguiwire.stream.Finding;

/** A finding as JSON, wherever one is written. A field that does not apply is left out. */
public final class FindingJson {
  private FindingJson() {}

  public static JsonObject of(Finding finding) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("rule", finding.rule().id())
            .put("severity", finding.severity().id())
            .put("layer", finding.rule().layer().id());
    if (finding.event() != null) {
      json.put("event", finding.event());
    }
    if (finding.line() != null) {
      json.put("line", finding.line());
    }
    if (finding.pointer() != null) {
      json.put("pointer", finding.pointer());
    }
    json.put("message", finding.message())
        .put("failsConsumer", finding.failsConsumer())
        .put("mend", finding.mend())
        .put("specification", finding.rule().specification().toString());
    if (finding.eventType() != null) {
      json.put("eventType", finding.eventType());
    }
    if (finding.failsOfficialClient()) {
      json.put("failsOfficialClient", true);
    }
    return json.build();
  }
}
