package dev.aguiwire.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aguiwire.conformance.Checker;
import dev.aguiwire.event.Event;
import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.input.Tool;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.AssistantMessage;
import dev.aguiwire.message.FunctionCall;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Pipeline;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.testing.Logs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Approvals without a host. */
class ApprovalTest {
  private static final byte[] KEY = "k".repeat(32).getBytes(UTF_8);
  private static final byte[] OTHER_KEY = "o".repeat(32).getBytes(UTF_8);
  private static final RunOptions SIGNING = RunOptions.defaults().withApprovalKey(KEY);
  private static final RunAgentInput FIRST = RunAgentInput.of("t", "r1", List.of());
  private static final String YES = "{\"approved\":true}";

  @AutoClose private final Logs log = Logs.of(RunWriter.class);

  private static Transcript ask(RunOptions options) {
    List<Event> events = new ArrayList<>();
    RunWriter run = RunWriter.open(FIRST, events::add, options);
    ToolCallScope call = run.openToolCall("c1", "pay");
    call.append("{\"amount\":");
    call.append("1}");
    run.askApproval(call.id(), "Pay 1?");
    run.finish();
    assertThat(Checker.producer().withInput(FIRST).check(events).findings()).isEmpty();
    return Pipeline.standard().replay(events);
  }

  private static RunAgentInput answer(Transcript asking, String payload) {
    ResumeEntry entry =
        ResumeEntry.of(asking.openInterrupts().get(0).id(), ResumeStatus.RESOLVED)
            .withPayload(JsonValue.parse(payload));
    return RunAgentInput.of("t", "r2", asking.messages()).withResume(List.of(entry));
  }

  private static List<Approval> approvals(RunAgentInput request, RunOptions options) {
    return RunWriter.open(request, event -> {}, options).approvals();
  }

  private static RunAgentInput withCall(RunAgentInput request, String name, String arguments) {
    ToolCall call = ToolCall.of("c1", FunctionCall.of(name, arguments));
    return request.withMessages(List.of(AssistantMessage.of("a").withToolCalls(List.of(call))));
  }

