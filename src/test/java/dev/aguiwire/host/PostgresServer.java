package dev.aguiwire.host;

import com.zaxxer.hikari.HikariDataSource;
import dev.aguiwire.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of a test's own, on loopback, which it may stop and start. Debian's layout.
 */
final class PostgresServer implements AutoCloseable {
  /** PostgreSQL and PgBouncer refuse to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs = newestPrograms();
  private final String folder = run("mktemp", "-d").strip();
  private final String data = folder + "/data";
  private final List<Socket> reservations = new ArrayList<>();
  private final int port = reservePort();
  private final boolean fsync;
  private final List<Process> poolers = new ArrayList<>();
  private boolean running;
  private int schemas;

  PostgresServer(boolean fsync) throws IOException {
    this.fsync = fsync;
    run(
        programs + "/initdb",
        "-D",
        data,
        "-U",
        "agui",
        "-A",
        "trust",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  private static Path newestPrograms() throws IOException {
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .max(Comparator.naturalOrder())
          .orElseThrow(() -> new IOException("install the package postgresql first"));
    }
  }

  /** A socket that is bound but not listening keeps others off a port while its server is down. */
  private int reservePort() throws IOException {
    var socket = new Socket();
    reservations.add(socket);
    socket.setReuseAddress(true);
    socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return socket.getLocalPort();
  }

  private static String run(String... command) {
    List<String> whole =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    whole.addAll(List.of(command));
    return Programs.run(new ProcessBuilder(whole).directory(Path.of("/").toFile()))
        .successfulOutput();
  }

  void start() {
    String options = "-h 127.0.0.1 -p " + port + " -k " + folder + " -c fsync=" + fsync;
    run(
        programs + "/pg_ctl",
        "start",
        "-s",
        "-w",
        "-D",
        data,
        "-l",
        folder + "/log",
        "-o",
        options);
    running = true;
  }

  /** Stops the server in good order, or as in a crash, from which it has to recover. */
  void stop(boolean crash) {
    run(programs + "/pg_ctl", "stop", "-s", "-D", data, "-m", crash ? "immediate" : "fast");
    running = false;
  }

  String url() {
    return url(port);
  }

  private static String url(int port) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=agui";
  }

  /** Makes an empty schema, and returns a URL that has it as its current one. */
  String newSchema() throws SQLException {
    String schema = "log_" + ++schemas;
    Sql.execute(url(), "CREATE SCHEMA " + schema);
    return url() + "&currentSchema=" + schema;
  }

  /** Starts a PgBouncer in transaction mode, with three connections, and returns its URL. */
  String startPgBouncer() throws IOException {
    int listening = reservePort();
    Path settings = Path.of(folder, "pgbouncer.ini");
    Files.writeString(
        settings,
        """
        [databases]
        postgres = host=127.0.0.1 port=%d user=agui
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        """
            .formatted(port, listening));
    List<String> command = new ArrayList<>(List.of("/usr/sbin/pgbouncer", settings.toString()));
    if (ROOT) {
      command.add("--user=postgres");
    }
    poolers.add(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start());
    return url(listening) + "&prepareThreshold=0";
  }

  /** Starts a {@code pg_dump} that holds its snapshot until its output is read or it is ended. */
  Process startDump() throws IOException {
    return new ProcessBuilder(
            programs + "/pg_dump", "-h", "127.0.0.1", "-p", "" + port, "-U", "agui", "postgres")
        .start();
  }

  /** Returns a HikariCP pool of ten connections, which connects when it is first used. */
  static HikariDataSource pool(String url) {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(10);
    return pool;
  }

  @Override
  public void close() throws IOException {
    poolers.forEach(pooler -> pooler.destroyForcibly().onExit().join());
    if (running) {
      stop(true);
    }
    run("rm", "-rf", folder);
    for (Socket reservation : reservations) {
      reservation.close();
    }
  }
}
