package dev.aguiwire.cli;

import dev.aguiwire.http.internal.server.OriginPolicy;
import dev.aguiwire.proxy.Inspector;
import dev.aguiwire.proxy.Proxy;
import dev.aguiwire.proxy.Upstream;
import java.io.IOException;
import java.net.BindException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags and printing of the commands that listen on loopback until they are stopped. */
final class ListenOptions {
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 1,
      description = "The port (default: ${DEFAULT-VALUE}); 0 picks a free one.")
  private int port;

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      order = 4,
      description = "Let pages of this origin call, such as http://localhost:5173.")
  private List<String> origins = new ArrayList<>();

  ListenOptions(int defaultPort) {
    this.port = defaultPort;
  }

  void requireValid() {
    if (port < 0 || port > MAX_PORT) {
      throw new CommandException("--port must be from 0 to " + MAX_PORT + " but was " + port);
    }
    try {
      OriginPolicy.allowing(origins);
    } catch (IllegalArgumentException e) {
      throw new CommandException("--allow-origin: " + e.getMessage());
    }
  }

  /** Prints the URL when ready, and returns when the thread is interrupted. */
  int listen(Upstream upstream, Inspector inspector, Terminal terminal) throws IOException {
    try (Proxy proxy = Proxy.start(port, upstream, origins, inspector)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> closeAtExit(proxy)));
      print(proxy.uri() + "\n", terminal);
      proxy.await();
    } catch (BindException e) {
      throw new CommandException(
          "cannot listen on port " + port + ": " + e.getMessage() + "; choose another with --port");
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return ExitStatus.OK;
  }

  private static void closeAtExit(Proxy proxy) {
    try {
      proxy.close();
    } catch (IOException e) {
      // The process is ending, and its sockets with it.
    }
  }

  private static void print(String lines, Terminal terminal) throws IOException {
    synchronized (terminal.out()) {
      terminal.print(lines);
      terminal.out().flush();
    }
  }

  static Inspector.Output output(Terminal terminal) {
    return new Inspector.Output() {
      @Override
      public void report(String lines) {
        try {
          print(lines, terminal);
        } catch (IOException e) {
          // A script may read the URL and no more. Requests are still answered and saved.
        }
      }

      @Override
      public void note(String line) {
        terminal.note("agui: " + line);
      }

      @Override
      public boolean colour() {
        return terminal.colour();
      }
    };
  }
}
