package dev.aguiwire.cli;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.conformance.Checker;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.Report;
import java.io.IOException;
import java.nio.file.Path;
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
  List<String> headers = new ArrayList<>();

  @Option(
      names = "--message",
      paramLabel = "TEXT",
      order = 601,
      description = "Without --input, the user's message to a URL (default: Hello).")
  @Nullable String message;

  @Option(names = "--protobuf", order = 602, description = "Ask a URL for protobuf.")
  boolean protobuf;

  @Option(
      names = "--connect-timeout",
      paramLabel = "SECONDS",
      order = 603,
      description = "How long to wait for a connection (default: 10).")
  double connectTimeout = 10;

  @Option(
      names = "--idle-timeout",
      paramLabel = "SECONDS",
      order = 604,
      description = "How long a URL may be silent, or stay open after its run (default: 60).")
  double idleTimeout = 60;

  /**
   * Runs the endpoint once and checks its answer, by the transport's rules too.
   *
   * @param probe whether to send malformed requests as well, which it must refuse
   */
  Report check(String url, @Nullable Path input, Checker checker, Limits limits, boolean probe)
      throws IOException {
    return new EndpointCheck(new LiveEndpoint(url, input, this, limits), checker).run(probe);
  }

  /** Runs the endpoint once. A stream that is cut reads as a recording that stops there. */
  Recording fetch(String url, @Nullable Path input, Limits limits) throws IOException {
    return new LiveEndpoint(url, input, this, limits).fetch();
  }

  /** Returns a URL as reports may show it: without a user, password or query. */
  static String displayName(String url) {
    return url.replaceFirst("(?s)[?#].*", "").replaceFirst("(?s)//[^/]*@", "//");
  }
}
