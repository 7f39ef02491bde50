package dev.aguiwire.cli;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.http.internal.live.LiveEndpoint;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.json.internal.TextEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for calling a live endpoint. It loads no HTTP class until one is called. */
final class EndpointOptions {
  @Option(
      names = {"-H", "--header"},
      paramLabel = "HEADER",
      order = 600,
      description =
          "Send 'Name: value' to a URL. @FILE reads headers from a file, one on a line, which keeps"
              + " them out of the process list.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--message",
      paramLabel = "TEXT",
      order = 601,
      description = "Without --input, the user's message to a URL (default: Hello).")
  private @Nullable String message;

  @Option(names = "--protobuf", order = 602, description = "Ask a URL for protobuf.")
  private boolean protobuf;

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

  /** Returns the endpoint at a URL, with the request in a file or else with a greeting. */
  LiveEndpoint at(String url, @Nullable Path input, Limits limits) throws IOException {
    if (input != null && message != null) {
      throw new CommandException("give --input or --message, not both");
    }
    try {
      return new LiveEndpoint(
          Urls.parse(url),
          withHeaders(Connector.standard(), headers).withConnectTimeout(seconds(connectTimeout)),
          seconds(idleTimeout),
          protobuf,
          limits,
          input == null
              ? LiveEndpoint.greeting(requireNonNullElse(message, "Hello"))
              : read(input, limits));
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
  }

  private static RunAgentInput read(Path file, Limits limits) {
    try {
      return SavedRequest.read(file, limits).decode(AgUiJson.tolerant().withLimits(limits));
    } catch (DecodingException e) {
      throw new CommandException(file + ": not a RunAgentInput: " + e.getMessage());
    }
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

  /** Returns a URL as reports may show it: without a user, password or query. */
  static String displayName(String url) {
    return url.replaceFirst("(?s)[?#].*", "").replaceFirst("(?s)//[^/]*@", "//");
  }
}
