package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.findings;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Streams at the edge of a rule, where a guess must not become an error. */
class BorderlineVerdictsTest {
  private static final String RESULT =
      "{'type':'TOOL_CALL_RESULT','toolCallId':'c','messageId':'x','content':''}";

  @Test
  void aCallThatWasAnsweredIsNotPendingAfterItIsReopened() {
    String finish =
        "{'type':'RUN_FINISHED','threadId':'t1','runId':'r1',"
            + "'outcome':{'type':'success','pendingToolCallIds':['d']}}";

    assertThat(findings(lines(START, call("c", ""), RESULT, call("c", ""), call("d", ""), finish)))
        .isEmpty();
  }

  @Test
  void aCallThatASnapshotAnswersNeedNotBeListedAsPending() {
    String snapshot =
        "{'type':'MESSAGES_SNAPSHOT','messages':"
            + "[{'id':'m','role':'assistant','toolCalls':[{'id':'c','type':'function',"
            + "'function':{'name':'f','arguments':''}}]},"
            + "{'id':'x','role':'tool','toolCallId':'c','content':''}]}";

    assertThat(findings(run(call("c", ""), snapshot))).isEmpty();
  }

  @Test
  void anErrorAfterReplayedRunsMayBeTheRequestedRunsRefusal() {
    Checker checker = Checker.producer().withInput(RunAgentInput.of("t1", "r2", List.of()));

    assertThat(
            checker
                .checkText(lines(START, FINISH, "{'type':'RUN_ERROR','message':'no'}"))
                .findings())
        .isEmpty();
    assertThat(
            Streams.rules(checker.checkText(lines(START, "{'type':'RUN_ERROR','message':'no'}"))))
        .containsExactly(Rule.REQUESTED_RUN_IS_LAST);
  }

  @Test
  void aDeltaThatMayRestOnALaterRunsEchoedStateIsOnlyAWarningUntilASnapshot() {
    String snapshot = "{'type':'STATE_SNAPSHOT','snapshot':{}}";
    String second =
        "{'type':'RUN_STARTED','threadId':'t1','runId':'r2','protocolVersion':'1.0',"
            + "'input':{'threadId':'t1','runId':'r2','messages':[],'state':{'b':1}}}";
    String delta = "{'type':'STATE_DELTA','delta':[{'op':'remove','path':'/b'}]}";

    assertThat(
            findings(run(snapshot) + lines(second, delta, snapshot, delta, Streams.finish("r2"))))
        .extracting(Finding::severity)
        .containsExactly(Severity.WARNING, Severity.ERROR);
  }

  @Test
  void twoCallsThatNameOneParentHaveOneOwner() {
    String parent = ",'parentMessageId':'m'";
    String ofB = call("d", parent + ",'subagentRunId':'b'");

    assertThat(findings(run(call("c", parent + ",'subagentRunId':'a'"), ofB)))
        .extracting(Finding::rule, Finding::severity, Finding::failsConsumer)
        .contains(tuple(Rule.TOOL_OWNER_MATCHES_PARENT, Severity.ERROR, false));
    assertThat(findings(run(call("c", parent), ofB)))
        .extracting(Finding::rule, Finding::severity)
        .contains(tuple(Rule.TOOL_OWNER_MATCHES_PARENT, Severity.WARNING));
  }

  private static String call(String id, String more) {
    return "{'type':'TOOL_CALL_START','toolCallId':'%s','toolCallName':'f'%s}\n".formatted(id, more)
        + "{'type':'TOOL_CALL_END','toolCallId':'%s'}".formatted(id);
  }
}
