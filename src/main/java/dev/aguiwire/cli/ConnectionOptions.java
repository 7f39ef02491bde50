package dev.aguiwire.cli;

import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.json.internal.TextEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags for the headers and time-outs of a call to an endpoint. */
final class ConnectionOptions {
  @Option(
      names = {"-H", "--header"},
      paramLabel = "HEADER",
      order = 600,
      description =
          "Send 'Name: value' to a URL. @FILE reads headers from a file, one on a line, which keeps"
              + " them out of the process list.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--connect-timeout",
      paramLabel = "SECONDS",
      order = 603,
      description = "How long to wait for a connection (default: 10).")
  private double connectTimeout = 10;

  @Option(
      names = "--idle-timeout",
      paramLabel = "SECONDS",
      order = 604,
      description = "How long a URL may be silent, or stay open after its run (default: 60).")
  private double idleTimeout = 60;

  /** Throws {@code IllegalArgumentException} for a header or time-out that cannot be used. */
  Connector connector() throws IOException {
    return withHeaders(Connector.standard(), headers).withConnectTimeout(seconds(connectTimeout));
  }

  Duration idleTimeout() {
    return seconds(idleTimeout);
  }

  private static Duration seconds(double seconds) {
    return Duration.ofMillis((long) Math.ceil(Math.min(seconds, Integer.MAX_VALUE) * 1000));
  }

  private static Connector withHeaders(Connector start, List<String> arguments) throws IOException {
    Connector connector = start;
    for (String argument : arguments) {
      for (String line : argument.startsWith("@") ? lines(argument) : List.of(argument)) {
        String[] parts = line.split(":", 2);
        if (parts.length < 2) {
          throw new CommandException("expected a header as 'Name: value', but it has no colon");
        }
        connector = connector.withHeader(parts[0].strip(), parts[1]);
      }
    }
    return connector;
  }

  private static List<String> lines(String argument) throws IOException {
    String text = TextEncoding.decode(Files.readAllBytes(Path.of(argument.substring(1))));
    return text.lines().filter(line -> !line.isBlank()).toList();
  }
}
