package dev.aguiwire.host;

import dev.aguiwire.host.ApprovalProperty.Step;
import java.sql.SQLException;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** The two replicas share nothing but a PostgreSQL schema. */
class ApprovalPropertyIT {
  private Postgres database;
  private RunLog one;
  private RunLog other;

  @BeforeProperty
  void openLogs() throws SQLException {
    database = new Postgres();
    one = RunLog.postgres(database.source());
    other = RunLog.postgres(database.source());
  }

  @AfterProperty
  void dropSchema() throws SQLException {
    if (database != null) {
      database.close();
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    return ApprovalProperty.steps();
  }

  @Property(tries = 40, seed = "17")
  void anApprovedActionRunsAtMostOnceAndWithTheApprovedArguments(
      @ForAll("steps") List<Step> steps, @ForAll boolean usesApi, @ForAll boolean newRunCancels)
      throws Exception {
    new ApprovalProperty(one, other, usesApi, newRunCancels).check(steps);
  }
}
