package dev.aguiwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.PipelineSession;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.TranscriptListener;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** From SSE bytes to verified messages and state, here and in the official client. */
final class ConsumerTasks {
  /** The client's cost for an event grows with the conversation, so a short one is kind to it. */
  private static final int EVENTS = 1000;

  static final Path CLIENT = Path.of("src", "test", "node", "bench-client.mjs");

  private ConsumerTasks() {}

  static Task pipeline() {
    Workload run = Workload.typical(1, EVENTS);
    byte[] sse = run.sse();
    Transcript transcript = consume(sse, Codec.PIECE, new TranscriptListener() {});
    Task.require(transcript.warnings(), List.of(), "the pipeline's warnings");
    return results -> {
      results.accept(consume(sse, Codec.PIECE, new TranscriptListener() {}).messages());
      return run.size();
    };
  }

  /** Starts the client in Node, which ends when this JVM closes its input. */
  static Task officialClient(Workload.Mix mix) throws IOException {
    Workload run = mix.of(1, EVENTS);
    Path file = Files.write(Files.createTempFile("agui-bench", ".sse"), run.sse());
    file.toFile().deleteOnExit();
    Process node =
        new ProcessBuilder("node", CLIENT.toString(), file.toString(), "" + Codec.PIECE)
            .redirectError(Redirect.INHERIT)
            .start();
    BufferedReader answers = node.inputReader(UTF_8);
    Writer requests = node.outputWriter(UTF_8);
    Transcript ours = consume(run.sse(), Codec.PIECE, new TranscriptListener() {});
    JsonObject expected =
        JsonObject.EMPTY
            .with("messages", AgUiJson.strict().toJson(ours.messages()))
            .with("state", ours.state());
    Task.require(JsonValue.parse(String.valueOf(answers.readLine())), expected, "the client");
    return results -> {
      requests.append('\n').flush();
      Task.require(answers.readLine(), "" + ours.messages().size(), "the client's messages");
      return run.size();
    };
  }

  static Transcript consume(byte[] sse, int pieceSize, TranscriptListener listener) {
    PipelineSession session = Pipeline.standard().open(listener);
    for (int at = 0; at < sse.length; at += pieceSize) {
      session.acceptBytes(WireFormat.SSE, sse, at, Math.min(pieceSize, sse.length - at));
    }
    Transcript transcript = session.finish();
    transcript.rejection().ifPresent(fault -> Task.require(fault, "no fault", "the pipeline"));
    return transcript;
  }
}
