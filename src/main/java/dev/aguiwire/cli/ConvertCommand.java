package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.conformance.internal.recording.Converter;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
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
    SSE(WireFormat.SSE),
    JSONL(WireFormat.JSON_LINES),
    JSON(null),
    PROTOBUF(WireFormat.PROTOBUF);

    @SuppressWarnings("ImmutableEnumChecker") // a wire format is immutable
    private final @Nullable WireFormat format;

    Target(@Nullable WireFormat format) {
      this.format = format;
    }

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
    List<RecordingSource> sources = Sources.all(source, terminal, limits.limits());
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
    try (Converter converter = new Converter(out, target.format, json)) {
      terminal.beforeWaitingForInput(converter);
      for (RecordingSource each : sources) {
        try {
          converter.add(each, sources.size() == 1);
        } catch (AgUiException e) {
          throw CommandException.in(each.name(), e);
        }
      }
      converter.complete();
      eventsWithLoss = converter.eventsWithLoss();
    }
  }
}
