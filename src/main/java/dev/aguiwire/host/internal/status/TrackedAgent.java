package dev.aguiwire.host.internal.status;

import dev.aguiwire.event.TokenUsage;
import dev.aguiwire.host.RunStatus.Phase;
import dev.aguiwire.host.internal.status.StatusFields.Doing;
import dev.aguiwire.id.ToolCallId;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of one agent in a tracked run. */
final class TrackedAgent {
  final StatusFields.Identity identity;
  final long slot;
  final @Nullable TrackedAgent parent;

  /** The unanswered calls with their tools, and the active subagents; both oldest first. */
  private final Map<ToolCallId, String> calls = new LinkedHashMap<>();

  private final Set<TrackedAgent> children = new LinkedHashSet<>();

  private @Nullable String waitingOn;
  private @Nullable TokenUsage usage;
  private @Nullable Doing published;
  private int round = 1;
  private boolean roundsReported;
  private boolean toolsAnswered;
  private boolean ended;

  TrackedAgent(StatusFields.Identity identity, long slot, @Nullable TrackedAgent parent) {
    this.identity = identity;
    this.slot = slot;
    this.parent = parent;
    // Nothing says when an unannounced subagent ends, so nobody is shown as waiting on it.
    if (parent != null && identity.name() != null) {
      parent.children.add(this);
    }
  }

  /** Some producers never send results, so a new message also means that the tools are done. */
  void startMessage() {
    toolsAnswered |= !calls.isEmpty();
    calls.clear();
    noteOutput();
  }

  void startCall(ToolCallId id, String tool) {
    noteOutput();
    calls.put(id, tool);
  }

  void answerCall(ToolCallId id) {
    waitingOn = null;
    if (calls.remove(id) != null && calls.isEmpty()) {
      toolsAnswered = true;
    }
  }

  void reportRound(int number) {
    roundsReported = true;
    round = number;
    waitingOn = null;
    calls.clear();
  }

  void waitOn(@Nullable String subject) {
    waitingOn = subject;
  }

  void addTokens(TokenUsage tokens) {
    try {
      usage = usage == null ? tokens : usage.plus(tokens);
    } catch (IllegalArgumentException beyondTheProtocolsRange) {
      // A status must not stop the stream that it watches, so the last sum stands.
    }
  }

  void setTokens(List<TokenUsage> entries) {
    usage = null;
    entries.forEach(this::addTokens);
  }

  void end() {
    ended = true;
    if (parent != null) {
      parent.children.remove(this);
    }
  }

  boolean hasEnded() {
    return ended;
  }

  /** Tells whether what the agent is doing differs from what it was when last asked. */
  boolean hasNews() {
    Doing before = published;
    published = doing();
    return !published.equals(before);
  }

  StatusFields status(Instant now) {
    return new StatusFields(identity, doing(), usage, now, ended);
  }

  // Output that follows the results of the model's own calls comes from a new model call.
  private void noteOutput() {
    if (toolsAnswered && !roundsReported) {
      round++;
    }
    toolsAnswered = false;
    waitingOn = null;
  }

  private Doing doing() {
    if (waitingOn != null) {
      return new Doing(Phase.WAITING, waitingOn, round);
    }
    if (!children.isEmpty()) {
      return new Doing(Phase.WAITING, children.iterator().next().identity.name(), round);
    }
    return calls.isEmpty()
        ? new Doing(Phase.THINKING, null, round)
        : new Doing(Phase.IN_TOOL, calls.values().iterator().next(), round);
  }
}
