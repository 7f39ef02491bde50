package dev.aguiwire.bench;

import dev.aguiwire.bench.Contest.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the contests, each in a JVM of its own, and prints the tables. The system property {@code
 * bench.rows} is a regular expression that chooses rows, and {@code bench.quick} takes few rounds.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws RunnerException {
    Pattern rows = Pattern.compile(System.getProperty("bench.rows", ""));
    boolean quick = Boolean.getBoolean("bench.quick");
    List<Contest> chosen =
        Contests.all().stream().filter(contest -> rows.matcher(contest.name()).find()).toList();
    if (chosen.isEmpty()) {
      System.err.println(
          "no row matches "
              + rows
              + " among "
              + Contests.all().stream().map(Contest::name).toList());
      System.exit(2);
    }
    System.out.printf(
        "%s %s, %s %s, %d cores%s%n",
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        quick ? "; quick mode, so the figures are rough" : "");
    Table table = null;
    List<String> skipped = new ArrayList<>();
    for (Contest contest : chosen) {
      Optional<String> missing = contest.missing();
      if (missing.isPresent()) {
        skipped.add(contest.name() + " was not run. It needs " + missing.get() + ".");
        continue;
      }
      if (contest.table() != table) {
        table = contest.table();
        System.out.print("\n" + Tables.header(table));
      }
      Scores scores = Scores.of(contest, new Runner(options(contest, quick)).runSingle());
      System.out.print(Tables.rows(scores));
    }
    skipped.forEach(note -> System.out.println("\n" + note));
  }

  private static Options options(Contest contest, boolean quick) {
    int contenders = contest.contenders().size();
    // A new process for each turn leaves nothing to warm up but the file cache.
    boolean cold = contest.startsProcesses();
    int warmUpRounds = cold ? 1 : quick ? 4 : 10;
    int rounds = quick ? 3 : cold ? 5 : 11;
    TimeValue turn = TimeValue.milliseconds(contest.turnMillis());
    return new OptionsBuilder()
        .include(Turns.class.getName())
        .param("contest", contest.name())
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(1)
        .jvmArgs("-Xms2g", "-Xmx2g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch")
        .warmupIterations(warmUpRounds * contenders)
        .warmupTime(turn)
        .measurementIterations(rounds * contenders)
        .measurementTime(turn)
        .syncIterations(false)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT)
        .build();
  }
}
