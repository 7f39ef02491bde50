package dev.aguiwire.conformance;

import static dev.aguiwire.conformance.Streams.FINISH;
import static dev.aguiwire.conformance.Streams.START;
import static dev.aguiwire.conformance.Streams.lines;
import static dev.aguiwire.conformance.Streams.rules;
import static dev.aguiwire.conformance.Streams.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Severity;
import dev.aguiwire.testing.Shared;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** The warnings about what fits the schema but breaks in use, and what must not draw them. */
class ConversationRulesTest {
  private static final String SENTENCE = "The train leaves at noon.";
  private static final String USER = "{'id':'u1','role':'user','content':'Hi'}";
  private static final String NEXT_USER = "{'id':'u2','role':'user','content':'And?'}";
  private static final String RESUME = ",'resume':[{'interruptId':'i1','status':'resolved'}]";
  private static final String TOOLS =
      ",'tools':[{'name':'search','description':'','parameters':{'required':['q','n']}}]";
  private static final String WAITING =
      FINISH.replace("}", ",'outcome':{'type':'success','pendingToolCallIds':['c1']}}");

  @Test
  void aRequestWarnsOfALostResultOnceTheConversationHasGoneOn() {
    assertThat(rules(request("", USER, calls("m1", "c1")))).isEmpty();
    assertThat(rules(request("", USER, calls("m1", "c1"), NEXT_USER)))
        .containsExactly(Rule.TOOL_CALL_HAS_RESULT);
    assertThat(rules(request(RESUME, USER, calls("m1", "c1"), says("m2"), NEXT_USER))).isEmpty();
    assertThat(rules(request(RESUME, USER, calls("m1", "c1"), NEXT_USER, calls("m2", "c2"))))
        .containsExactly(Rule.TOOL_CALL_HAS_RESULT);
  }

  @Test
  void aRequestWarnsOfAResultOutOfPlace() {
    assertThat(only(request("", calls("m1", "c1"), says("m2"), result("m3", "c1"))).message())
        .contains("the assistant message \"m2\" comes between");
    assertThat(only(request("", result("m3", "c1"), calls("m1", "c1"))).message())
        .contains("comes before the call");
  }

  @Test
  void reasoningAndAnotherAgentsMessagesMayComeBeforeAResult() {
    String reasoning = "{'id':'th1','role':'reasoning','content':'Hm'}";
    String subagent = says("m2").replace("}", ",'subagentRunId':'s1'}");

    assertThat(rules(request("", calls("m1", "c1"), reasoning, subagent, result("m3", "c1"))))
        .isEmpty();
  }

  @Test
  void aCallIdMayServeAgainOnceItIsAnswered() {
    String first = calls("m1", "c1");
    String second = calls("m3", "c1");

    assertThat(rules(request("", first, result("m2", "c1"), second, result("m4", "c1")))).isEmpty();
    assertThat(rules(request("", first, second, result("m4", "c1"))))
        .containsExactly(Rule.TOOL_CALL_SENT_ONCE);
    assertThat(rules(request("", calls("m1", "c1", "c1"), result("m4", "c1"))))
        .containsExactly(Rule.TOOL_CALL_SENT_ONCE);
  }

  @Test
  void aRequestWarnsOfAnEmptyAnswer() {
    assertThat(only(request("", USER, "{'id':'m1','role':'assistant'}", NEXT_USER)).rule())
        .isEqualTo(Rule.ANSWER_NOT_EMPTY);
  }

  @Test
  void anUnknownMemberDoesNotHideAHistorysFaultButAMisspeltOneExplainsIt() {
    String noted = USER.replace("}", ",'createdAt':1}");
    String misspelt = calls("m1", "c1").replace("toolCalls", "tool_calls");

    assertThat(rules(request("", noted, calls("m1", "c1"), NEXT_USER)))
        .containsExactly(Rule.OUTGOING_INPUT_ENFORCED, Rule.TOOL_CALL_HAS_RESULT);
    assertThat(rules(request("", misspelt, result("m2", "c1"))))
        .containsExactly(Rule.OUTGOING_INPUT_ENFORCED);
  }

