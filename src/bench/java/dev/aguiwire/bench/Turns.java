package dev.aguiwire.bench;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullUnmarked;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The one JMH benchmark. Each iteration is the next contender's turn, so that a machine whose speed
 * drifts treats them alike.
 */
@NullUnmarked
@State(Scope.Thread)
public class Turns {
  @Param("decode-typical")
  public String contest;

  private final List<Task> tasks = new ArrayList<>();
  private int turns;
  private Task task;

  /** Makes JMH report the time for each unit of work. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Done {
    public long units;

    @Setup(Level.Iteration)
    public void reset() {
      units = 0;
    }
  }

  @Setup(Level.Trial)
  public void prepare() throws Exception {
    Contest chosen = Contests.named(contest);
    for (String contender : chosen.contenders()) {
      tasks.add(chosen.tasks().of(contender));
    }
  }

  @Setup(Level.Iteration)
  public void nextTurn() {
    task = tasks.get(turns++ % tasks.size());
  }

  @Benchmark
  public void work(Done done, Blackhole results) throws Exception {
    done.units += task.run(results::consume);
  }
}
