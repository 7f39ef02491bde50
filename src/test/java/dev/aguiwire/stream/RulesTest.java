package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.FINISH;
import static dev.aguiwire.stream.Streams.START;
import static dev.aguiwire.stream.Streams.consume;
import static dev.aguiwire.stream.Streams.findings;
import static dev.aguiwire.stream.Streams.run;
import static dev.aguiwire.stream.Streams.stream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.codec.Limits;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.RunErrorEvent;
import dev.aguiwire.event.RunFinishedEvent;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.account.Lookup;
import dev.aguiwire.stream.internal.rules.OrderRules;
import dev.aguiwire.testing.LegalRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The order rules, and the recovery that keeps one fault to one finding. */
class RulesTest {
  private static final String OPEN = "TEXT_MESSAGE_START 'messageId':'m'";
  private static final String SAY = "TEXT_MESSAGE_CONTENT 'messageId':'m','delta':'x'";
  private static final String CLOSE = "TEXT_MESSAGE_END 'messageId':'m'";
  private static final String STEP = "STEP_STARTED 'stepName':'s'";
  private static final String STEP_END = "STEP_FINISHED 'stepName':'s'";
  private static final String CHUNK = "TEXT_MESSAGE_CHUNK 'messageId':'m','delta':'x'";
  private static final String BARE = "TEXT_MESSAGE_CHUNK 'delta':'x'";
  private static final String BY_A = ",'subagentRunId':'a'";
  private static final String BY_B = ",'subagentRunId':'b'";

  private static void assertOnly(Rule rule, List<JsonValue> events) {
    assertThat(findings(events)).extracting(Finding::rule).containsExactly(rule);
    assertThat(consume(events).rejection().map(Finding::rule)).contains(rule);
  }

  @Test
  void aSubagentCannotFinishItsParentsOrASiblingsStep() {
    assertOnly(Rule.STEP_FINISH_SAME_OWNER, run(STEP, STEP_END + BY_A));
    assertOnly(Rule.STEP_FINISH_SAME_OWNER, run(STEP + BY_B, STEP_END + BY_A));
    assertOnly(Rule.STEP_FINISH_SAME_OWNER, run(STEP + BY_A, STEP_END));
  }

  @Test
  void oneStepNameMayBeOpenUnderTwoOwnersAndIsFreeOnceFinished() {
    assertThat(findings(run(STEP, STEP + BY_A, STEP_END, STEP, STEP_END + BY_A, STEP_END)))
        .isEmpty();
  }

  @Test
  void anEmptyTagIsNotTheParentAgent() {
    assertOnly(Rule.STEP_FINISH_SAME_OWNER, run(STEP, STEP_END + ",'subagentRunId':''"));
  }

  @Test
  void anItemOpenedTwiceMayBeClosedOnceOrTwice() {
    assertOnly(Rule.STEP_START_NEEDS_CLOSED_STEP, run(STEP, STEP, STEP_END));
    assertOnly(Rule.STEP_START_NEEDS_CLOSED_STEP, run(STEP, STEP, STEP_END, STEP_END));
  }

  @Test
  void anEndSentBeforeItsStartIsOneFault() {
    assertOnly(Rule.STEP_FINISH_NEEDS_OPEN_STEP, run(STEP_END, STEP));
  }

  @Test
  void aMessageThatWasNeverStartedIsOneFault() {
    assertOnly(Rule.TEXT_CONTENT_NEEDS_OPEN_MESSAGE, run(SAY, SAY, CLOSE));
  }

  @Test
  void aPrematureRunFinishedIsOneFault() {
    assertOnly(Rule.TEXT_CLOSED_BEFORE_FINISH, stream(START, OPEN, FINISH, SAY, CLOSE));
    assertOnly(Rule.NOTHING_AFTER_RUN_FINISHED, run(FINISH, OPEN, SAY, CLOSE));
  }

  @Test
  void aRunInsideARunIsOneFault() {
    assertOnly(
        Rule.RUN_START_NOT_NESTED,
        run(STEP, "RUN_STARTED 'threadId':'t','runId':'inner'", FINISH, STEP_END));
  }