  @Test
  void theLastSnapshotOfARunIsJudgedAsAHistory() {
    String doubled = calls("m1", "c1").replace("'{}'", "'{}{}'");
    String result = result("m2", "c1");

    assertThat(rules(run(snapshot(doubled, result)))).containsExactly(Rule.TOOL_ARGS_ARE_JSON);
    assertThat(rules(run(snapshot(calls("m1", "c1"), result, result("m3", "c1")))))
        .containsExactly(Rule.TOOL_RESULT_ONCE);
    assertThat(rules(run(snapshot(calls("m1", "c1"), says("m3")))))
        .containsExactly(Rule.TOOL_CALL_HAS_RESULT);
    assertThat(rules(lines(START, snapshot(result), "{'type':'RUN_ERROR','message':'no'}")))
        .containsExactly(Rule.TOOL_RESULT_HAS_CALL);
    assertThat(only(run(snapshot(calls("m1", "c1"), says("m3"), result))).severity())
        .isEqualTo(Severity.INFO);
    assertThat(rules(run(snapshot(result), snapshot(calls("m1", "c1"), result)))).isEmpty();
  }

  @Test
  void aSnapshotThatLosesAStreamedResultIsReportedWhereItStands() {
    String lossy = snapshot(calls("m1", "c1"));
    Finding finding = only(request("") + run(call("{}"), answer(), lossy));

    assertThat(finding.rule()).isEqualTo(Rule.TOOL_CALL_HAS_RESULT);
    assertThat(finding.event()).isEqualTo(3);
    assertThat(finding.pointer()).isEqualTo("/messages/0/toolCalls/0/id");
  }

  @Test
  void aSnapshotMayHoldACallThatIsAnsweredLaterOrLeftForTheFrontEnd() {
    String waiting = snapshot(calls("m1", "c1"), says("m3"));

    assertThat(rules(run(waiting, answer()))).isEmpty();
    assertThat(rules(request(TOOLS) + run(waiting))).isEmpty();
    assertThat(rules(lines(START, call("{}"), waiting, WAITING))).isEmpty();
  }

  @Test
  void aSnapshotThatRepeatsAFaultIsNotBlamedForIt() {
    String orphan = result("m2", "c1");
    String doubled = calls("m1", "c1").replace("'{}'", "'{}{}'");
    String second = answer().replace("m2", "m3");

    assertThat(rules(request("", orphan) + run(snapshot(orphan)))).isEmpty();
    assertThat(rules(request("") + run(answer(), snapshot(orphan))))
        .containsExactly(Rule.TOOL_RESULT_HAS_CALL);
    assertThat(rules(run(call("{}{}"), answer(), snapshot(doubled, orphan))))
        .containsExactly(Rule.TOOL_ARGS_ARE_JSON);
    assertThat(
            rules(
                run(
                    call("{}"),
                    answer(),
                    second,
                    snapshot(calls("m1", "c1"), orphan, result("m3", "c1")))))
        .containsExactly(Rule.TOOL_RESULT_ONCE);
  }

  @Test
  void aRunThatStopsShortNotesTheCallsThatItLeavesWithoutAResult() {
    String cancelled = FINISH.replace("}", ",'outcome':{'type':'cancelled'}}");
    for (String end : List.of(cancelled, "{'type':'RUN_ERROR','message':'no'}")) {
      Finding finding = only(request("") + lines(START, call("{}"), end));

      assertThat(finding.rule()).isEqualTo(Rule.TOOL_CALL_HAS_RESULT);
      assertThat(finding.severity()).isEqualTo(Severity.INFO);
      assertThat(rules(request("") + lines(START, call("{}"), answer(), end))).isEmpty();
      assertThat(rules(request(TOOLS) + lines(START, call("{}"), end))).isEmpty();
    }
  }

  @Test
  void aCallMayBeStartedAgainWithNothingMoreOrWithTheRestOfItsArguments() {
    String between = "{'type':'CUSTOM','name':'acme.tick','value':1}";

    assertThat(rules(run(call("{}"), between, call(""), answer()))).isEmpty();
    assertThat(rules(run(call(""), between, call("{"), between, call("}"), answer()))).isEmpty();
    assertThat(rules(run(call(""), between, call("{"), answer())))
        .containsExactly(Rule.TOOL_ARGS_ARE_JSON);
    assertThat(rules(run(call("{}"), answer(), call("{"), call("}"))))
        .containsExactly(Rule.TOOL_CALL_SENT_ONCE);
  }

