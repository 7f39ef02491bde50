package dev.aguiwire.run.internal.child;

import dev.aguiwire.id.SubagentRunId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.run.internal.writer.Ending;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints that a run inherits from the one before, and those that it leaves to the next.
 * Each serves once, so that no answer is acted on twice.
 */
public final class SuspendedChildren {
  private final Map<@Nullable SubagentRunId, Checkpoint> inherited = new LinkedHashMap<>();
  private final List<Checkpoint> suspended = new ArrayList<>();

  public SuspendedChildren(List<Checkpoint> earlier) {
    earlier.forEach(checkpoint -> inherited.put(checkpoint.id(), checkpoint));
  }

  /** Returns where to take up a task: where it was left, at best by the same call, or its start. */
  public synchronized Checkpoint claim(Checkpoint start) {
    Checkpoint found = start;
    for (Checkpoint left : inherited.values()) {
      if (left.task().equals(start.task())) {
        found = left;
        if (Objects.equals(left.parentToolCall(), start.parentToolCall())) {
          break;
        }
      }
    }
    inherited.remove(found.id());
    return found;
  }

  /** Forgets a child that its caller resumes from a checkpoint of its own. */
  public synchronized void forget(Checkpoint resumed) {
    inherited.remove(resumed.id());
    suspended.removeIf(checkpoint -> Objects.equals(checkpoint.id(), resumed.id()));
  }

  public synchronized void add(Checkpoint checkpoint) {
    suspended.add(checkpoint);
  }

  /** Returns the calls that inherited children are still working on. */
  public synchronized Set<@Nullable ToolCallId> calls() {
    Set<@Nullable ToolCallId> calls = new HashSet<>();
    inherited.values().forEach(checkpoint -> calls.add(checkpoint.parentToolCall()));
    return calls;
  }

  /**
   * A failed run leaves the interrupts before it open, and so also the children it never reached.
   */
  public synchronized List<Checkpoint> leftBy(@Nullable Ending ending) {
    if (ending == null || ending.isOrderly()) {
      return List.copyOf(suspended);
    }
    return ending.kind() == Ending.Kind.FAILED ? List.copyOf(inherited.values()) : List.of();
  }
}
