package dev.aguiwire.http;

import static java.util.Objects.requireNonNull;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.run.Agent;
import dev.aguiwire.run.RunOptions;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.stream.Transcript;

/**
 * Conversations with an agent in this process, for tests under any framework.
 *
 * <pre>{@code
 * Conversation chat = AgentTester.of(agent).conversation();
 * assertEquals("It is cold.", chat.send("Do I need a coat?").lastReply());
 * }</pre>
 *
 * <p>The agent runs on the test's thread, with no server. Approvals and suspended children work
 * from turn to turn with no set-up. A turn throws:
 *
 * <ul>
 *   <li>the exception that the agent threw or failed with, as it is, even a checked one;
 *   <li>an {@link AssertionError} from any of its tools or subagents, even if the agent carried on;
 *   <li>an {@code AssertionError} with the checker's report, if a run has an error or a warning.
 * </ul>
 *
 * <p>A run that the agent ends with {@code run.fail(message)} throws nothing, and has the outcome
 * {@code FAILED}. Instances are immutable.
 *
 * @since 1.1
 */
public final class AgentTester {
  private final Agent agent;
  private final RunOptions options;
  private final Checker checker;

  private AgentTester(Agent agent, RunOptions options, Checker checker) {
    this.agent = requireNonNull(agent, "agent");
    this.options = requireNonNull(options, "options");
    this.checker = requireNonNull(checker, "checker");
  }

  /** Returns a tester of this agent. */
  public static AgentTester of(Agent agent) {
    return new AgentTester(
        agent, RunOptions.defaults(), Checker.producer().withFailingSeverity(Severity.WARNING));
  }

  /** Returns a tester whose runs have these options, such as a principal or a listener. */
  public AgentTester withRunOptions(RunOptions options) {
    return new AgentTester(agent, options, checker);
  }

  /**
   * Returns a tester whose runs have to pass this checker, at the runs' version of the protocol.
   */
  public AgentTester withChecker(Checker checker) {
    return new AgentTester(agent, options, checker);
  }

  /** Starts a conversation on a new thread of the protocol. */
  public Conversation conversation() {
    return conversation(Transcript.empty());
  }

  /** Starts a conversation from these messages and this state. */
  public Conversation conversation(Transcript transcript) {
    return new Conversation(new TestedAgent(agent, options, checker), transcript);
  }
}