  @Test
  void requiredArgumentsAreLookedForAtTheTopLevel() {
    String nested = call("{\\'q\\':{\\'n\\':1}}");
    String whole = "{\\'q\\':1,\\'n\\':1}";
    String supplied = snapshot(calls("m1", "c1").replace("{}", whole));

    assertThat(only(request(TOOLS) + lines(START, nested, WAITING)).message())
        .contains("lacks the argument \"n\"");
    assertThat(rules(request(TOOLS) + lines(START, call(whole), WAITING))).isEmpty();
    assertThat(rules(request(TOOLS) + lines(START, call(""), supplied, WAITING))).isEmpty();
  }

  @Test
  void eachWayOfSendingTextTwiceGetsOneWarning() {
    for (String stream :
        List.of(
            run(text("m1", "The train ", "leaves at noon.", "The train leaves ", "at noon.")),
            run(text("m1", "The", "The train", "The train leaves", SENTENCE)),
            run(text("m1", "The ", "The ", "train ", "train ", "leaves", "leaves")),
            run(text("m1", "The train ", "leaves at noon."), text("m2", SENTENCE)),
            run(text("m1", SENTENCE), text("m1", SENTENCE)),
            run(snapshot(says("m1")), text("m1", SENTENCE)))) {
      assertThat(rules(stream)).as(stream).containsExactly(Rule.TEXT_SENT_ONCE);
    }
  }

  @Test
  void ordinaryRepetitionIsNotTextSentTwice() {
    String dashes = "-".repeat(20);
    for (String stream :
        List.of(
            run(text("m1", dashes, dashes)),
            run(text("m1", SENTENCE, " ", SENTENCE, "!")),
            run(text("m1", SENTENCE, SENTENCE, SENTENCE, SENTENCE, SENTENCE, SENTENCE)),
            run(text("m1", "Done."), text("m2", "Done.")),
            run(text("m1", SENTENCE), call("{}"), answer(), text("m3", SENTENCE)),
            run(text("m1", SENTENCE), snapshot(says("m1"))))) {
      assertThat(rules(stream)).as(stream).isEmpty();
    }
  }

  @Test
  void anEmptyAnswerIsOneThatEndsASuccessfulRun() {
    assertThat(rules(run(call("{}"), answer(), text("m3", " "))))
        .containsExactly(Rule.ANSWER_NOT_EMPTY);
    assertThat(rules(run("{'type':'TEXT_MESSAGE_CHUNK','messageId':'m1','delta':''}")))
        .containsExactly(Rule.ANSWER_NOT_EMPTY);
    assertThat(rules(run(text("m1"), text("m2", "Hello")))).isEmpty();
    assertThat(rules(run(text("m1", "Hello"), text("m1")))).isEmpty();
    assertThat(rules(run(text("m1"), snapshot(says("m1"))))).isEmpty();
    assertThat(rules(lines(START, call("{}"), text("m1"), WAITING))).isEmpty();
    assertThat(rules(lines(START, text("m1"), "{'type':'RUN_ERROR','message':'no'}"))).isEmpty();
  }

  @Test
  void textMayFollowACallInItsMessageUntilTheResultComes() {
    String start = "{'type':'TEXT_MESSAGE_START','messageId':'m1'}";
    String rest = text("m1", "Found ", "it").substring(start.length() + 1);

    assertThat(rules(run(call("{}"), text("m1", "One moment"), answer()))).isEmpty();
    assertThat(rules(run(start, call("{}"), answer(), rest)))
        .containsExactly(Rule.ANSWER_FOLLOWS_RESULTS);
  }

  @Test
  void aConsumersViewHasNoneOfThem() {
    assertThat(Checker.consumer().checkText(run(text("m1"))).findings()).isEmpty();
  }

