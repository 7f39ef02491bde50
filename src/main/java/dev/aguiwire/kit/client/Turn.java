package dev.aguiwire.kit.client;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One exchange of a script, as {@code scenarios.txt} describes it. Only its reader changes it. */
final class Turn {
  /** Which wire the response takes, and which clients the scenario is for. */
  enum Wire {
    SSE,
    PROTOBUF,
    SSE_INSTEAD,
    NEGOTIATED
  }

  /** What the specification says of a warning. */
  enum Warns {
    MAY,
    MUST,
    SHOULD,
    NEVER
  }

  /** A step of the response. */
  sealed interface Step {}

  /** An event, in the response's wire format. */
  record Send(JsonObject event) implements Step {}

  /** Bytes that go out as they are, written in hexadecimal. */
  record Raw(String hex) implements Step {}

  /** A wait, long enough for a client to act on what it has. */
  record Pause() implements Step {}

  final String runId;
  final List<Step> steps = new ArrayList<>();
  final Map<String, JsonValue> sent = new LinkedHashMap<>();
  JsonObject input = JsonObject.EMPTY;
  Wire wire = Wire.SSE;
  int status = 200;
  @Nullable String contentType;
  boolean split;
  boolean cut;

  /** Null if the client may choose. */
  @Nullable Boolean ok = true;

  List<String> outcomes = List.of();
  List<String> needs = List.of();
  Warns warns = Warns.MAY;
  @Nullable JsonArray messages;
  boolean afterInput;
  @Nullable JsonValue state;

  Turn(int number) {
    runId = "run-" + number;
  }
}
