package dev.aguiwire.http;

import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class AgentServletTest extends EndpointContract {
  private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");
  private static final AtomicInteger SERVLETS = new AtomicInteger();
  private static Tomcat tomcat;
  private static Context context;

  @BeforeAll
  static void start(@TempDir Path folder) throws LifecycleException {
    TOMCAT_LOG.setLevel(java.util.logging.Level.SEVERE);
    tomcat = new Tomcat();
    tomcat.setBaseDir(folder.toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    context = tomcat.addContext("", null);
    // As Spring Boot's encoding filter can. It must not show in the content types.
    context.setResponseCharacterEncoding("UTF-8");
    tomcat.start();
  }

  @AfterAll
  static void stop() throws LifecycleException {
    tomcat.stop();
    tomcat.destroy();
  }

  @Override
  URI serve(AgentEndpoint endpoint) {
    String name = "agent" + SERVLETS.incrementAndGet();
    Tomcat.addServlet(context, name, new AgentServlet(endpoint));
    context.addServletMappingDecoded("/" + name, name);
    return URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/" + name);
  }
}
