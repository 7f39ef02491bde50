package dev.aguiwire.cli;

import dev.aguiwire.http.internal.live.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code agui record}: saves a live endpoint's answer byte for byte, with its request beside it.
 */
@Command(
    name = "record",
    description = "Send one request to an endpoint, and save the stream that answers it.",
    footer = {
      "%nThe request is saved beside the stream as NAME.input.json. Headers are never saved.",
      "A stream that breaks off is saved as FILE.partial, and FILE is left as it was.",
      "%nExamples:",
      "  agui record http://localhost:8080/agent -o run.sse",
      "  agui record http://localhost:8080/agent --input request.json -H @headers.txt -o run.sse"
    })
final class RecordCommand extends Subcommand {
  @Parameters(paramLabel = "URL", description = "The endpoint.")
  private String url = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      order = 1,
      description = "Where to save the stream; - for standard output.")
  private Path output = Path.of("-");

  @Option(names = "--stream-only", order = 2, description = "Do not save the request.")
  private boolean streamOnly;

  @Mixin private InputOption input = new InputOption();
  @Mixin private EndpointOptions endpointOptions = new EndpointOptions();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    Recorder recorder =
        new Recorder(
            endpointOptions.at(url, input.file(), limits.limits()),
            note -> terminal.note("agui: " + note));
    if (output.toString().equals("-")) {
      recorder.writeTo(terminal.out());
    } else {
      recorder.save(output, !streamOnly, input.file());
      terminal.note("agui: saved " + output);
    }
    return ExitStatus.OK;
  }
}
