package dev.aguiwire.conformance.internal.check;

import static dev.aguiwire.internal.Text.quote;
import static java.util.Objects.requireNonNullElse;

import dev.aguiwire.ProtocolVersion;
import dev.aguiwire.codec.Limits;
import dev.aguiwire.codec.SyntaxException;
import dev.aguiwire.codec.WireFormat;
import dev.aguiwire.codec.internal.framing.Frame;
import dev.aguiwire.codec.internal.framing.FrameParser;
import dev.aguiwire.conformance.internal.recording.SavedRequest;
import dev.aguiwire.conformance.internal.report.FindingLog;
import dev.aguiwire.conformance.internal.report.Policy;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.RunAgentInput;
import dev.aguiwire.internal.shape.Shape;
import dev.aguiwire.json.JsonValue;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.internal.EngineOptions;
import dev.aguiwire.stream.internal.account.Account;
import dev.aguiwire.stream.internal.rules.MessageIdRules;
import dev.aguiwire.stream.internal.translate.InputEnforcer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules on a request body. */
public final class RequestCheck {
  private static final Set<String> REQUIRED = Set.of("/threadId", "/runId", "/messages");

  private final ProtocolVersion version;
  private final Limits limits;

  public RequestCheck(ProtocolVersion version, Limits limits) {
    this.version = version;
    this.limits = limits;
  }

  /** Reports on a request by itself. */
  public void judge(SavedRequest saved, Policy policy, FindingLog log) {
    Cursor cursor = Cursor.atRequest(log, saved.frame());
    List<Finding> findings = new ArrayList<>();
    RunAgentInput input = enforce(saved.frame(), findings);
    for (Finding finding : findings) {
      cursor.report(finding, cursor.here());
      cursor.markFaulted(finding.pointer());
      String meant = Misspellings.meantMember(finding.pointer(), Shape.of(RunAgentInput.class));
      if (meant != null && !finding.failsConsumer()) {
        cursor.markFaulted("/" + meant);
      }
    }
    if (input == null || !policy.judgesSender()) {
      return;
    }
    if (input.protocolVersion() == null) {
      cursor.report(
          Rule.CONSUMER_DECLARES_VERSION, "/protocolVersion", "the request has no protocolVersion");
    }
    List<ResumeEntry> resume = requireNonNullElse(input.resume(), List.of());
    if (!cursor.isFaultedWithin("/resume")) {
      oneEntryEach(resume, cursor);
    }
    // Where a message was stripped, the indexes of the rest no longer match the file.
    if (!cursor.isFaultedWithin("/messages")) {
      new FieldRules(cursor).messages(input.messages());
      MessageIdRules.judgeRequest(input.messages(), cursor);
    }
    if (HistoryRules.canJudge(cursor)) {
      history(input, !resume.isEmpty(), cursor);
    }
  }

  private @Nullable RunAgentInput enforce(Frame body, List<Finding> findings) {
    JsonValue json;
    try {
      json = new FrameParser(WireFormat.JSON_LINES, limits, version).parse(body);
    } catch (SyntaxException e) {
      findings.add(Finding.of(Rule.INPUT_REQUIRED_FIELDS, e.detail()));
      return null;
    }
    EngineOptions options = EngineOptions.DEFAULT.withProtocolVersion(version).withLimits(limits);
    return InputEnforcer.enforce(json, options, finding -> findings.add(relabel(finding, json)));
  }

  /** Files a general finding about shape under the rule that binds the sender of a request. */
  private static Finding relabel(Finding finding, JsonValue json) {
    Rule rule = finding.rule();
    if (!rule.equals(Rule.MALFORMED_VALUE_FATAL) && !rule.equals(Rule.EMIT_KNOWN_MEMBERS)) {
      return finding;
    }
    String pointer = requireNonNullElse(finding.pointer(), "");
    if (pointer.isEmpty() || (REQUIRED.contains(pointer) && json.find(pointer).isEmpty())) {
      return finding.withRule(Rule.INPUT_REQUIRED_FIELDS);
    }
    boolean inResume = pointer.startsWith("/resume/");
    return finding.withRule(inResume ? Rule.RESUME_ENTRY_SHAPE : Rule.OUTGOING_INPUT_ENFORCED);
  }

  private static void oneEntryEach(List<ResumeEntry> resume, Cursor cursor) {
    Set<InterruptId> answered = new HashSet<>();
    for (int i = 0; i < resume.size(); i++) {
      InterruptId id = resume.get(i).interruptId();
      if (!answered.add(id)) {
        String message = "the interrupt " + quote(id.value()) + " has a second entry";
        cursor.report(Rule.RESUME_ENTRY_SHAPE, "/resume/" + i + "/interruptId", message);
      }
    }
  }

  private static void history(RunAgentInput input, boolean resuming, Cursor cursor) {
    for (int i = 0; i < input.messages().size(); i++) {
      if (input.messages().get(i) instanceof ActivityMessage activity) {
        String text = "message " + quote(activity.id().value()) + " is an activity";
        cursor.report(Rule.INPUT_HAS_NO_ACTIVITY, "/messages/" + i + "/role", text);
      }
    }
    HistoryRules history = new HistoryRules(input.messages());
    history.faults().forEach(cursor::report);
    var account = new Account(Limits.defaults(), Transcript.of(input));
    for (HistoryRules.Unanswered each : history.unanswered()) {
      // A resume entry may be what answers a call of the last turn.
      if (resuming && each.since() != HistoryRules.Since.LATER_TURN) {
        continue;
      }
      if (!resuming && account.isFrontendTool(each.call().function().name())) {
        String text =
            "no tool message answers the front-end call " + quote(each.call().id().value());
        cursor.report(
            Finding.of(Rule.FRONTEND_CALLS_ANSWERED_NEXT, text)
                .withPointer(each.finding().pointer()));
      } else if (each.since() != HistoryRules.Since.NOTHING) {
        cursor.report(each.finding());
      }
    }
  }
}