  @Test
  void theQuestionNamesItsCallAndTheShapeOfItsAnswer() {
    Interrupt question = ask(SIGNING).openInterrupts().get(0);

    assertThat(question.reason()).isEqualTo("tool_call");
    assertThat(question.message()).isEqualTo("Pay 1?");
    assertThat(question.toolCallId()).isEqualTo(ToolCallId.of("c1"));
    assertThat(question.responseSchema().find("/properties/editedArgs")).isPresent();
    assertThat(question.expiresAt()).isNull();
    assertThat(ask(SIGNING).openInterrupts().get(0).id()).isNotEqualTo(question.id());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"approved":true}                                   | {"amount":1} | false |      | 0
          {"approved":true,"editedArgs":null,"reason":null}   | {"amount":1} | false |      | 0
          {"approved":true,"editedArgs":{"amount":1}}         | {"amount":1} | false |      | 0
          {"approved":true,"editedArgs":{"a":2},"reason":"x"} | {"a":2}      | true  | x    | 0
          {"approved":false,"reason":"dear"}                  |              | false | dear | 0
          {"approved":false,"editedArgs":{"a":2}}             |              | false |      | 0
          {"approved":true,"editedArgs":"{}"}                 |              | false |      | 1
          {"approved":"true"}                                 |              | false |      | 1
          true                                                |              | false |      | 1
          """)
  void thePayloadApprovesEditsOrRefuses(
      String payload, String arguments, boolean edited, String reason, int warnings) {
    Approval approval = approvals(answer(ask(SIGNING), payload), SIGNING).get(0);

    assertThat(approval.call().function()).isEqualTo(FunctionCall.of("pay", "{\"amount\":1}"));
    assertThat(approval.isApproved()).isEqualTo(arguments != null);
    assertThat(approval.isEdited()).isEqualTo(edited);
    assertThat(approval.reason()).isEqualTo(reason);
    assertThat(log.warnings()).hasSize(warnings);
    if (arguments == null) {
      assertThatThrownBy(approval::arguments).isInstanceOf(IllegalStateException.class);
    } else {
      assertThat(approval.arguments()).isEqualTo(JsonValue.parse(arguments));
    }
  }

  @Test
  void anAbandonedQuestionIsRefusedWhateverItsPayload() {
    RunAgentInput request = answer(ask(SIGNING), YES);
    ResumeEntry abandoned = request.resume().get(0).withStatus(ResumeStatus.CANCELLED);

    assertThat(approvals(request.withResume(List.of(abandoned)), SIGNING))
        .map(Approval::isApproved)
        .containsExactly(false);
  }

  @Test
  void aClientCanNeitherAlterNorInventAQuestion() {
    RunAgentInput honest = answer(ask(SIGNING), YES);
    List<RunAgentInput> others =
        List.of(
            withCall(honest, "pay", "{\"amount\":99}"),
            withCall(honest, "refund", "{\"amount\":1}"),
            honest.withMessages(List.of()),
            honest.withThreadId("another"),
            answer(ask(RunOptions.defaults().withApprovalKey(OTHER_KEY)), YES));

    assertThat(approvals(withCall(honest, "pay", "{\"amount\":1}"), SIGNING)).hasSize(1);
    assertThat(others).allSatisfy(request -> assertThat(approvals(request, SIGNING)).isEmpty());
    assertThat(approvals(honest, RunOptions.defaults())).isEmpty();
    assertThat(log.warnings()).hasSize(others.size() + 1);
  }

  @Test
  void anExpiredQuestionIsRefusedAndItsExpiryCannotBeRemoved() {
    RunAgentInput late = answer(ask(SIGNING.withApprovalTimeout(Duration.ofNanos(1))), YES);
    ResumeEntry entry = late.resume().get(0);
    String unlimited = entry.interruptId().value().replaceFirst("\\.\\d+\\.", "..");

    assertThat(approvals(late, SIGNING)).map(Approval::isApproved).containsExactly(false);
    assertThat(approvals(late.withResume(List.of(entry.withInterruptId(unlimited))), SIGNING))
        .isEmpty();
  }

  @Test
  void aQuestionSaysWhenItExpiresAndCountsUntilThen() {
    Transcript asking = ask(SIGNING.withApprovalTimeout(Duration.ofHours(1)));

    assertThat(Instant.parse(asking.openInterrupts().get(0).expiresAt()))
        .isBetween(Instant.now().plusSeconds(3000), Instant.now().plusSeconds(3600));
    assertThat(approvals(answer(asking, YES), SIGNING).get(0).isApproved()).isTrue();
  }

  @Test
  void aReplacedKeyStillVerifiesButNoLongerSigns() {
    RunOptions rotated = RunOptions.defaults().withApprovalKey(OTHER_KEY, KEY);

    assertThat(approvals(answer(ask(SIGNING), YES), rotated)).hasSize(1);
    assertThat(approvals(answer(ask(rotated), YES), SIGNING)).isEmpty();
  }

  @Test
  void anAnswerIsGivenOnceAndOnlyUntilItsCallHasAResult() {
    RunAgentInput request = answer(ask(SIGNING), YES);
    ResumeEntry entry = request.resume().get(0);
    RunWriter run = RunWriter.open(request.withResume(List.of(entry, entry)), event -> {}, SIGNING);

    assertThat(run.approvals()).hasSize(1);
    run.toolResult(run.approvals().get(0).call().id(), "paid");
    assertThat(run.approvals()).isEmpty();
  }

  @Test
  void aQuestionThatCouldNotBeTrustedIsNotAsked() {
    RunWriter keyless = RunWriter.open(FIRST, event -> {});
    ToolCallId unsigned = keyless.toolCall("pay", "{}");
    RunAgentInput request =
        withCall(FIRST, "pay", "{}").withTools(List.of(Tool.of("pick", "The client's.")));
    RunWriter run = RunWriter.open(request, event -> {}, SIGNING);
    ToolCallId clients = run.toolCall("pick", "{}");
    ToolCallId broken = run.toolCall("pay", "{");
    ToolCallId twice = run.toolCall("pay", "{}");
    run.askApproval(twice, "?");

    assertThatThrownBy(() -> keyless.askApproval(unsigned, "?"))
        .hasMessageContaining("withApprovalKey");
    assertThatThrownBy(() -> run.askApproval(ToolCallId.of("c1"), "?"))
        .hasMessageContaining("this run has made no call");
    assertThatThrownBy(() -> run.askApproval(clients, "?")).hasMessageContaining("front-end");
    assertThatThrownBy(() -> run.askApproval(broken, "?")).hasMessageContaining("not JSON");
    assertThatThrownBy(() -> run.askApproval(twice, "?")).hasMessageContaining("already");
    assertThatThrownBy(() -> SIGNING.withApprovalKey(new byte[31])).hasMessageContaining("32");
  }
}
