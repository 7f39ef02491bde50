package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.internal.InOrder;
import dev.aguiwire.json.JsonArray;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.json.internal.PrettyJson;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui replay}. */
@Command(
    name = "replay",
    description = "Print the conversation and state that a consumer ends with.",
    footer = {
      "%nExamples:",
      "  agui replay run.sse",
      "  agui replay --format json run.sse | jq '.recordings[0].state'",
      "  agui replay --message 'What is the weather?' http://localhost:8000/agent"
    })
final class ReplayCommand extends Subcommand {
  /** What came of one source: a transcript, or the failure that prevented one. */
  private record Replayed(
      String source, @Nullable Transcript transcript, @Nullable Exception failure) {}

  /** Yields a recording; a URL is not called until its turn. */
  private interface Opener {
    Recording open() throws IOException;
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      description = "A file, a folder, a URL, or - for standard input.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 1,
      description = "text (the default) or json.")
  private TextOrJson format = TextOrJson.TEXT;

  @Option(
      names = "--nulls-as-absent",
      order = 20,
      description = "Read null in an optional field as absent, where it would be refused.")
  private boolean nullsAsAbsent;

  @Mixin private InputOption input = new InputOption();
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private EndpointOptions endpoint = new EndpointOptions();
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private JobsOption jobs = new JobsOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  private int status = ExitStatus.OK;

  @Override
  int run(Terminal terminal) throws IOException {
    Sources.requireStandardInputAtMostOnce(sources);
    try (Progress progress = new Progress(terminal)) {
      List<Supplier<Replayed>> all = replays(terminal, progress);
      try (InOrder<Replayed> replays = new InOrder<>(all, jobs.count())) {
        output.write(terminal, out -> write(replays, all.size() > 1, out, terminal));
      }
    }
    return status;
  }

  private List<Supplier<Replayed>> replays(Terminal terminal, Progress progress) {
    Limits bounds = limits.limits();
    Pipeline pipeline =
        Pipeline.standard()
            .withProtocolVersion(protocol.version())
            .withLimits(bounds)
            .withNullsAsAbsent(nullsAsAbsent);
    List<Supplier<Replayed>> replays = new ArrayList<>();
    for (String source : sources) {
      if (Sources.isUrl(source)) {
        String name = EndpointOptions.displayName(source);
        replays.add(
            () -> replay(name, () -> endpoint.at(source, input.file(), bounds).fetch(), pipeline));
        continue;
      }
      try {
        for (RecordingSource found : Sources.all(source, terminal, bounds)) {
          if (Sources.isFolder(source) && isRequest(found.toRecording())) {
            continue;
          }
          Recording recording = progress.watch(input.applyTo(found).toRecording());
          replays.add(() -> replay(recording.name(), () -> recording, pipeline));
        }
      } catch (AgUiException | UncheckedIOException e) {
        replays.add(() -> new Replayed(source, null, e));
      }
    }
    return replays;
  }

  /** A folder may keep request bodies for the checker, and there is nothing in them to replay. */
  private static boolean isRequest(Recording recording) {
    try {
      return recording.isRequest();
    } catch (AgUiException | UncheckedIOException reportedWhenReplayed) {
      return false;
    }
  }

  private static Replayed replay(String name, Opener recording, Pipeline pipeline) {
    try {
      return new Replayed(name, recording.open().replay(pipeline), null);
    } catch (AgUiException | IOException | UncheckedIOException e) {
      return new Replayed(name, null, e);
    }
  }

  private void write(
      Iterator<Replayed> replays, boolean several, OutputStream out, Terminal terminal)
      throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    TranscriptText text = new TranscriptText(writer, output.colour(terminal));
    List<JsonValue> recordings = new ArrayList<>();
    for (boolean first = true; replays.hasNext(); first = false) {
      Replayed replay = replays.next();
      tally(replay, terminal);
      if (format == TextOrJson.JSON) {
        recordings.add(toJson(replay));
      } else if (replay.transcript() != null) {
        if (several) {
          text.title(replay.source(), first);
        }
        text.write(replay.transcript());
        writer.flush();
      }
    }
    if (format == TextOrJson.JSON) {
      PrettyJson.write(JsonObject.EMPTY.with("recordings", JsonArray.of(recordings)), writer);
      writer.write('\n');
    }
    writer.flush();
  }

  private void tally(Replayed replay, Terminal terminal) {
    if (replay.failure() != null) {
      terminal.fail(Failures.describe(replay.source(), replay.failure()), replay.failure());
      status = Math.max(status, Failures.status(replay.failure()));
    } else if (replay.transcript() != null && !TranscriptJson.isAccepted(replay.transcript())) {
      status = Math.max(status, ExitStatus.FAULT);
    }
  }

  private static JsonObject toJson(Replayed replay) {
    if (replay.transcript() != null) {
      return TranscriptJson.of(replay.source(), replay.transcript());
    }
    Exception failure = Objects.requireNonNull(replay.failure());
    return TranscriptJson.of(replay.source(), Transcript.empty())
        .with("accepted", false)
        .with("error", Failures.reason(replay.source(), failure));
  }
}
