package dev.aguiwire.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Contenders that take turns at one kind of work, and what is asked of the first against the rest.
 *
 * @param name what selects it on the command line
 * @param turnMillis the least length of one turn; a turn always finishes the work that it starts
 */
record Contest(
    String name,
    Table table,
    int turnMillis,
    List<String> contenders,
    Tasks tasks,
    List<Goal> goals) {

  /** Returns whether the work is done in new processes, whose allocation JMH does not see. */
  boolean startsProcesses() {
    return name.startsWith("check-");
  }

  /** Returns what the contest needs that is not on this machine, if anything. */
  Optional<String> missing() {
    if (name.endsWith("-real") && !Files.isDirectory(Workload.RECORDINGS)) {
      return Optional.of(
          "the recordings in "
              + Workload.RECORDINGS
              + "; docs/building.md says where they come from");
    }
    Path node = ConsumerTasks.CLIENT.resolveSibling("node_modules");
    if (contenders.contains(Contests.CLIENT) && !Files.isDirectory(node)) {
      return Optional.of("the official client; run npm ci --prefix " + node.getParent());
    }
    return Optional.empty();
  }

  /** The tables of the report. */
  enum Table {
    SPEED,
    GROWTH,
    BACKGROUND
  }

  /** Prepares and checks a contender's work. */
  @FunctionalInterface
  interface Tasks {
    Task of(String contender) throws Exception;
  }

  /** A bound on one figure of the report. */
  record Goal(Kind kind, String contender, double bound) {
    enum Kind {
      /** The contender takes at least this many times as long as the first. */
      SLOWER,
      /** The first takes at most this many times as long as the contender. */
      WITHIN,
      /** The contender allocates at most this many bytes for an event. */
      BYTES
    }
  }
}
