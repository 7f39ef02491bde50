package dev.aguiwire.host;

import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PostgresStoppingIT extends StoppingContract {
  private Postgres database;

  @Override
  RunLog newLog() throws SQLException {
    database = new Postgres();
    return replicaOf(null);
  }

  @Override
  RunLog replicaOf(RunLog log) {
    return RunLog.postgres(database.source());
  }

  /** Longer than one replica's word that it follows a run holds. */
  @Override
  Duration noticingTime() {
    return Duration.ofSeconds(4);
  }

  @Override
  void closeLog() throws SQLException {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void aNewRunDoesNotWaitForSlowCancellationActions() throws Exception {
    replaceARunDespiteSlowCancellationActions();
  }

  @Test
  void aShutdownDoesNotWaitForSlowCancellationActions() throws Exception {
    shutDownDespiteSlowCancellationActions();
  }

  @Test
  void aCancelThatRacesTheStartIsNeverLost() throws Exception {
    raceCancelsAgainstStarts(30);
  }
}
