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
import java.io.IOException;
import java.net.BindException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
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
      "from the first again. When ready, the command prints its URL.",
      "%nExamples:",
      "  agui serve --port 8000 run.sse",
      "  agui serve --paced --allow-origin http://localhost:5173 turn1.sse turn2.sse"
    })
final class ServeCommand extends Subcommand {
  private static final int MAX_PORT = 65_535;

  @Parameters(
      paramLabel = "SOURCE",
      arity = "1..*",
      description = "A recording, a folder of them, or - for standard input.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 1,
      description = "The port (default: 8000); 0 picks a free one.")
  private int port = 8000;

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
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      order = 4,
      description = "Let pages of this origin call, such as http://localhost:5173.")
  private List<String> origins = new ArrayList<>();

  @Option(
      names = "--protobuf",
      order = 5,
      description = "Answer in protobuf when the request's Accept admits it.")
  private boolean protobuf;

  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    if (port < 0 || port > MAX_PORT) {
      throw new CommandException("--port must be from 0 to " + MAX_PORT + " but was " + port);
    }
    if (delay < 0) {
      throw new CommandException("--delay must not be negative but was " + delay);
    }
    AgentEndpoint endpoint = endpoint(new StandIn(turns(terminal), paced, delay));
    // Without this the JDK's server holds back a small write for up to 40 ms.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    try (AgentServer server = endpoint.serve(port)) {
      terminal.println(server.uri().toString());
      terminal.out().flush();
      new CountDownLatch(1).await();
    } catch (BindException e) {
      throw new CommandException(
          "cannot listen on port " + port + ": " + e.getMessage() + "; choose another with --port");
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return ExitStatus.OK;
  }

  private List<RecordedTurn> turns(Terminal terminal) {
    List<RecordedTurn> turns = new ArrayList<>();
    for (String source : sources) {
      for (RecordingSource recording : Sources.all(source, terminal, limits.limits())) {
        List<Event> events = events(recording.toRecording(), terminal);
        if (events.isEmpty()) {
          throw new CommandException(recording.name() + ": there are no events to serve");
        }
        turns.add(new RecordedTurn(events));
      }
    }
    return turns;
  }

  private static List<Event> events(Recording recording, Terminal terminal) {
    try {
      return recording.events();
    } catch (AgUiException e) {
      String hint = e.getCause() instanceof DecodingException ? "; 'agui repair' may fix it" : "";
      terminal.note("agui: " + recording.name() + " cannot be served" + hint);
      throw e;
    }
  }

  private AgentEndpoint endpoint(StandIn standIn) {
    AgentEndpoint endpoint = AgentEndpoint.relaying(standIn).withLimits(limits.limits());
    try {
      endpoint = endpoint.withAllowedOrigins(origins.toArray(String[]::new));
    } catch (IllegalArgumentException e) {
      throw new CommandException("--allow-origin: " + e.getMessage());
    }
    return protobuf ? endpoint.withProtobuf() : endpoint;
  }
}
