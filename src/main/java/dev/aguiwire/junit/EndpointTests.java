package dev.aguiwire.junit;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.http.internal.client.Durations;
import dev.aguiwire.http.internal.client.Urls;
import dev.aguiwire.internal.OptionalDependency;
import dev.aguiwire.kit.KitText;
import dev.aguiwire.kit.KnownFailures;
import dev.aguiwire.kit.SavedExchanges;
import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.endpoint.Endpoint;
import dev.aguiwire.kit.endpoint.EndpointScenarios;
import dev.aguiwire.kit.model.ScriptedModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicNode;

/**
 * The scenarios of {@code agui test endpoint}, as JUnit 5 tests.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; conformance() {
 *   return EndpointTests.of(server.uri()).stream();
 * }
 * </pre>
 *
 * <p>Each scenario is one test. One that is skipped, or that fails as the baseline says, is
 * aborted. Warnings go to the logger named after this class. It needs {@code junit-jupiter-api}.
 * Instances are immutable.
 *
 * @since 1.1
 */
@SuppressWarnings("exports") // JUnit is optional, and its users require it themselves.
public final class EndpointTests {
  private final URI url;
  private final Options options;

  /** Never changed once an instance holds them. */
  private static final class Options {
    Connector connector = Connector.standard();
    Duration idleTimeout = Duration.ofSeconds(60);
    @Nullable Integer modelPort;
    @Nullable String approvalTool;
    @Nullable Path baseline;
    List<String> only = List.of();
  }

  private EndpointTests(URI url, Options options) {
    this.url = url;
    this.options = options;
  }

  /**
   * Returns the tests of the endpoint at this URL.
   *
   * @throws IllegalArgumentException if it is no HTTP URL
   */
  public static EndpointTests of(URI url) {
    OptionalDependency.JUNIT.require("EndpointTests");
    return new EndpointTests(Urls.require(url), new Options());
  }

  /** Returns tests that send this header with every request. */
  public EndpointTests withHeader(String name, String value) {
    return with(copy -> copy.connector = copy.connector.withHeader(name, value));
  }

  /** Returns tests that let the endpoint be silent this long, in place of 60 seconds. */
  public EndpointTests withIdleTimeout(Duration timeout) {
    return with(copy -> copy.idleTimeout = Durations.requirePositive(timeout, "the idle time-out"));
  }

  /** Returns tests that play the agent's model, at {@code http://127.0.0.1:PORT/v1}. */
  public EndpointTests withModelPort(int port) {
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("expected a port from 1 to 65535 but was " + port);
    }
    return with(copy -> copy.modelPort = port);
  }

  /** Returns tests in which the model calls this tool of the agent's, and the call is approved. */
  public EndpointTests withApprovalTool(String name) {
    return with(copy -> copy.approvalTool = requireNonNull(name, "name"));
  }

  /** Returns tests that accept the failures in a file from {@code --write-baseline}. */
  public EndpointTests withBaseline(Path file) {
    return with(copy -> copy.baseline = requireNonNull(file, "file"));
  }

  /** Returns the tests of these scenarios only. In an id, {@code *} stands for any text. */
  public EndpointTests withScenarios(String... ids) {
    return with(copy -> copy.only = List.of(ids));
  }

  private EndpointTests with(Consumer<Options> change) {
    Options copy = new Options();
    copy.connector = options.connector;
    copy.idleTimeout = options.idleTimeout;
    copy.modelPort = options.modelPort;
    copy.approvalTool = options.approvalTool;
    copy.baseline = options.baseline;
    copy.only = options.only;
    change.accept(copy);
    return new EndpointTests(url, copy);
  }

  /**
   * Returns the tests, for a {@code @TestFactory}. The model listens until the stream is closed,
   * which JUnit does.
   *
   * @throws UncheckedIOException if the baseline cannot be read, or the model's port is taken
   * @throws dev.aguiwire.AgUiException if the baseline is malformed, or an id matches no scenario
   */
  public Stream<DynamicNode> stream() {
    try {
      return Nodes.of(url, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Apart, so that the class above links without JUnit and can say that it is missing. */
  private static final class Nodes {
    private static final System.Logger LOG = System.getLogger(EndpointTests.class.getName());

    private final Endpoint endpoint;
    private final KnownFailures known;
    private final SavedExchanges saved = new SavedExchanges(null);

    private Nodes(Endpoint endpoint, KnownFailures known) throws IOException {
      this.endpoint = endpoint;
      this.known = known;
    }

    static Stream<DynamicNode> of(URI url, Options options) throws IOException {
      List<Scenario<Endpoint>> all = EndpointScenarios.all();
      List<Scenario<Endpoint>> chosen = Scenario.choose(all, options.only, List.of());
      KnownFailures known =
          options.baseline == null ? KnownFailures.NONE : KnownFailures.read(options.baseline, all);
      ScriptedModel model =
          options.modelPort == null ? null : ScriptedModel.start(options.modelPort);
      Nodes nodes =
          new Nodes(
              new Endpoint(
                  url, options.connector, options.idleTimeout, model, options.approvalTool),
              known);
      Stream<DynamicNode> tests =
          chosen.stream().map(scenario -> dynamicTest(scenario.id(), () -> nodes.run(scenario)));
      return model == null ? tests : tests.onClose(model::close);
    }

    /** One at a time, also where JUnit runs tests in parallel: some scenarios measure delays. */
    private synchronized void run(Scenario<Endpoint> scenario) throws IOException {
      ScenarioResult result = saved.save(known.judge(scenario.run(endpoint)));
      if (result.isNewFailure()) {
        throw new AssertionError(result.description() + "\n" + KitText.plain(result));
      }
      assumeTrue(!result.known(), "known failure: " + String.join(", ", result.failedRules()));
      if (!result.findings().isEmpty()) {
        LOG.log(System.Logger.Level.WARNING, KitText.plain(result));
      }
      assumeTrue(result.skipReason() == null, result.skipReason());
    }
  }
}
