package dev.aguiwire.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;

/** What one contest measured. Each figure is the median over its rounds. */
record Scores(Contest contest, List<IterationResult> turns) {
  static Scores of(Contest contest, RunResult result) {
    return new Scores(contest, new ArrayList<>(result.getAggregatedResult().getIterationResults()));
  }

  double nanos(int contender) {
    return median(round -> nanos(round, contender));
  }

  /** The contender's time over the first's, taken within each round. */
  double ratio(int contender) {
    return median(round -> nanos(round, contender) / nanos(round, 0));
  }

  /** The bytes that this JVM allocated for one unit of work. */
  double bytes(int contender) {
    return median(
        round -> {
          IterationResult turn = turn(round, contender);
          double units = turn.getPrimaryResult().getScore() / nanos(round, contender);
          return turn.getSecondaryResults().get("gc.alloc.rate.norm").getScore() / units;
        });
  }

  private double nanos(int round, int contender) {
    return turn(round, contender).getSecondaryResults().get("units").getScore();
  }

  private IterationResult turn(int round, int contender) {
    return turns.get(round * contest.contenders().size() + contender);
  }

  private double median(IntToDoubleFunction ofRound) {
    int rounds = turns.size() / contest.contenders().size();
    return IntStream.range(0, rounds).mapToDouble(ofRound).sorted().toArray()[rounds / 2];
  }
}
