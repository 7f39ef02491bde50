package dev.aguiwire.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class FuzzReplayTest {

  @TestFactory
  Stream<DynamicTest> everyTargetAcceptsItsSeeds() {
    return FuzzTarget.ALL.stream()
        .map(
            target ->
                dynamicTest(
                    target.name(),
                    () ->
                        assertThat(target.seeds().get()).isNotEmpty().allSatisfy(target.check())));
  }
}
