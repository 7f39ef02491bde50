package dev.aguiwire.kit.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.aguiwire.http.internal.client.Connector;
import dev.aguiwire.kit.ScenarioResult;
import dev.aguiwire.kit.model.ScriptedModel;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each rule of the endpoint scenarios fails on an endpoint that breaks it, and on no right one. */
class BrokenEndpointsIT {
  @Test
  void anEndpointWithNoFaultPassesEveryScenarioWithinTheAnnouncedRuns() throws IOException {
    try (ScriptedModel model = ScriptedModel.start(0);
        FaultyEndpoint right = new FaultyEndpoint(Fault.NONE, model.uri())) {
      Endpoint endpoint = Results.endpoint(right.uri(), model);
      List<ScenarioResult> results = Results.of(endpoint);

      String report = Results.report(results);
      assertThat(results).as(report).allMatch(r -> r.verdict() == ScenarioResult.Verdict.PASSED);
      assertThat(Results.findings(results, Severity.WARNING)).as(report).isEmpty();
      assertThat(right.posts.get())
          .isLessThanOrEqualTo(EndpointScenarios.runs(EndpointScenarios.all(), endpoint));
    }
  }

  @TestFactory
  Stream<DynamicTest> eachFaultIsFoundUnderItsRule() {
    // Several at a time, since the slow ones only wait.
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<DynamicTest> tests = new ArrayList<>();
    for (Fault fault : EnumSet.complementOf(EnumSet.of(Fault.NONE))) {
      Future<?> found = threads.submit(() -> find(fault));
      tests.add(dynamicTest(fault.name(), found::get));
    }
    return tests.stream().onClose(threads::shutdownNow);
  }

  private static Fault find(Fault fault) throws IOException {
    try (ScriptedModel model = ScriptedModel.start(0);
        FaultyEndpoint broken = new FaultyEndpoint(fault, model.uri())) {
      boolean hangs = fault == Fault.WAITS_FOR_RESULT || fault == Fault.HOLDS_RESPONSE_OPEN;
      Duration patience = Duration.ofSeconds(hangs ? 4 : 60);
      Endpoint endpoint =
          new Endpoint(
              broken.uri(), Connector.standard(), patience, model, FaultyEndpoint.APPROVAL_TOOL);
      List<ScenarioResult> results = Results.of(endpoint, fault.scenario);

      boolean error = fault.severity.equals("error");
      String report = fault + "\n" + Results.report(results);
      assertThat(Results.findings(results, error ? Severity.ERROR : Severity.WARNING))
          .as(report)
          .contains(fault.scenario + " " + fault.rule);
      assertThat(results.get(0).isNewFailure()).as(report).isEqualTo(error);
      assertThat(report).doesNotContain(ChatClient.KEY);
      return fault;
    }
  }

  @Test
  void everyRuleThatOnlyTheScenariosCheckHasABrokenEndpoint() {
    List<String> proven = Stream.of(Fault.values()).map(fault -> fault.rule).toList();
    Stream<String> declared =
        EndpointScenarios.all().stream()
            .flatMap(scenario -> scenario.rules().stream())
            .filter(rule -> rule.note() != null && rule.note().contains("agui test"))
            .map(Rule::id);

    assertThat(declared).isNotEmpty().isSubsetOf(proven);
  }
}
