package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.run;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The ways to break a rule, and to come close, that its own example does not show. */
class ProducerRulesTest {
  private static final String CALL =
      "{'type':'TOOL_CALL_CHUNK','toolCallId':'c','toolCallName':'ask','delta':'{}'}";
  private static final String RESULT =
      "{'type':'TOOL_CALL_RESULT','toolCallId':'c','messageId':'res','content':'x'}";
  private static final String HELD_CALL =
      "{'id':'a','role':'assistant','toolCalls':[{'id':'c','type':'function',"
          + "'function':{'name':'ask','arguments':'{}'}}]}";
  private static final String TOOL_MESSAGE =
      "{'id':'res','role':'tool','toolCallId':'c','content':'x'}";
  private static final String USER = "{'id':'u','role':'user','content':'Hi'}";
  private static final String TOOLS = ",'tools':[{'name':'ask','description':''}]";

  @Test
  void anIdTwiceInASnapshotIsReportedOnceHoweverOftenItIsRestated() {
    assertFinds(
        run(snapshot(USER, USER), snapshot(USER, USER)), "message-id-unique /messages/1/id");
  }

  @Test
  void anIdFromTheRequestOrAnEarlierRunCannotNameAnotherKindOfMessage() {
    String reasoning = "{'type':'REASONING_MESSAGE_CHUNK','messageId':'u','delta':'x'}";
    String activity =
        "{'type':'ACTIVITY_SNAPSHOT','messageId':'u','activityType':'a','content':{}}";

    assertFinds(lines(request(USER, "")) + run(reasoning), "message-id-unique /messageId");
    assertFinds(run(activity) + secondRun(text("u", "")), "message-id-unique /messageId");
    assertFinds(run(reasoning, snapshot(USER)), "message-id-unique /messages/0/id");
  }

  @Test
  void restatingAResultIsNeitherReuseNorASecondAnswer() {
    assertFinds(run(CALL, RESULT, RESULT, snapshot(HELD_CALL, TOOL_MESSAGE)));
  }

  @Test
  void aMessageReopenedInALaterRunKeepsItsNameAndOwner() {
    String first = run(text("m", ",'name':'Ada'"));

    assertFinds(first + secondRun(text("m", "")));
    assertFinds(first + secondRun(text("m", ",'name':'Bob'")), "text-reopen-agrees /name");
    assertFinds(
        first + secondRun(text("m", ",'subagentRunId':'s'")),
        "text-reopen-agrees /subagentRunId",
        "subagent-lifecycle-reported /subagentRunId");
  }

  @Test
  void aReopenedCallKeepsItsParent() {
    String start =
        "{'type':'TOOL_CALL_START','toolCallId':'c','toolCallName':'t','parentMessageId':'%s'}";
    String end = "{'type':'TOOL_CALL_END','toolCallId':'c'}";

    assertFinds(
        run(start.formatted("a"), end, start.formatted("b"), end, RESULT),
        "tool-reopen-agrees /parentMessageId");
  }

  @Test
  void aCallOfTheRequestMayBeAnsweredButNotStreamedAgain() {
    assertFinds(lines(request(HELD_CALL, "")) + run(RESULT));
    assertFinds(
        lines(request(HELD_CALL, "")) + run(CALL, RESULT),
        "history-restated-as-snapshots /toolCallId");
  }

  @Test
  void aSnapshotCannotAnswerForTheFrontEndEither() {
    assertFinds(
        lines(request(USER, TOOLS), START, CALL, snapshot(HELD_CALL, TOOL_MESSAGE), pending("'c'")),
        "frontend-call-not-answered /messages/1");
  }

  @Test
  void pendingCallsAreListedInTheOrderTheyStarted() {
    String other = CALL.replace("'c'", "'d'");

    assertFinds(lines(START, CALL, other, pending("'c','d'")));
    assertFinds(
        lines(START, CALL, other, pending("'d','c'")),
        "pending-ids-exact /outcome/pendingToolCallIds");
  }

  @Test
  void argumentsCutShortByAFailureAreNoSecondFault() {
    assertFinds(lines(START, CALL.replace("{}", "{"), "{'type':'RUN_ERROR','message':'x'}"));
  }

  @Test
  void runsOfOneStreamShareAThreadAndAgreeWithTheirEcho() {
    String echo = START.replace("}", ",'input':" + request(USER, "") + "}");

    assertFinds(
        lines(START, FINISH) + lines(START, FINISH).replace("t1", "t2"),
        "run-thread-matches-input /threadId");
    assertFinds(
        lines(echo.replaceFirst("r1", "r2"), Streams.finish("r2")), "requested-run-is-last /runId");
  }

  @Test
  void aStreamCutDuringReplayIsNotBlamedForItsLastRun() {
    assertFinds(lines(request(USER, ""), Streams.start("r0")), "run-ends-with-terminal-event null");
  }

  @Test
  void anEncryptedValueOnACallComesBackUnchanged() {
    String value =
        "{'type':'REASONING_ENCRYPTED_VALUE','subtype':'tool-call','entityId':'c','encryptedValue':'A'}";
    String held = HELD_CALL.replace("'type'", "'encryptedValue':'B','type'");
    String next = START.replace("}", ",'input':" + request(held, "") + "}").replace("r1", "r2");

    assertFinds(
        run(CALL, value, RESULT) + lines(next, Streams.finish("r2")),
        "encrypted-value-round-trips /input/messages/0/toolCalls/0/encryptedValue");
  }

  @Test
  void usageOnAFailedRunIsCheckedAndCacheWritesCount() {
    String usage = "[{'inputTokens':10,'cachedInputTokens':6,'cacheWriteInputTokens':%d}]";
    String error = "{'type':'RUN_ERROR','message':'x','usage':" + usage + "}";

    assertFinds(lines(error.formatted(4)));
    assertFinds(lines(error.formatted(5)), "usage-cache-within-input /usage/0/inputTokens");
  }

  @Test
  void aRequestAnswersEachInterruptOnceAndAResumeMayAnswerACall() {
    String entry = "{'interruptId':'i','status':'resolved'}";

    assertFinds(lines(request(HELD_CALL, TOOLS + ",'resume':[" + entry + "]")));
    assertFinds(
        lines(request(USER, ",'resume':[" + entry + "," + entry + "]")),
        "resume-entry-shape /resume/1/interruptId");
    assertFinds(lines(request(TOOL_MESSAGE, "")), "tool-result-has-call /messages/0/toolCallId");
  }

  private static void assertFinds(String text, String... rulesAndPointers) {
    assertThat(Streams.findings(text))
        .map(finding -> finding.rule() + " " + finding.pointer())
        .containsExactly(rulesAndPointers);
  }

  private static String request(String message, String more) {
    return "{'threadId':'t1','runId':'r1','protocolVersion':'1.0','messages':["
        + message
        + "]"
        + more
        + "}";
  }

  private static String snapshot(String... messages) {
    return "{'type':'MESSAGES_SNAPSHOT','messages':[" + String.join(",", messages) + "]}";
  }

  private static String text(String id, String more) {
    return "{'type':'TEXT_MESSAGE_CHUNK','messageId':'" + id + "','delta':'x'" + more + "}";
  }

  private static String secondRun(String event) {
    return lines(Streams.start("r2"), event, Streams.finish("r2"));
  }

  private static String pending(String ids) {
    return FINISH.replace("}", ",'outcome':{'type':'success','pendingToolCallIds':[" + ids + "]}}");
  }
}
