package dev.aguiwire.kit.endpoint;

import dev.aguiwire.kit.Scenario;
import dev.aguiwire.kit.Skip;
import dev.aguiwire.stream.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The list of the scenarios for an endpoint. An id's prefix says what else a scenario needs. */
public final class EndpointScenarios {
  private static final String MODEL = "model-";
  private static final String APPROVAL = "approval-";

  private final List<Scenario<Endpoint>> scenarios = new ArrayList<>();

  private EndpointScenarios() {}

  /** The steps of a scenario, which may count on a plain run to work. */
  @FunctionalInterface
  interface Steps {
    void run(Trial trial) throws IOException;
  }

  /** Returns every scenario, in the order in which they run. */
  public static List<Scenario<Endpoint>> all() {
    EndpointScenarios list = new EndpointScenarios();
    InputScenarios.addTo(list);
    ThreadScenarios.addTo(list);
    NegotiationScenarios.addTo(list);
    CapabilityScenarios.addTo(list);
    PromptScenarios.addTo(list);
    TextScenarios.addTo(list);
    ToolScenarios.addTo(list);
    UsageScenarios.addTo(list);
    FailureScenarios.addTo(list);
    ApprovalScenarios.addTo(list);
    // Last, since it is what most often brings an endpoint down.
    MalformedScenarios.addTo(list);
    return List.copyOf(list.scenarios);
  }

  /** Returns the most runs that these scenarios ask the endpoint for. */
  public static int runs(List<Scenario<Endpoint>> chosen, Endpoint endpoint) {
    List<Scenario<Endpoint>> able =
        chosen.stream()
            .filter(scenario -> endpoint.model() != null || !isScripted(scenario.id()))
            .filter(s -> endpoint.approvalTool() != null || !s.id().startsWith(APPROVAL))
            .toList();
    return able.isEmpty() ? 0 : PlainRun.RUNS + able.stream().mapToInt(Scenario::runs).sum();
  }

  private static boolean isScripted(String id) {
    return id.startsWith(MODEL) || id.startsWith(APPROVAL);
  }

  void add(String id, String description, int runs, Steps steps, Rule... rules) {
    Scenario.Body<Endpoint> body =
        (endpoint, seen) -> {
          Trial trial = new Trial(endpoint, seen, isScripted(id));
          if (id.startsWith(APPROVAL) && endpoint.approvalTool() == null) {
            throw new Skip("it needs a tool that asks for approval (--approval-tool)");
          }
          if (isScripted(id)) {
            String model = trial.model().uri().toString();
            if (trial.plainRun().prompts().isEmpty()) {
              throw new Skip("the agent did not put the message to " + model + trial.modelHint());
            }
          }
          trial.plainRun();
          steps.run(trial);
        };
    scenarios.add(new Scenario<>(id, description, List.of(rules), runs, body));
  }
}
