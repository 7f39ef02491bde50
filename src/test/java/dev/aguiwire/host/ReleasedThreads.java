package dev.aguiwire.host;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.message.UserMessage;
import dev.aguiwire.run.ChildAgent;
import dev.aguiwire.run.RunWriter;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The threads in the released databases {@code run-log-layout-N-threads.sql}, and their agent. To
 * make one for a release, run this class on an empty database and dump it with {@code pg_dump
 * --inserts --no-owner}.
 */
final class ReleasedThreads {
  static final Duration FOR_EVER = Duration.ofDays(365_000);
  static final String LONG = "långt svar ".repeat(700);

  private static final ChildAgent CHILD =
      ChildAgent.local(
          "payer",
          run -> {
            if (run.resumeEntry("approve").isEmpty()) {
              run.updateState(state -> state.with("account", "private"));
              run.interrupt(Interrupt.of("approve", "approval"));
            } else {
              run.text("paid from " + run.input().stateOrEmpty());
            }
          });

  private ReleasedThreads() {}

  static void answer(RunWriter run) throws Exception {
    String thread = run.input().threadId().value();
    boolean first = run.input().runId().value().equals("r1");
    if (thread.equals("suspended")) {
      CHILD.runOrThrow(run, "Pay the rent");
    } else if (thread.equals("interrupted") && first) {
      run.interrupt(Interrupt.of("ask", "confirmation"));
    } else if (thread.equals("long") && first) {
      run.text(LONG);
    } else if (thread.equals("lost") && first) {
      run.text("half");
      run.updateState(state -> state.with("seen", 1));
      run.keepOpen();
    } else {
      run.text("svar på " + run.history().size());
      run.updateState(state -> state.with("seen", run.history().size()));
    }
  }

  static RunAgentInput turn(String thread, String run) {
    return RunAgentInput.of(thread, run, List.of(UserMessage.of("u-" + run, "fråga " + run)));
  }

  public static void main(String[] arguments) throws Exception {
    var database = new PGSimpleDataSource();
    database.setUrl(arguments[0]);
    AgentHost host = AgentHost.of(ReleasedThreads::answer).withLog(RunLog.postgres(database));
    for (String thread : List.of("ended", "interrupted", "suspended")) {
      host.start("owner", turn(thread, "r1")).forEach(event -> {});
    }
    host.start("owner", turn("ended", "r2")).forEach(event -> {});
    Follower lost = host.start("owner", turn("lost", "r1"));
    for (int i = 0; i < 4; i++) {
      lost.poll(Duration.ofMinutes(1));
    }
    for (String run : List.of("r1", "r2")) {
      host.start("owner", turn("long", run)).forEach(event -> {});
    }
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      // In the past on any machine's clock.
      statement.execute("UPDATE agui_run SET lease_until = '2020-01-01Z'");
    }
    Runtime.getRuntime().halt(0);
  }
}
