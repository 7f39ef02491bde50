package dev.aguiwire.stream.internal.rules;

import static dev.aguiwire.internal.Text.quote;

import dev.aguiwire.event.Interrupt;
import dev.aguiwire.id.InterruptId;
import dev.aguiwire.id.ToolCallId;
import dev.aguiwire.input.ResumeEntry;
import dev.aguiwire.input.ResumeStatus;
import dev.aguiwire.input.Tool;
import dev.aguiwire.message.ActivityMessage;
import dev.aguiwire.message.Message;
import dev.aguiwire.message.ToolCall;
import dev.aguiwire.stream.Finding;
import dev.aguiwire.stream.Rule;
import dev.aguiwire.stream.Transcript;
import dev.aguiwire.stream.internal.Findings;
import dev.aguiwire.stream.internal.reduce.MessageOrder;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules on a consumer's next input: what it must answer, and what it leaves out. */
public final class NextInputRules {
  private NextInputRules() {}

  /** The messages as they are sent: no activities, and each result beside its call. */
  public static List<Message> sendable(List<Message> messages) {
    return MessageOrder.resultsBesideCalls(
        messages.stream().filter(message -> !(message instanceof ActivityMessage)).toList());
  }

  /** Why the thread cannot go on with these answers. Empty if it can. */
  public static List<Finding> gaps(Transcript transcript, List<ResumeEntry> resume, Instant now) {
    List<Finding> gaps = judgeResume(transcript.openInterrupts(), resume, now);
    addUnansweredCalls(transcript, gaps);
    return gaps;
  }

  /** What is wrong with these answers to the open interrupts, with pointers into the input. */
  public static List<Finding> judgeResume(
      List<Interrupt> interrupts, List<ResumeEntry> resume, Instant now) {
    List<Finding> gaps = new ArrayList<>();
    Map<InterruptId, Interrupt> open = new LinkedHashMap<>();
    interrupts.forEach(interrupt -> open.put(interrupt.id(), interrupt));
    Set<InterruptId> covered = new HashSet<>();
    for (int i = 0; i < resume.size(); i++) {
      ResumeEntry entry = resume.get(i);
      Interrupt interrupt = open.get(entry.interruptId());
      String at = "/resume/" + i;
      String what = "interrupt " + quote(entry.interruptId().value());
      if (interrupt == null) {
        gaps.add(
            Findings.fatal(
                Rule.RESUME_NAMES_OPEN_INTERRUPT, at + "/interruptId", what + " is not open"));
      } else if (!covered.add(entry.interruptId())) {
        gaps.add(
            Findings.fatal(
                Rule.RESUME_ENTRY_SHAPE, at + "/interruptId", what + " has more than one entry"));
      } else if (!entry.status().isKnown()) {
        gaps.add(
            Findings.fatal(
                Rule.RESUME_ENTRY_SHAPE,
                at + "/status",
                what + " is neither resolved nor cancelled"));
      } else if (entry.status().equals(ResumeStatus.RESOLVED) && hasExpired(interrupt, now)) {
        gaps.add(
            Findings.fatal(
                Rule.EXPIRED_INTERRUPT_ONLY_CANCELLED,
                at + "/status",
                what + " has expired, and can only be cancelled"));
      }
    }
    for (InterruptId id : open.keySet()) {
      if (!covered.contains(id)) {
        gaps.add(
            Findings.fatal(
                Rule.RESUME_COVERS_EVERY_INTERRUPT,
                "/resume",
                "interrupt " + quote(id.value()) + " has no entry"));
      }
    }
    return gaps;
  }

  /** A call that an interrupt asks about is answered by that interrupt's entry. */
  private static void addUnansweredCalls(Transcript transcript, List<Finding> gaps) {
    Set<String> frontEnd = transcript.tools().stream().map(Tool::name).collect(Collectors.toSet());
    Set<@Nullable ToolCallId> askedAbout = new HashSet<>();
    transcript.openInterrupts().forEach(interrupt -> askedAbout.add(interrupt.toolCallId()));
    for (ToolCall call : transcript.pendingToolCalls()) {
      if (frontEnd.contains(call.function().name()) && !askedAbout.contains(call.id())) {
        String message =
            "call %s to the front-end tool %s has no result"
                .formatted(quote(call.id().value()), quote(call.function().name()));
        gaps.add(Findings.fatal(Rule.FRONTEND_CALLS_ANSWERED_NEXT, "/messages", message));
      }
    }
  }

  /**
   * The field is free text. Only a time with an offset names an instant; anything else never
   * expires.
   */
  private static boolean hasExpired(Interrupt interrupt, Instant now) {
    String expiresAt = interrupt.expiresAt();
    try {
      return expiresAt != null && !OffsetDateTime.parse(expiresAt).toInstant().isAfter(now);
    } catch (DateTimeParseException unreadable) {
      return false;
    }
  }
}
