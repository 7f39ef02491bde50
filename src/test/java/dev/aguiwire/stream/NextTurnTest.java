package dev.aguiwire.stream;

import static dev.aguiwire.stream.Streams.FINISH;
import static dev.aguiwire.stream.Streams.START;
import static dev.aguiwire.stream.Streams.consume;
import static dev.aguiwire.stream.Streams.ids;
import static dev.aguiwire.stream.Streams.json;
import static dev.aguiwire.stream.Streams.run;
import static dev.aguiwire.stream.Streams.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.id.RunId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonObject;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ReasoningMessage;
import dev.aguiwire.message.Role;
import dev.aguiwire.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Building, sending and receiving a run input. */
class NextTurnTest {
  private static final RunId NEXT = RunId.of("next");
  private static final String CALL = "TOOL_CALL_CHUNK 'toolCallId':'c','toolCallName':'confirm'";
  private static final List<Tool> TOOLS = List.of(Tool.of("confirm", "Asks the user."));
  private static final ResumeEntry ANSWER = ResumeEntry.of("i", ResumeStatus.RESOLVED);
  private static final ResumeEntry GIVE_UP = ResumeEntry.of("old", ResumeStatus.CANCELLED);

  private final List<Finding> warnings = new ArrayList<>();

  private static Transcript interrupted() {
    String interrupts =
        "[{'id':'i','reason':'ask','toolCallId':'c','expiresAt':'soon'},{'id':'old','reason':'ask','expiresAt':'2001-01-01T00:00:00Z'}]";
    return consume(
            stream(
                START,
                CALL,
                FINISH + ",'outcome':{'type':'interrupt','interrupts':" + interrupts + "}"))
        .withTools(TOOLS);
  }

  private static void assertRefused(Runnable building, Rule rule, String... pointers) {
    assertThatThrownBy(building::run)
        .isInstanceOfSatisfying(
            InvalidInputException.class,
            thrown -> {
              assertThat(thrown.findings()).extracting(Finding::rule).containsOnly(rule);
              assertThat(thrown.findings()).extracting(Finding::pointer).containsExactly(pointers);
            });
  }

  @Test
  void theNextInputHasTheThreadStateAndMessagesButNoActivities() {
    RunAgentInput input =
        consume(
                run(
                    "REASONING_MESSAGE_CHUNK 'messageId':'rs'",
                    "ACTIVITY_SNAPSHOT 'messageId':'a','activityType':'t','content':{}",
                    "STATE_SNAPSHOT 'snapshot':[1]"))
            .withMessage(UserMessage.of("u", "more"))
            .nextInput(NEXT);

    assertThat(input)
        .isEqualTo(
            RunAgentInput.of(
                    "t",
                    "next",
                    List.of(ReasoningMessage.of("rs", ""), UserMessage.of("u", "more")))
                .withProtocolVersion("1.0")
                .withState(json("[1]")));
  }

  @Test
  void aNullStateIsLeftOut() {
    assertThat(consume(run("STATE_SNAPSHOT 'snapshot':null")).nextInput(NEXT).state()).isNull();
  }

  @Test
  void aResumeHasToAnswerEachOpenInterruptOnce() {
    Transcript transcript = interrupted();

    assertRefused(
        () -> transcript.nextInput(NEXT), Rule.RESUME_COVERS_EVERY_INTERRUPT, "/resume", "/resume");
    assertRefused(
        () -> transcript.nextInput(NEXT, List.of(ANSWER)),
        Rule.RESUME_COVERS_EVERY_INTERRUPT,
        "/resume");
    assertRefused(
        () -> transcript.nextInput(NEXT, List.of(ANSWER, GIVE_UP, ANSWER)),
        Rule.RESUME_ENTRY_SHAPE,
        "/resume/2/interruptId");
    assertRefused(
        () -> transcript.nextInput(NEXT, List.of(ANSWER, GIVE_UP, ANSWER.withInterruptId("x"))),
        Rule.RESUME_NAMES_OPEN_INTERRUPT,
        "/resume/2/interruptId");
    assertThat(transcript.nextInput(NEXT, List.of(ANSWER, GIVE_UP)).resume())
        .containsExactly(ANSWER, GIVE_UP);
  }

  @Test
  void anExpiredInterruptCanOnlyBeCancelled() {
    assertRefused(
        () ->
            interrupted()
                .nextInput(NEXT, List.of(ANSWER, GIVE_UP.withStatus(ResumeStatus.RESOLVED))),
        Rule.EXPIRED_INTERRUPT_ONLY_CANCELLED,
        "/resume/1/status");
  }

