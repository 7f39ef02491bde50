package dev.aguiwire.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventEncoder;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.protobuf.ProtobufEncoder;
import dev.aguiwire.event.Event;
import dev.aguiwire.internal.shape.Unbinder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonPatch;
import dev.aguiwire.json.JsonString;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.testing.Generators;
import dev.aguiwire.testing.JsonGenerators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The well-formed inputs from which a fuzzer starts. */
final class Seeds {
  private static final String INPUT = "{\"threadId\":\"t\",\"runId\":\"r\",\"messages\":[]}";
  private static final List<String> RUN =
      List.of(
          "{\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\"}",
          "{\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"m\",\"delta\":\"é\"}",
          "{\"type\":\"RUN_FINISHED\",\"threadId\":\"t\",\"runId\":\"r\"}");

  private Seeds() {}

  static List<byte[]> jsonEvents() {
    return events().stream().map(event -> utf8(Unbinder.toJson(event).toString())).toList();
  }

  static List<byte[]> protobufEvents() {
    List<byte[]> messages = new ArrayList<>();
    events().forEach(event -> new ProtobufEncoder().encode(event, messages::add));
    return messages;
  }

  private static List<Event> events() {
    Generators generators = Generators.of(ProtocolVersion.V1_0);
    List<Event> events = new ArrayList<>(Generators.sample(generators.events(), 1, 200));
    events.addAll(Generators.sample(generators.withUnknownMaterial().events(), 2, 50));
    return events;
  }

  static List<byte[]> patches() {
    List<byte[]> seeds = new ArrayList<>();
    List<JsonValue> values = Generators.sample(JsonGenerators.AWKWARD.values(), 1, 100);
    for (int i = 0; i + 40 < values.size(); i += 10) {
      JsonValue from = JsonArray.of(values.subList(i, i + 34));
      JsonValue to = JsonArray.of(values.subList(i + 2, i + 36));
      seeds.add(utf8("/0\n" + from + "\n" + to));
      seeds.add(utf8("/a~1b/~0\n" + from + "\n" + JsonPatch.diff(from, to)));
    }
    for (String op : List.of("add", "remove", "replace", "move", "copy", "test")) {
      seeds.add(
          utf8(
              """
              /a/0
              {"a":[1,{"b":2e0}],"c":0,"d":0,"e":0,"f":0,"g":0,"h":0,"i":0,"j":0,"k":0,"l":0,"m":0,\
              "n":0,"o":0,"p":0,"q":0,"r":0,"s":0,"t":0,"u":0,"v":0,"w":0,"x":0,"y":0,"A":0,"B":0,\
              "C":0,"D":0,"E":0,"F":0,"Aa":0,"BB":0}
              [{"op":"%s","from":"/a/0","path":"/a/1/b","value":2},{"op":"copy","from":"","path":"/z"}]
              """
                  .formatted(op)));
    }
    return seeds;
  }

  /** One run in each form that people save. */
  static List<byte[]> recordings() {
    String sse = RUN.stream().map(event -> "data: " + event + "\n\n").collect(joining());
    String array = "[" + String.join(",", RUN) + "]";
    String head = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n";
    String chunk = Integer.toHexString(utf8(sse).length) + "\r\n" + sse + "\r\n0\r\n\r\n";
    String base64 = Base64.getEncoder().encodeToString(protobufRun());
    List<byte[]> seeds = new ArrayList<>();
    Stream.of(
            sse,
            sse.replace("\n", "\r"),
            "\ufeff: hello\r\nid: 1\r\nevent: x\r\nretry: 5\r\n" + sse + "data: [DONE]",
            sse.replace(",", ",\ndata:"),
            String.join("\n", RUN),
            INPUT,
            INPUT + "\n" + String.join("\n", RUN),
            array,
            "[" + array + "," + array + "]",
            RUN.stream()
                .map(event -> PrettyJson.text(JsonValue.parse(event)))
                .collect(joining("\n")),
            "{\"events\":" + array + ",\"input\":" + INPUT + "}",
            "HTTP/1.1 100 Continue\r\n\r\n" + head + "\r\n" + sse,
            head + "Transfer-Encoding: chunked\r\n\r\n" + chunk,
            "POST /agent HTTP/1.1\r\nHost: a\r\n\r\n" + INPUT + "\n" + head + "\r\n" + sse,
            har("\"text/event-stream\",\"text\":" + JsonString.of(sse)),
            har(
                "\"application/vnd.ag-ui.event+proto\",\"encoding\":\"base64\",\"text\":\""
                    + base64
                    + '"'))
        .forEach(text -> seeds.add(utf8(text)));
    seeds.add(sse.getBytes(UTF_16));
    seeds.add(("\ufeff" + array).getBytes(UTF_16LE));
    seeds.add(gzip(utf8(sse)));
    seeds.add(protobufRun());
    return seeds;
  }

  /** The saved forms, and the project's fixtures, which between them break every rule. */
  static List<byte[]> recordingsAndFixtures() {
    List<byte[]> seeds = new ArrayList<>(recordings());
    try (Stream<Path> files = Files.walk(Path.of("conformance-fixtures"))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.toString().endsWith(".expected.json")) {
          seeds.add(Files.readAllBytes(file));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return seeds;
  }

  private static String har(String content) {
    return """
    {"log":{"version":"1.2","entries":[{"request":{"method":"POST","url":"/agent",\
    "postData":{"text":%s}},"response":{"status":200,"content":{"mimeType":%s}}}]}}\
    """
        .formatted(JsonString.of(INPUT), content);
  }

  private static byte[] protobufRun() {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    EventEncoder encoder = EventEncoder.of(WireFormat.PROTOBUF);
    RUN.forEach(json -> frames.writeBytes(encoder.encode(AgUiJson.strict().decodeEvent(json))));
    return frames.toByteArray();
  }

  private static byte[] gzip(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
