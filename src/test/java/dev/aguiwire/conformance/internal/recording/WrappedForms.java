package dev.aguiwire.conformance.internal.recording;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes a list of events within other text and within other JSON. */
public final class WrappedForms {
  public static final String METER_HEADER =
      """
        % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current
                                       Dload  Upload   Total   Spent    Left  Speed
      """;
  public static final String METER =
      "\r100   276    0   156  100   120    210     88  0:00:01  0:00:01 --:--:--   298";
  private static final String NEWER_METER =
      "\r100 170.2k 100 170.2k   0      0 147.7M      0" + " ".repeat(30) + "0";

  private WrappedForms() {}

  /** The forms by name. The first event must start a run, and the last must end it. */
  public static Map<String, String> of(List<JsonValue> events) {
    String sse = SavedForms.sse(events);
    String lines = each(events, e -> e + "\n");
    JsonArray array = JsonArray.of(events);
    List<JsonValue> newestFirst = new ArrayList<>(events);
    Collections.reverse(newestFirst);
    Map<String, String> forms = new LinkedHashMap<>();
    forms.put("colour around lines", each(events, e -> "\033[32mdata: " + e + "\033[0m\n\n"));
    forms.put(
        "colour on the field", each(events, e -> "\033[1;34mdata:\033(B\033[m " + e + "\n\n"));
    forms.put(
        "colour from the second event on", sse.replace("\n\ndata:", "\n\n\033[32mdata:\033[0m"));
    forms.put("jq -C", each(events, e -> "\033[1;39m{\033[0m" + e.toString().substring(1) + "\n"));
    forms.put("grep --color", sse.replace("RUN_", "\033[01;31m\033[KRUN_\033[m\033[K"));
    forms.put("a title and a prompt", "\033]0;me@pc\007me@pc:~$ curl -N x\n" + sse + "me@pc:~$ ");
    forms.put(
        "the meter before lines",
        METER_HEADER + each(events, e -> METER + "data: " + e + "\n\n") + METER + "\n");
    forms.put("the meter within lines", sse.replace("{\"type\"", "{\"ty" + METER + "pe\""));
    forms.put("the meter of newer curls", each(events, e -> "data: " + e + NEWER_METER + "\n\n"));
    forms.put(
        "the meter, pasted",
        METER_HEADER + each(events, e -> METER.replace('\r', '\n') + "data: " + e + "\n\n"));
    forms.put(
        "curl -v all through",
        "* Trying\n< HTTP/2 200\n< \n"
            + each(events, e -> "{ [5 bytes data]\ndata: " + e + "\n\n")
            + "* left intact\n");
    forms.put("a prompt in CRLF", ("C:\\> curl -N x\n" + sse + "C:\\>\n").replace("\n", "\r\n"));
    forms.put("a prompt above curl -i", "$ curl -i x\n" + SavedForms.HEADERS + sse);
    forms.put("prose around SSE", "I ran it.\n".repeat(20) + sse + "Any idea?\n");
    forms.put(
        "a log with SSE",
        each(
            events,
            e -> "12:00:01 INFO {main} sent data: " + e + "\n12:00:02 idle {\"queue\":0}\n"));
    forms.put("a coloured log", each(events, e -> "[\033[32mINFO\033[0m] " + e + " (3 ms)\n"));
    forms.put(
        "a log with indented JSON",
        each(events, e -> "[12:00:01] event " + PrettyJson.text(e) + "\n"));
    forms.put("a log among JSON Lines", each(events, e -> e + "\nINFO: idle\n"));
    forms.put(
        "a log that begins as a request does",
        "POST /agent\n" + each(events, e -> "INFO: " + e + "\n"));
    forms.put("a Markdown list", each(events, e -> "* " + e + "\n"));
    forms.put(
        "logfmt", each(events, e -> "level=info msg=" + JsonString.of("sent " + e) + " ms=3\n"));
    forms.put(
        "docker compose", sse.lines().map(line -> "app-1  | " + line + "\n").collect(joining()));
    forms.put("a copied table", each(events, e -> "message\t" + e + "\t\n09:41:07.112\n"));
    forms.put(
        "a Markdown table",
        "| n | event |\n|---|---|\n" + each(events, e -> "| 1 | `" + e + "` |\n"));
    forms.put("a quotation", each(events, e -> "> data: " + e + "\n>\n"));
    forms.put("indented SSE", each(events, e -> "    data: " + e + "\n\n"));
    forms.put(
        "fenced SSE",
        "It ends in `{\"type\":\"RUN_ERROR\"}`.\n```py\nrun()\n```\n```\n" + sse + "```\nThanks\n");
    forms.put("fenced SSE in CRLF", ("Seen:\n\n~~~text\n" + sse + "~~~\n").replace("\n", "\r\n"));
    forms.put(
        "a fenced array",
        "<details>\n\n```json\n" + PrettyJson.text(array) + "\n```\n</details>\n");
    forms.put("a fence in a list", "1. Seen:\n" + ("```\n" + lines + "```").indent(3));
    forms.put(
        "a fenced log", "Env:\n- os: any\n```\n" + each(events, e -> "INFO " + e + "\n") + "```\n");
    forms.put("a header above JSON Lines", "{\"recorder\":\"x\",\"version\":1}\n" + lines);
    forms.put(
        "envelopes",
        "{\"kind\":\"header\"}\n"
            + each(events, e -> "{\"kind\":\"event\",\"event\":" + e + "}\n"));
    forms.put(
        "envelopes with ids",
        each(events, e -> "{\"threadId\":\"t\",\"runId\":\"r\",\"row\":" + e + "}\n"));
    forms.put(
        "envelopes with a type of their own",
        each(events, e -> "{\"type\":\"AG_UI\",\"body\":" + e + "}\n"));
    forms.put("envelopes that repeat the type", each(events, e -> typed(e) + "\n"));
    forms.put(
        "envelopes, newest first",
        PrettyJson.text(JsonArray.of(newestFirst.stream().map(WrappedForms::typed).toList())));
    forms.put(
        "envelopes under events",
        "{\"events\":" + JsonArray.of(events.stream().map(WrappedForms::typed).toList()) + "}");
    forms.put(
        "envelopes in a log", each(events, e -> "12:00:01 ws < 42[\"agui\",{\"e\":" + e + "}]\n"));
    forms.put(
        "events as strings",
        each(
            events,
            e -> "{\"log\":{\"level\":1},\"message\":" + JsonString.of(e.toString()) + "}\n"));
    forms.put(
        "an array of frames",
        JsonArray.of(events.stream().map(e -> JsonString.of("data: " + e + "\n\n")).toList())
            .toString());
    forms.put(
        "a list deep in a fixture",
        PrettyJson.text(JsonValue.parse("{\"cases\":[{\"when\":\"hi\",\"then\":" + array + "}]}")));
    forms.put("a fixture with a comma too many", "{\"cases\":[{\"then\":" + array + ",},]}");
    forms.put(
        "a structured log around bare events", each(events, e -> "{\"level\":30}\n" + e + "\n"));
    forms.put("a list beside a thread's id", "{\"threadId\":\"t\",\"data\":" + array + "}");
    forms.put(
        "a body in a string", "{\"item\":[{\"response\":{\"body\":" + JsonString.of(sse) + "}}]}");
    return forms;
  }

  private static JsonObject typed(JsonValue event) {
    return JsonObject.EMPTY.with("type", event.find("/type").orElseThrow()).with("payload", event);
  }

  private static String each(List<JsonValue> events, Function<JsonValue, String> line) {
    return events.stream().map(line).collect(joining());
  }
}
