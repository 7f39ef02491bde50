package dev.aguiwire.host;

import dev.aguiwire.host.ApprovalProperty.Step;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ApprovalPropertyTest {
  @Provide
  Arbitrary<List<Step>> steps() {
    return ApprovalProperty.steps();
  }

  @Property(tries = 40, seed = "13")
  void anApprovedActionRunsAtMostOnceAndWithTheApprovedArguments(
      @ForAll("steps") List<Step> steps, @ForAll boolean usesApi, @ForAll boolean newRunCancels)
      throws Exception {
    RunLog log = RunLog.inMemory();
    new ApprovalProperty(log, log, usesApi, newRunCancels).check(steps);
  }
}