  @Test
  void aFaultNamesTheObjectThatHasIt() {
    assertThat(only(request(",'tools':[{'name':'a'}]")).message())
        .startsWith("\"description\" is missing from a tool in the input");
    assertThat(only(run(snapshot("{'role':'assistant','content':'a'}"))).message())
        .startsWith("\"id\" is missing from an assistant message in MESSAGES_SNAPSHOT");
    assertThat(only(request("").replace("\"runId\":\"r1\",", "")).message())
        .startsWith("\"runId\" is missing from the input");
  }

  @Test
  void anEncryptedValueTypeNeedsItsValue() {
    Checker checker = Checker.producer().withProtocolVersion(ProtocolVersion.V1_1);
    String typed = says("m1").replace("}", ",'encryptedValueType':'acme'}");
    String call = calls("m1", "c1").replace("'type'", "'encryptedValueType':'acme','type'");

    assertThat(rules(checker.checkText(run(snapshot(typed)))))
        .containsExactly(Rule.ENCRYPTED_TYPE_NEEDS_VALUE);
    assertThat(rules(checker.checkText(request("", call))))
        .containsExactly(Rule.ENCRYPTED_TYPE_NEEDS_VALUE);
    assertThat(rules(checker.checkText(request("", typed.replace("}", ",'encryptedValue':'x'}")))))
        .isEmpty();
  }

  /** Mastra 1.0 sends its answer under the id of the message that made the calls. */
  @Test
  void theRealRecordingsAndTheirRequestsDrawOnlyOneOfThem() {
    Path folder = Shared.path("recordings");
    List<Rule> older =
        List.of(Rule.TOOL_ARGS_ARE_JSON, Rule.TOOL_RESULT_ONCE, Rule.TOOL_RESULT_HAS_CALL);
    List<String> drawn = new ArrayList<>();
    for (Recording recording : Recording.find(folder)) {
      List<Finding> findings = new ArrayList<>(Checker.producer().check(recording).findings());
      recording
          .input()
          .ifPresent(input -> findings.addAll(Checker.producer().check(input).findings()));
      for (Finding finding : findings) {
        if (finding.rule().topic().equals("The conversation") || older.contains(finding.rule())) {
          Path file = folder.relativize(recording.path().orElseThrow());
          drawn.add(file.getName(0) + " " + file.getFileName() + " " + finding.rule());
        }
      }
    }

    assertThat(drawn).containsExactly("mastra-1.0 parallel-tools.sse answer-follows-results");
  }

  private static Finding only(String text) {
    List<Finding> findings = Streams.findings(text);
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  private static String request(String more, String... messages) {
    return lines(
        "{'threadId':'t1','runId':'r1','protocolVersion':'1.0','messages':[%s]%s}"
            .formatted(String.join(",", messages), more));
  }

  private static String snapshot(String... messages) {
    return "{'type':'MESSAGES_SNAPSHOT','messages':[" + String.join(",", messages) + "]}";
  }

  private static String says(String id) {
    return "{'id':'" + id + "','role':'assistant','content':'" + SENTENCE + "'}";
  }

  private static String calls(String id, String... callIds) {
    StringJoiner calls = new StringJoiner(",");
    for (String call : callIds) {
      calls.add(
          "{'id':'" + call + "','type':'function','function':{'name':'search','arguments':'{}'}}");
    }
    return "{'id':'" + id + "','role':'assistant','toolCalls':[" + calls + "]}";
  }

  private static String result(String id, String call) {
    return "{'id':'" + id + "','role':'tool','toolCallId':'" + call + "','content':'3 hits'}";
  }

  private static String call(String delta) {
    return "{'type':'TOOL_CALL_CHUNK','toolCallId':'c1','toolCallName':'search',"
        + ("'parentMessageId':'m1','delta':'" + delta + "'}");
  }

  private static String answer() {
    return "{'type':'TOOL_CALL_RESULT','messageId':'m2','toolCallId':'c1','content':'3 hits'}";
  }

  private static String text(String id, String... deltas) {
    StringJoiner events = new StringJoiner("\n");
    events.add("{'type':'TEXT_MESSAGE_START','messageId':'" + id + "'}");
    for (String delta : deltas) {
      events.add(
          "{'type':'TEXT_MESSAGE_CONTENT','messageId':'" + id + "','delta':'" + delta + "'}");
    }
    return events.add("{'type':'TEXT_MESSAGE_END','messageId':'" + id + "'}").toString();
  }
}
