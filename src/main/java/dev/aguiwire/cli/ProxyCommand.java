package dev.aguiwire.cli;

import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.proxy.Inspector;
import dev.aguiwire.proxy.Upstream;
import dev.aguiwire.proxy.UrlUpstream;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui proxy}: sits between a front end and its agent, until it is stopped. */
@Command(
    name = "proxy",
    description = "Pass a front end's requests on to an agent, and check and save each exchange.",
    footer = {
      "%nWhen ready, the command prints its own URL: point the front end there. Every request goes",
      "to URL, whatever its own path. Exchanges are saved as 0001.sse and 0001.input.json, and so",
      "on, without headers or credentials.",
      "%nExamples:",
      "  agui proxy http://localhost:8000/agent -o captures",
      "  agui proxy http://localhost:8000/agent --allow-origin http://localhost:5173 -o captures"
    })
final class ProxyCommand extends Subcommand {
  @Parameters(paramLabel = "URL", description = "The agent's endpoint.")
  private String url = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      required = true,
      order = 0,
      description = "Where to save the exchanges. Nothing in it is replaced.")
  private Path folder = Path.of("");

  @Mixin private ListenOptions listening = new ListenOptions(8001);
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    listening.requireValid();
    Upstream agent;
    try {
      agent = UrlUpstream.of(Urls.parse(url));
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
    Inspector inspector =
        Inspector.saving(
            folder, protocol.version(), limits.limits(), ListenOptions.output(terminal));
    return listening.listen(agent, inspector, terminal);
  }
}