  @Test
  void anEventAheadOfRunStartedIsOneFault() {
    assertOnly(Rule.STREAM_OPENS_WITH_RUN_EVENT, stream(OPEN, START, SAY, CLOSE, FINISH));
  }

  @Test
  void aWrongOwnerIsReportedOnceForAnItem() {
    assertOnly(
        Rule.CONTINUATION_OWNER_AGREES, run(OPEN + BY_A, SAY + BY_B, SAY + BY_B, CLOSE + BY_B));
  }

  @Test
  void anEventWithAMalformedIdDoesNotOrphanItsItem() {
    assertOnly(Rule.MALFORMED_VALUE_FATAL, run("TEXT_MESSAGE_START 'messageId':7", SAY, CLOSE));
    assertOnly(Rule.MALFORMED_VALUE_FATAL, run(OPEN, SAY, "TEXT_MESSAGE_END"));
  }

  @Test
  void aLostOpeningChunkIsAllowedForAcrossOtherLanes() {
    assertOnly(
        Rule.MALFORMED_VALUE_FATAL,
        run("TEXT_MESSAGE_CHUNK 'messageId':7" + BY_A, CHUNK + BY_B, BARE + BY_A));
  }

  @Test
  void chunksAndExplicitEventsCannotShareAnItem() {
    assertOnly(Rule.CHUNK_FORMS_NOT_MIXED, run(CHUNK, SAY, CLOSE));
    assertOnly(Rule.CHUNK_FORMS_NOT_MIXED, run(OPEN, CHUNK, BARE, CLOSE));
    assertOnly(Rule.CHUNK_FORMS_NOT_MIXED, run(CHUNK + BY_A, SAY));
  }

  @Test
  void aBareChunkIsAmbiguousBetweenTwoSubagents() {
    assertOnly(
        Rule.CHUNK_CONTINUATION_UNAMBIGUOUS,
        run(CHUNK + BY_A, "TEXT_MESSAGE_CHUNK 'messageId':'n'" + BY_B, BARE));
  }

  @Test
  void separateFaultsAreAllReportedAndAMendSaysWhereTheItemOpened() {
    List<Finding> findings = findings(run(SAY, CLOSE, STEP, "TOOL_CALL_END 'toolCallId':'c'"));

    assertThat(findings)
        .extracting(Finding::rule)
        .containsExactly(
            Rule.TEXT_CONTENT_NEEDS_OPEN_MESSAGE,
            Rule.TOOL_END_NEEDS_OPEN_CALL,
            Rule.STEP_CLOSED_BEFORE_FINISH);
    assertThat(findings.get(2).mend()).contains("STEP_FINISHED", "opened at event 3");
  }

  @Property(tries = 100, seed = "1")
  void testingAnEventLeavesNoTraceAndTheClosersLetARunFinish(@ForAll long seed) {
    List<Event> events = Stages.apply(LegalRuns.of(seed), Stages.expandChunks());
    List<Finding> reported = new ArrayList<>();
    Account account = new Account(Limits.defaults(), null);
    OrderRules rules = new OrderRules(account, reported::add);
    Consumer<Event> accept =
        event -> {
          Lookup lookup = account.lookUp(event);
          rules.judge(lookup);
          account.apply(lookup);
        };
    Random random = new Random(seed);
    Event last = null;
    for (Event event : events.subList(0, 1 + random.nextInt(events.size() - 1))) {
      new OrderRules(account, finding -> {})
          .judge(account.lookUp(events.get(random.nextInt(events.size()))));
      accept.accept(event);
      last = event;
    }
    account.closers().forEach(accept);
    boolean over = last instanceof RunFinishedEvent || last instanceof RunErrorEvent;

    assertThat(reported).isEmpty();
    accept.accept(RunFinishedEvent.of("t", "r"));
    assertThat(!reported.isEmpty()).isEqualTo(over);
  }
}
