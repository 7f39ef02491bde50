package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.AgUiException;
import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.EventWriter;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.Form;
import dev.aguiwire.conformance.internal.recording.RecordedEvents;
import dev.aguiwire.conformance.internal.recording.RecordingReader;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.event.Event;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.UnknownMaterial;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui convert}. */
@Command(
    name = "convert",
    description = "Decode a recording and encode it in another form. Checks shapes, not order.",
    footer = {
      "%nExamples:",
      "  agui convert --to jsonl run.sse | jq -r .type",
      "  agui convert --to sse session.har -o run.sse",
      "  agui convert --to protobuf run.sse > run.pb"
    })
final class ConvertCommand extends Subcommand {
  enum Target {
    SSE,
    JSONL,
    JSON,
    PROTOBUF;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--to",
      required = true,
      paramLabel = "FORM",
      order = 1,
      description = "sse, jsonl, json (an array) or protobuf.")
  private Target target = Target.JSONL;

  @Option(
      names = "--nulls-as-absent",
      order = 2,
      description = "Read null in an optional field as absent, where it would be refused.")
  private boolean nullsAsAbsent;

  @Parameters(paramLabel = "SOURCE", description = "A file, a folder, or - for standard input.")
  private String source = "";

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  private long eventsWithLoss;

  @Override
  int run(Terminal terminal) throws IOException {
    if (target == Target.PROTOBUF && terminal.isOutputWatched() && !output.isFile()) {
      throw new CommandException("protobuf is binary; redirect it, or name a file with -o");
    }
    List<RecordingSource> sources = Sources.sources(source, terminal, limits.limits());
    output.write(terminal, out -> convert(sources, out, terminal));
    if (eventsWithLoss > 0) {
      terminal.note(
          "agui: warning: protobuf cannot carry the unknown types or members of "
              + Words.count(eventsWithLoss, "event"));
    }
    return ExitStatus.OK;
  }

  private void convert(List<RecordingSource> sources, OutputStream out, Terminal terminal)
      throws IOException {
    AgUiJson tolerant = AgUiJson.tolerant().withLimits(limits.limits());
    AgUiJson json = tolerant.withNullsAsAbsent(nullsAsAbsent);
    try (Encoder encoder = new Encoder(out, json)) {
      terminal.beforeWaitingForInput(encoder::flush);
      for (RecordingSource each : sources) {
        try (RecordingReader reader = each.open()) {
          if (reader.form() == Form.EMPTY) {
            throw CommandException.ofFault("the file is empty");
          } else if (reader.form() != Form.REQUEST) {
            RecordedEvents.read(reader, json, encoder::write);
          } else if (sources.size() == 1) {
            encoder.write(RecordedEvents.decode(Objects.requireNonNull(reader.request()), json));
          }
        } catch (AgUiException e) {
          throw CommandException.in(each.name(), e);
        }
      }
      encoder.complete();
    }
  }

  /** Writes the target form. Closing it ends the form and leaves the stream open. */
  private final class Encoder implements AutoCloseable {
    private final OutputStream out;
    private final AgUiJson json;
    private final @Nullable EventWriter frames;
    private boolean arrayBegun;
    private boolean wroteRequest;

    Encoder(OutputStream out, AgUiJson json) {
      this.out = out;
      this.json = json;
      this.frames =
          switch (target) {
            case SSE -> EventWriter.of(out, WireFormat.SSE);
            case JSONL -> EventWriter.of(out, WireFormat.JSON_LINES);
            case PROTOBUF -> EventWriter.of(out, WireFormat.PROTOBUF);
            case JSON -> null;
          };
    }

    void write(Event event) {
      if (target == Target.PROTOBUF && UnknownMaterial.isIn(event, ProtocolVersion.V1_1)) {
        eventsWithLoss++;
      }
      try {
        if (frames != null) {
          frames.write(event);
        } else {
          out.write((arrayBegun ? ",\n" : "[\n").getBytes(UTF_8));
          out.write(json.encodeToBytes(event));
          arrayBegun = true;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void write(RunAgentInput request) throws IOException {
      if (target == Target.SSE || target == Target.PROTOBUF) {
        throw new CommandException("it is a request body, which has no form but JSON");
      }
      out.write((json.encode(request) + "\n").getBytes(UTF_8));
      wroteRequest = true;
    }

    /** Says that all was read, so that a recording with no events still gives an array. */
    void complete() throws IOException {
      if (frames == null && !arrayBegun && !wroteRequest) {
        out.write("[]\n".getBytes(UTF_8));
      }
    }

    void flush() throws IOException {
      if (frames != null) {
        frames.flush();
      }
      out.flush();
    }

    @Override
    public void close() throws IOException {
      if (arrayBegun) {
        out.write("\n]\n".getBytes(UTF_8));
      }
      flush();
    }
  }
}
