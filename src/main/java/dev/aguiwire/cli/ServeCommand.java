package dev.aguiwire.cli;

import dev.aguiwire.AgUiException;
import dev.aguiwire.codec.DecodingException;
import dev.aguiwire.conformance.Recording;
import dev.aguiwire.conformance.internal.recording.RecordingSource;
import dev.aguiwire.event.Event;
import dev.aguiwire.http.AgentEndpoint;
import dev.aguiwire.http.AgentServer;
import dev.aguiwire.http.internal.standin.RecordedTurn;
import dev.aguiwire.http.internal.standin.StandIn;
import dev.aguiwire.proxy.Inspector;
import dev.aguiwire.proxy.RawRecordings;
import dev.aguiwire.proxy.UrlUpstream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code agui serve}: stands in for an agent, on loopback, until it is stopped. */
@Command(
    name = "serve",
    description = "Answer requests on loopback with a recording, under the request's own ids.",
    footer = {
      "%nSeveral recordings are the turns of a conversation: each thread gets them in order, then",
      "from the first again. When ready, the command prints its URL, and then the faults of the",
      "requests that it gets.",
      "%nExamples:",
      "  agui serve --port 8000 run.sse",
      "  agui serve --raw broken.sse",
      "  agui serve --paced --allow-origin http://localhost:5173 turn1.sse turn2.sse"
    })
final class ServeCommand extends Subcommand {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "1..*",
      description = "A recording, a folder of them, or - for standard input.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--paced",
      order = 2,
      description = "Keep the recorded pace: wait as the timestamps say, 10 seconds at most.")
  private boolean paced;

  @Option(
      names = "--delay",
      paramLabel = "MILLIS",
      order = 3,
      description = "Wait this long between events; with --paced, only where no timestamp says.")
  private int delay;

  @Option(
      names = "--protobuf",
      order = 5,
      description =
          "Answer in protobuf when the request's Accept admits it; with --raw, always call the bytes protobuf.")
  private boolean protobuf;

  @Option(
      names = "--raw",
      order = 6,
      description = "Send the recording byte for byte, malformed or not, under its own ids.")
  private boolean raw;

  @Mixin private ListenOptions listening = new ListenOptions(8000);
  @Mixin private ProtocolOption protocol = new ProtocolOption();
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    listening.requireValid();
    if (delay < 0) {
      throw new CommandException("--delay must not be negative but was " + delay);
    }
    if (raw && (paced || delay > 0)) {
      throw new CommandException("--raw sends all at once, so it takes no --paced or --delay");
    }
    List<RecordingSource> recordings = new ArrayList<>();
    sources.forEach(source -> recordings.addAll(Sources.all(source, terminal, limits.limits())));
    Inspector inspector =
        Inspector.ofRequests(
            !raw, protocol.version(), limits.limits(), ListenOptions.output(terminal));
    if (raw) {
      return listening.listen(
          new RawRecordings(recordings, protobuf, limits.limits()), inspector, terminal);
    }
    AgentEndpoint endpoint =
        AgentEndpoint.relaying(new StandIn(turns(recordings, terminal), paced, delay))
            .withLimits(limits.limits());
    // Without this the JDK's server holds back a small write for up to 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    // The proxy in front sees each request as it was sent, those that the endpoint refuses too.
    try (AgentServer server = (protobuf ? endpoint.withProtobuf() : endpoint).serve(0)) {
      return listening.listen(UrlUpstream.ofOwn(server.uri()), inspector, terminal);
    }
  }

  private static List<RecordedTurn> turns(List<RecordingSource> recordings, Terminal terminal) {
    List<RecordedTurn> turns = new ArrayList<>();
    for (RecordingSource recording : recordings) {
      List<Event> events = events(recording.toRecording(), terminal);
      if (events.isEmpty()) {
        throw new CommandException(recording.name() + ": there are no events to serve");
      }
      turns.add(new RecordedTurn(events));
    }
    return turns;
  }

  private static List<Event> events(Recording recording, Terminal terminal) {
    try {
      return recording.events();
    } catch (AgUiException e) {
      String hint =
          e.getCause() instanceof DecodingException
              ? "; 'agui repair' may fix it, and --raw sends it as it is"
              : "";
      terminal.note("agui: " + recording.name() + " cannot be served" + hint);
      throw e;
    }
  }
}
