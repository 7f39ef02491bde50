package dev.aguiwire.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.LimitExceededException;
import dev.aguiwire.http.internal.client.Call;
import dev.aguiwire.http.internal.client.CallFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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
    LiveEndpoint endpoint = new LiveEndpoint(url, input.file(), endpointOptions, limits.limits());
    try (Call call = endpoint.post(endpoint.requestBody())) {
      if (output.toString().equals("-")) {
        copy(endpoint, call, terminal, terminal.out());
        return ExitStatus.OK;
      }
      save(endpoint, call, terminal);
      saveRequest(AgUiJson.tolerant().encode(endpoint.inputWithoutSecrets(call)));
      terminal.note("agui: saved " + output);
      return ExitStatus.OK;
    }
  }

  /** Sends the request only once the file has proved writable, since a run may be costly. */
  private void save(LiveEndpoint endpoint, Call call, Terminal terminal) throws IOException {
    Path spare = Files.createTempFile("agui-", ".partial");
    spare.toFile().deleteOnExit();
    try {
      try (OutputStream second = Files.newOutputStream(spare)) {
        AtomicFile.write(output, out -> copy(endpoint, call, terminal, out, second));
      }
    } catch (CallFailure | LimitExceededException failure) {
      if (Files.size(spare) > 0) {
        Path partial = Path.of(output + ".partial");
        AtomicFile.write(partial, out -> Files.copy(spare, out));
        terminal.note("agui: saved what had arrived as " + partial);
      }
      throw failure;
    } finally {
      Files.deleteIfExists(spare);
    }
  }

  private static void copy(
      LiveEndpoint endpoint, Call call, Terminal terminal, OutputStream... targets)
      throws IOException {
    LiveBody body = endpoint.body(call, call.open());
    InputStream in = call.secrets().hide(body);
    byte[] buffer = new byte[16 * 1024];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      for (OutputStream target : targets) {
        target.write(buffer, 0, count);
        target.flush();
      }
    }
    CallFailure cut = body.cut();
    if (cut != null && !body.runHasEnded()) {
      throw cut;
    }
    if (cut != null || body.wasHeldOpen()) {
      terminal.note("agui: the endpoint did not end its response properly after the run");
    }
  }

  private void saveRequest(String json) throws IOException {
    if (streamOnly || !Files.isRegularFile(output, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    String name = String.valueOf(output.getFileName()).replaceFirst("\\.gz$", "");
    Path beside = output.resolveSibling(name.replaceFirst("(?<=.)\\.[^.]*$", "") + ".input.json");
    Path given = input.file();
    if (given == null || !Files.exists(beside) || !Files.isSameFile(given, beside)) {
      AtomicFile.write(beside, out -> out.write((json + "\n").getBytes(UTF_8)));
    }
  }
}
