package dev.aguiwire.springboot;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The starter's settings.
 *
 * @param enabled Whether the agent is served.
 * @param path Where the agent is served. The paths below it are the endpoint's too.
 * @param name The agent's name in traces and metrics. Defaults to spring.application.name.
 * @param allowedOrigins Origins of the pages that may call the agent, besides its own, such as
 *     http://localhost:5173.
 * @param keepAlive Silence after which a comment is sent. Defaults to 5 seconds.
 * @param maxRequestSize Size of the largest request that is read. Defaults to the library's limit.
 * @param approvalKey At least 32 secret bytes, in Base64, that sign approvals when there is no
 *     host.
 * @param earlierApprovalKeys Keys that have been replaced, whose questions may still be answered.
 * @param approvalTimeout Time after which a question about a call expires. By default it never
 *     does.
 * @param host Whether and where conversations are kept.
 */
@ConfigurationProperties(prefix = "agui")
record AgUiProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("/agent") String path,
    @Nullable String name,
    @DefaultValue List<String> allowedOrigins,
    @Nullable Duration keepAlive,
    @Nullable DataSize maxRequestSize,
    @Nullable String approvalKey,
    @DefaultValue List<String> earlierApprovalKeys,
    @Nullable Duration approvalTimeout,
    @DefaultValue Host host) {

  AgUiProperties {
    if (maxRequestSize != null
        && (maxRequestSize.toBytes() < 1 || maxRequestSize.toGigabytes() >= 2)) {
      throw new IllegalArgumentException("agui.max-request-size must be positive and under 2GB");
    }
    if (!path.matches("(/[\\w.~-]+)+")) {
      throw new IllegalArgumentException(
          "agui.path must be a path such as /agent, with no slash at its end, but was " + path);
    }
  }

  /**
   * The settings of the host.
   *
   * @param type Where threads and runs are kept. With none, a run ends with its connection.
   * @param retention How long a thread is kept after its last run. Defaults to an hour in memory,
   *     and to seven days in PostgreSQL.
   * @param disconnectGrace How long a run that nobody follows goes on before it is cancelled.
   * @param shutdownGrace How long a shutdown waits for the runs under way.
   */
  record Host(
      @DefaultValue("none") HostType type,
      @Nullable Duration retention,
      @DefaultValue("2s") Duration disconnectGrace,
      @DefaultValue("20s") Duration shutdownGrace) {}

  enum HostType {
    NONE,
    MEMORY,
    POSTGRES
  }

  /** Leaves the key out. */
  @Override
  public String toString() {
    return "AgUiProperties[" + path + "]";
  }
}
