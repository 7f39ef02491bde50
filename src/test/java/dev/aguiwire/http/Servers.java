package dev.aguiwire.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpServer;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerOptions;
import jakarta.servlet.Filter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Principal;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;

/** Mounts endpoints on real servers, on loopback, and stops those when it is closed. */
final class Servers implements AutoCloseable {
  static final int TOMCAT_THREADS = 10;

  private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");

  enum Kind {
    SERVE,
    HANDLER,
    BLOCKING_SERVLET,
    ASYNC_SERVLET,
    VERTX
  }

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  URI serve(Kind kind, AgentEndpoint endpoint) throws Exception {
    return switch (kind) {
      case SERVE -> serve(endpoint);
      case HANDLER -> handler(endpoint);
      case BLOCKING_SERVLET -> tomcat(endpoint, false, null);
      case ASYNC_SERVLET -> tomcat(endpoint, true, null);
      case VERTX -> url(vertx(endpoint, new HttpServerOptions()).actualPort());
    };
  }

  URI serve(AgentEndpoint endpoint) throws Exception {
    AgentServer server = endpoint.serve(0);
    started.push(server);
    return server.uri();
  }

  private URI handler(AgentEndpoint endpoint) throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ExecutorService threads = Executors.newCachedThreadPool();
    server.setExecutor(threads);
    server.createContext("/agent", endpoint.handler());
    server.start();
    started.push(threads::shutdownNow);
    started.push(() -> server.stop(0));
    return url(server.getAddress().getPort());
  }

  /** The filter, if there is one, supports asynchronous requests and sees every dispatch. */
  URI tomcat(AgentEndpoint endpoint, boolean async, Filter filter) throws Exception {
    return tomcat(endpoint, async, filter, "", "/agent/*");
  }

  /** Returns the URL {@code /agent}, wherever the servlet is mapped. */
  URI tomcat(
      AgentEndpoint endpoint, boolean async, Filter filter, String contextPath, String mapping)
      throws Exception {
    // Tomcat logs each connection that the servlet drops.
    TOMCAT_LOG.setUseParentHandlers(false);
    Path folder = Files.createTempDirectory("tomcat");
    started.push(() -> delete(folder));
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(folder.toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxThreads", Integer.toString(TOMCAT_THREADS));
    Context context = tomcat.addContext(contextPath, null);
    context.setResponseCharacterEncoding("UTF-8");
    Tomcat.addServlet(context, "agent", new AgentServlet(endpoint)).setAsyncSupported(async);
    context.addServletMappingDecoded(mapping, "agent");
    if (filter != null) {
      addFilter(context, filter);
    }
    tomcat.start();
    started.push(tomcat::destroy);
    started.push(tomcat::stop);
    return url(tomcat.getConnector().getLocalPort());
  }

  private static void addFilter(Context context, Filter filter) {
    FilterDef definition = new FilterDef();
    definition.setFilterName("filter");
    definition.setFilter(filter);
    definition.setAsyncSupported("true");
    context.addFilterDef(definition);
    FilterMap mapping = new FilterMap();
    mapping.setFilterName("filter");
    mapping.addURLPattern("/*");
    Stream.of("REQUEST", "ASYNC", "ERROR").forEach(mapping::setDispatcher);
    context.addFilterMap(mapping);
  }

  /** Serves on one event loop. The header {@code X-User} stands for the server's own login. */
  io.vertx.core.http.HttpServer vertx(AgentEndpoint endpoint, HttpServerOptions options)
      throws Exception {
    return vertx(endpoint, options, connection -> {});
  }

  io.vertx.core.http.HttpServer vertx(
      AgentEndpoint endpoint,
      HttpServerOptions options,
      io.vertx.core.Handler<io.vertx.core.http.HttpConnection> connections)
      throws Exception {
    Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    started.push(() -> vertx.close().await(20, SECONDS));
    return vertx
        .createHttpServer(options)
        .connectionHandler(connections)
        .requestHandler(
            request -> {
              String user = request.getHeader("X-User");
              Principal principal = user == null ? null : () -> user;
              var unused = endpoint.handle(new VertxTransport(request, "/agent", principal));
            })
        .listen(0, "127.0.0.1")
        .await(20, SECONDS);
  }

  private static URI url(int port) {
    return URI.create("http://127.0.0.1:" + port + "/agent");
  }

  private static void delete(Path folder) throws Exception {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
