package dev.aguiwire.cli;

import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.codec.AgUiJson;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.http.internal.live.LiveEndpoint;
import dev.aguiwire.input.RunAgentInput;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags for calling a live endpoint. It loads no HTTP class until one is called. */
final class EndpointOptions {
  @Option(
      names = "--message",
      paramLabel = "TEXT",
      order = 601,
      description = "Without --input, the user's message to a URL (default: Hello).")
  private @Nullable String message;

  @Option(names = "--protobuf", order = 602, description = "Ask a URL for protobuf.")
  private boolean protobuf;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  /** Returns the endpoint at a URL, with the request in a file or else with a greeting. */
  LiveEndpoint at(String url, @Nullable Path input, Limits limits) throws IOException {
    if (input != null && message != null) {
      throw new CommandException("give --input or --message, not both");
    }
    try {
      return new LiveEndpoint(
          Urls.parse(url),
          connection.connector(),
          connection.idleTimeout(),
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

  /** Returns a URL as reports may show it: without a user, password or query. */
  static String displayName(String url) {
    return url.replaceFirst("(?s)[?#].*", "").replaceFirst("(?s)//[^/]*@", "//");
  }
}
