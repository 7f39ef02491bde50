package dev.aguiwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The work of the codec contests. A contender's results must add up to the JSON that it read. */
final class CodecTasks {
  private CodecTasks() {}

  static Task decodeStream(String contender, Workload workload) throws IOException {
    Codec codec = Codecs.named(contender);
    byte[] sse = workload.sse();
    checkedEvents(contender, codec, workload);
    return results -> {
      codec.decodeStream(sse, results);
      return workload.size();
    };
  }

  static Task encodeStream(String contender, Workload workload) throws IOException {
    Codec codec = Codecs.named(contender);
    List<Object> events = checkedEvents(contender, codec, workload);
    Sink out = new Sink();
    return results -> {
      out.size = 0;
      codec.encodeStream(events, out);
      results.accept(out.bytes);
      return events.size();
    };
  }

  static Task decodeEach(String contender, Workload workload) {
    Codec codec = Codecs.named(contender);
    checkedOneByOne(contender, codec, workload);
    List<byte[]> documents = workload.documents().stream().map(d -> d.getBytes(UTF_8)).toList();
    return results -> {
      for (byte[] document : documents) {
        results.accept(codec.decode(document, 0, document.length));
      }
      return documents.size();
    };
  }

  static Task encodeEach(String contender, Workload workload) {
    Codec codec = Codecs.named(contender);
    List<Object> events = checkedOneByOne(contender, codec, workload);
    return results -> {
      for (Object event : events) {
        results.accept(codec.encode(event));
      }
      return events.size();
    };
  }

  private static List<Object> checkedOneByOne(String contender, Codec codec, Workload workload) {
    List<Object> events = new ArrayList<>();
    for (String document : workload.documents()) {
      byte[] bytes = document.getBytes(UTF_8);
      Object event = codec.decode(bytes, 0, bytes.length);
      String written = new String(codec.encode(event), UTF_8);
      Task.require(JsonValue.parse(written), JsonValue.parse(document), contender);
      events.add(event);
    }
    return events;
  }

  private static List<Object> checkedEvents(String contender, Codec codec, Workload workload)
      throws IOException {
    List<Object> events = new ArrayList<>();
    codec.decodeStream(workload.sse(), events::add);
    List<JsonValue> expected = workload.writtenBack().stream().map(JsonValue::parse).toList();
    if (contender.equals(Codecs.TOKEN_SCAN)) {
      Task.require(events, expected.stream().map(CodecTasks::tokensIn).toList(), contender);
      return events;
    }
    Sink out = new Sink();
    codec.encodeStream(events, out);
    String[] frames = new String(out.bytes, 0, out.size, UTF_8).split("\n\n", -1);
    Task.require(frames.length - 1, expected.size(), contender);
    for (int i = 0; i < expected.size(); i++) {
      Task.require(
          JsonValue.parse(frames[i].substring("data: ".length())), expected.get(i), contender);
    }
    return events;
  }

  private static int tokensIn(JsonValue value) {
    if (value instanceof JsonObject object) {
      return 2 + object.members().values().stream().mapToInt(member -> 1 + tokensIn(member)).sum();
    }
    return value instanceof JsonArray array
        ? 2 + array.elements().stream().mapToInt(CodecTasks::tokensIn).sum()
        : 1;
  }

  /** A ByteArrayOutputStream would take a lock for each write, and so favour the buffered. */
  private static final class Sink extends OutputStream {
    byte[] bytes = new byte[1024];
    int size;

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
      if (size + length > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * (size + length));
      }
      System.arraycopy(source, offset, bytes, size, length);
      size += length;
    }
  }
}
