package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.internal.check.ExpectedOutcome;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.RunOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpectedOutcomeTest {
  private static final String ERROR = "{'type':'RUN_ERROR','message':'the API key is not set'}";
  private static final Checker SUCCESS =
      Checker.producer().withExpectedOutcomes(RunOutcome.SUCCESS);

  @Test
  void anAgentThatOnlyFailsIsAnErrorInBothViews() {
    for (Checker view : List.of(Checker.producer(), Checker.consumer())) {
      Report report = view.withExpectedOutcomes(RunOutcome.SUCCESS).checkText(lines(START, ERROR));

      assertThat(view.checkText(lines(START, ERROR)).passes()).isTrue();
      assertThat(report.passes()).isFalse();
      assertThat(rules(report)).containsExactly(Rule.OUTCOME_AS_EXPECTED);
      assertThat(report.findings().get(0).message()).endsWith("failed: the API key is not set");
      assertThat(report.findings().get(0).event()).isEqualTo(1);
    }
  }

  @Test
  void theOutcomeIsTheOneThatAConsumerEndsWith() {
    List<RunOutcome> seen = new ArrayList<>();
    for (Recording recording : Recording.find(Path.of("conformance-fixtures/valid"))) {
      RunOutcome actual = recording.isRequest() ? null : recording.replay().outcome();
      seen.add(actual);
      for (RunOutcome expected : ExpectedOutcome.POSSIBLE) {
        assertThat(Checker.producer().withExpectedOutcomes(expected).check(recording).passes())
            .as("%s as %s", recording, expected)
            .isEqualTo(actual == null || actual.equals(expected));
      }
    }
    assertThat(seen).contains(RunOutcome.AWAITING_TOOLS, RunOutcome.CANCELLED, RunOutcome.FAILED);
  }

  @Test
  void onlyTheLastRunCountsAndALateErrorFailsIt() {
    String retried = lines(START, ERROR, Streams.start("r2"), Streams.finish("r2"));

    assertThat(rules(SUCCESS.checkText(retried))).isEmpty();
    assertThat(rules(SUCCESS.checkText(lines(START, FINISH, ERROR))))
        .containsExactly(Rule.OUTCOME_AS_EXPECTED);
  }

  @Test
  void anInterruptIsQuotedUnlessItIsOneOfThoseExpected() {
    String interrupt = "{'id':'i1','reason':'approval','message':'Book it?'}";
    String asks =
        lines(
            START,
            FINISH.replace(
                "}", ",'outcome':{'type':'interrupt','interrupts':[" + interrupt + "]}}"));

    assertThat(SUCCESS.checkText(asks).toString()).contains("interrupted: it asks \"Book it?\"");
    assertThat(
            rules(
                SUCCESS
                    .withExpectedOutcomes(RunOutcome.SUCCESS, RunOutcome.INTERRUPTED)
                    .checkText(asks)))
        .isEmpty();
  }

  @Test
  void aTruncatedRunFailsOnceEvenWithItsOwnRuleOff() {
    assertThat(rules(SUCCESS.checkText(lines(START))))
        .containsExactly(Rule.RUN_ENDS_WITH_TERMINAL_EVENT);
    assertThat(
            rules(SUCCESS.withoutRule(Rule.RUN_ENDS_WITH_TERMINAL_EVENT).checkText(lines(START))))
        .containsExactly(Rule.OUTCOME_AS_EXPECTED);
    assertThatThrownBy(() -> SUCCESS.withExpectedOutcomes(RunOutcome.TRUNCATED))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