  @Test
  void interruptsStayOpenUntilARunFinishes() {
    Transcript failed =
        consume(
            Pipeline.standard().open(interrupted(), TranscriptListener.NONE),
            stream("RUN_ERROR 'message':'down'"));
    Transcript resumed = consume(Pipeline.standard().open(failed, TranscriptListener.NONE), run());

    assertThat(failed.openInterrupts()).hasSize(2);
    assertThat(resumed.openInterrupts()).isEmpty();
    assertThat(resumed.runs())
        .extracting(RunSummary::outcome)
        .containsExactly(RunOutcome.INTERRUPTED, RunOutcome.FAILED, RunOutcome.SUCCESS);
  }

  @Test
  void aFrontEndCallHasToBeAnsweredAndItsResultGoesBesideIt() {
    Transcript waiting = consume(run(CALL, "TEXT_MESSAGE_CHUNK 'messageId':'m'")).withTools(TOOLS);
    Transcript answered = waiting.withToolResult(waiting.pendingToolCalls().get(0).id(), "yes");

    assertRefused(() -> waiting.nextInput(NEXT), Rule.FRONTEND_CALLS_ANSWERED_NEXT, "/messages");
    assertThat(answered.pendingToolCalls()).isEmpty();
    assertThat(answered.nextInput(NEXT).messages())
        .extracting(Message::role)
        .containsExactly(Role.ASSISTANT, Role.TOOL, Role.ASSISTANT);
    assertThat(answered.nextInput(NEXT).tools()).isEqualTo(TOOLS);
  }

  @Test
  void anOutgoingInputIsStrippedAndDeclaresThePipelinesVersion() {
    Message user = UserMessage.of("u", "hi");
    RunAgentInput input =
        RunAgentInput.of("t", "r", List.of(user, ActivityMessage.of("a", "t", JsonObject.EMPTY)))
            .withExtensions(JsonObject.EMPTY.with("novel", 1));

    assertThat(
            Pipeline.standard()
                .withProtocolVersion(ProtocolVersion.V1_1)
                .prepare(input, warnings::add))
        .isEqualTo(RunAgentInput.of("t", "r", List.of(user)).withProtocolVersion("1.1"));
    assertThat(warnings).extracting(Finding::pointer).containsExactly("/novel");
  }

  @Test
  void anOldPeerGetsNoTagsVersionOrParentRunAndEmptyTextForAbsentContent() {
    RunAgentInput input =
        RunAgentInput.of("t", "r", List.of(AssistantMessage.of("m").withSubagentRunId("a")))
            .withParentRunId("p");

    assertThat(
            Pipeline.standard().withPeer(Peer.ofSdkVersion("0.0.39")).prepare(input, warnings::add))
        .isEqualTo(RunAgentInput.of("t", "r", List.of(AssistantMessage.of("m").withContent(""))));
    assertThat(warnings).extracting(Finding::pointer).containsExactly("/parentRunId");
    assertThat(
            Pipeline.standard().withPeer(Peer.ofSdkVersion("0.0.58")).prepare(input, warnings::add))
        .isEqualTo(input);
    assertThatThrownBy(() -> Peer.ofSdkVersion("latest")).hasMessageContaining("\"latest\"");
  }

  @Test
  void anIncomingInputIsServedWithoutItsUnknownMaterial() {
    RunAgentInput input =
        Pipeline.standard()
            .admit(
                json(
                    "{'threadId':'t','runId':'r','protocolVersion':'1.7','state':null,'messages':[{'role':'robot'},{'id':'u','role':'user','content':''}]}"),
                warnings::add);

    assertThat(ids(input.messages())).containsExactly("u");
    assertThat(warnings)
        .extracting(Finding::pointer)
        .containsExactly("/messages/0", "/protocolVersion");
  }

  @Test
  void aMalformedIncomingInputIsRefusedWithEveryFault() {
    assertRefused(
        () ->
            Pipeline.standard()
                .admit(
                    json(
                        "{'thread_id':'t','runId':'r','messages':[{'id':1,'role':'user','content':''}]}"),
                    warnings::add),
        Rule.INPUT_MALFORMED_REFUSED,
        "/threadId",
        "/messages/0/id");
    assertRefused(
        () -> Pipeline.standard().admit(json("[]"), warnings::add),
        Rule.INPUT_MALFORMED_REFUSED,
        (String) null);
  }
}
